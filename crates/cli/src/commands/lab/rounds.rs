//! `picnic lab rounds`

use picnic_explorer::Rounds;

use crate::console;
use crate::failure::Result;

/// Print the rounds that LowMC's formula asks for
///
/// The first line is the number of rounds. Those for each family of attack follow. The formula
/// predates known attacks, and is no guarantee.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The bits in a block, from 16 to 1024
    #[arg(long, value_name = "N")]
    block: usize,

    /// The bits in a key, from 16 to 1024
    #[arg(long, value_name = "K")]
    key: usize,

    /// The S-boxes in a round
    #[arg(long, value_name = "M")]
    sboxes: usize,

    /// The log2 of the blocks that an attacker may see; Picnic takes 1
    #[arg(long, value_name = "D")]
    data: usize,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let rounds = Rounds::new(self.block, self.key, self.sboxes, self.data)?;
        let mut lines = vec![rounds.total().to_string()];
        lines.extend(
            rounds
                .attacks()
                .map(|(attack, rounds)| format!("  {attack:<32} {rounds:>4}")),
        );
        lines.push(Rounds::CAVEAT.into());
        console::lines(lines)
    }
}
