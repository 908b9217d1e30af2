"""The command on a pseudo-terminal. Run with `picnic` on the PATH."""

import contextlib
import os
import pty
import re
import signal
import tempfile
import termios
import time
import unittest
from pathlib import Path

DATA = Path(__file__).resolve().parent / "data"
PROMPT = re.compile(rb"(?:assphrase|same again) for [^\n]*?: ")
CP1251 = "пароль".encode("cp1251")


def on_terminal(script, *typed):
    """Answers each prompt of a shell script. Returns its status and what the terminal showed.

    An answer is text, bytes, or a signal for the script's processes.
    """
    pid, terminal = pty.fork()
    if pid == 0:
        # Tests that run in the background or under `nohup` would pass on signals as ignored.
        os.execvp("env", ["env", "--default-signal", "TERM=xterm", "sh", "-ec", script])
    signal.alarm(120)  # An unexpected prompt would wait for ever.
    shown = b""
    for answered, answer in enumerate(typed):
        while len(PROMPT.findall(shown)) <= answered:
            shown += os.read(terminal, 4096)
        while termios.tcgetattr(terminal)[3] & termios.ECHO:
            time.sleep(0.01)
        if isinstance(answer, signal.Signals):
            os.killpg(os.tcgetpgrp(terminal), answer)
        else:
            os.write(terminal, os.fsencode(answer))
    with contextlib.suppress(OSError):  # Linux ends a terminal's output with EIO.
        while chunk := os.read(terminal, 4096):
            shown += chunk
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    os.close(terminal)
    return status, shown.decode()


class Terminal(unittest.TestCase):
    def setUp(self):
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))
        self.expect(0, "", "picnic keygen --no-passphrase -o plain; echo text >a")

    def expect(self, status, text, script, *typed):
        actual, shown = on_terminal(script, *typed)
        self.assertEqual(actual, status, shown)
        self.assertIn(text, shown)
        return shown

    def test_a_typed_passphrase_is_hidden_and_equals_one_in_a_file(self):
        shown = self.expect(0, "The same again", "picnic keygen -o k", "sésame\n", "sésame\n")
        self.assertNotIn("sésame", shown)
        self.expect(0, "signed: a", "echo sésame | picnic sign -k k.key --passphrase-file - a")
        piped = "cat a | picnic sign -k k.key - >piped; picnic verify -p k.pub -s piped a"
        self.expect(0, "valid: a", piped, "sésame\n")
        self.expect(2, "k.key: wrong passphrase", "picnic sign -k k.key a", "sesame\n")

        renew = "picnic key export -k k.key --new-passphrase -o new.key"
        self.expect(0, "New passphrase for new.key", renew, "sésame\n", "other\n", "other\n")
        self.expect(0, "signed: a", "picnic sign -k new.key a", "other\n")

    def test_no_key_is_made_without_a_confirmed_passphrase(self):
        self.expect(2, "the two passphrases differ", "picnic keygen", "one\n", "two\n")
        self.expect(2, "the passphrase is empty", "picnic keygen", "\n")
        self.assertFalse(Path("picnic.key").exists() or Path("picnic.pub").exists())

    def test_an_interrupted_prompt_restores_the_echo(self):
        script = "trap : INT QUIT TERM HUP; picnic keygen || { kill -l $?; stty -a; }"
        for name, interruption in [
            ("INT", "half\x03"),
            ("QUIT", "half\x1c"),
            ("TERM", signal.SIGTERM),
            ("HUP", signal.SIGHUP),
        ]:
            shown = self.expect(0, " echo ", script, interruption)
            self.assertIn(name, shown)
            self.assertNotIn("half", shown)

    def test_a_suspended_prompt_restores_the_echo_and_then_asks_again(self):
        script = "set -m; picnic keygen -o k || { stty -a; fg; }"
        shown = self.expect(0, " echo ", script, "half\x1a", "whole\n", "whole\n")
        self.assertNotIn("whole", shown)
        self.expect(0, "signed", "echo whole | picnic sign -k k.key --passphrase-file - a")

    def test_a_job_in_the_background_waits_for_the_foreground_or_a_kill(self):
        stopped = "set -m; picnic keygen & until grep -q stopped /proc/$!/status; do :; done"
        resumed = "bg; while kill -0 $! 2>/dev/null; do :; done; wait $!"
        self.expect(2, "in the background", f"{stopped}; {resumed}")
        self.expect(0, "status 143", f"{stopped}; kill $!; {resumed} || echo status $?")
        self.expect(0, "picnic.pub", f"{stopped}; fg", "late\n", "late\n")

    def test_a_new_passphrase_is_taken_as_typed_or_refused(self):
        self.expect(2, "not UTF-8", "picnic keygen -o k", CP1251 + b"\n")
        self.expect(2, "control character", "picnic keygen -o k", "left\x1b[D\n")
        self.expect(2, "not UTF-8", "PICNIC_TOKEN_DIR=t picnic token init", CP1251 + b"\n")

        self.expect(0, "k.key", "picnic keygen -o k", " a\tb \n", " a\tx\x7fb \n")
        self.expect(2, "wrong passphrase", "picnic sign -k k.key a", " ab \n")
        self.expect(0, "signed", r"printf ' a\tb ' | picnic sign -k k.key --passphrase-file - a")

    def test_what_the_first_release_locked_still_opens(self):
        for name, typed in [("tab", b"a\tb\n"), ("cp1251", CP1251 + b"\n")]:
            key = f"-k {DATA}/typed-{name}.pem"
            shown = self.expect(0, "signed: a", f"picnic sign {key} a", typed)
            self.assertIn("--new-passphrase", shown)
            self.expect(2, "cannot be kept", f"picnic key export {key} -o {name}", typed)
            renew = f"picnic key export {key} --new-passphrase -o {name}"
            self.expect(0, "", renew, typed, "new\n", "new\n")

        # The first release would have made this PIN of the keystrokes.
        token = "export PICNIC_TOKEN_DIR=t; echo correcthorse >pin; picnic token"
        self.expect(0, "", f"{token} init --passphrase-file pin --so-passphrase-file pin")
        self.expect(0, "--change-pin", f"{token} list", "correct\thorse\n")

    def test_a_refusal_comes_before_the_prompt(self):
        self.assertNotIn("passphrase", self.expect(2, "holds a key", "picnic keygen -o plain"))

    def test_binary_output_is_kept_off_the_screen(self):
        self.expect(2, "binary data to a terminal", "picnic sign -k plain.key -o - a")
        self.expect(0, "BEGIN PUBLIC KEY", "picnic key export -k plain.key --public -o -")

    def test_only_long_files_on_a_terminal_get_a_progress_bar(self):
        sign = "picnic sign -k plain.key"
        self.expect(0, "%", f"head -c 20000000 /dev/zero >long; {sign} long")
        self.expect(0, "MiB", "cat long | picnic verify -p plain.pub -s long.sig -")
        self.assertNotIn("%", self.expect(0, "signed", f"{sign} a"))
        self.expect(0, "valid", "picnic verify -p plain.pub long 2>log; test ! -s log")


if __name__ == "__main__":
    unittest.main()
