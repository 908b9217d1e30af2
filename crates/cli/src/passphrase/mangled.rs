//! What the prompt of the first release made of a typed line.
//!
//! It dropped tabs and other control characters, and replaced bytes that are not UTF-8. The keys
//! and tokens that it protected are locked with that result, and not with what their owner typed.

use zeroize::Zeroizing;

const BACKSPACE: u8 = 0x08;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;

/// The passphrase that the first release used when `typed` was typed.
pub(super) fn mangle(mut typed: &[u8]) -> Zeroizing<String> {
    // With room for the worst case the string never moves, so no copy of it is left behind.
    let mut text = Zeroizing::new(String::with_capacity(3 * typed.len()));
    while let Some(character) = next_character(&mut typed) {
        match u8::try_from(character) {
            Ok(BACKSPACE | DELETE) => _ = text.pop(),
            Ok(ESCAPE) => skip_escape_sequence(&mut typed),
            _ if character.is_control() => {}
            _ => text.push(character),
        }
    }
    text
}

/// A first byte took as many more as it announced, whatever they were.
fn next_character(typed: &mut &[u8]) -> Option<char> {
    let len = match typed.first()? {
        0xc2..=0xdf => 2,
        0xe0..=0xef => 3,
        0xf0..=0xf4 => 4,
        _ => 1,
    };
    let bytes = typed.split_off(..len.min(typed.len()))?;
    str::from_utf8(bytes).map_or(Some(char::REPLACEMENT_CHARACTER), |it| it.chars().next())
}

/// Skips the rest of what an arrow key or a function key sends.
fn skip_escape_sequence(typed: &mut &[u8]) {
    if let Some('[' | 'O') = next_character(typed) {
        while next_character(typed).is_some_and(|character| !matches!(character, '@'..='~')) {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_loss_is_repeated() {
        for (typed, used) in [
            (&b"s\xc3\xa9same ouvre-toi"[..], "sésame ouvre-toi"),
            (b"a\tb\x01\xc2\x85c", "abc"),
            (b"ab\x08c\x1b[1;5Dd\x1bxe", "acde"),
            // "пароль" in CP1251, and "café x!" and "é" in Latin-1.
            (b"\xef\xe0\xf0\xee\xeb\xfc", "\u{fffd}\u{fffd}"),
            (b"caf\xe9 x!", "caf\u{fffd}!"),
            (b"\xe9", "\u{fffd}"),
        ] {
            assert_eq!(*mangle(typed), used);
        }
    }
}
