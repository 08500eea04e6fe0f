"""A running MAGPIE, so that loading its tables is no part of what is timed."""

import re
import subprocess

MODES = {"word map": "-wmp true", "rack table": "-wmp true -rit true"}
VERSION = re.compile(r"\d+\.\d+\.\d+")


class Magpie:
    def __init__(self, folder, lexicon, mode):
        self.process = subprocess.Popen(
            [folder.resolve() / "bin/magpie", "set", "-mode", "sync", "-savesettings", "false"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            cwd=folder, text=True,
        )  # fmt: skip
        self.run(f"set -lex {lexicon} {MODES[mode]} -threads 1 -seed 1", "autoplay games 100")

    def run(self, *commands):
        """Return once the commands are done, which the answer to a last one shows."""
        print(*commands, "version", sep="\n", file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            assert not re.search(r"\(error \d+\)", line), line
            if VERSION.fullmatch(line.strip()):
                return
        raise AssertionError(f"MAGPIE stopped, with status {self.process.wait()}")

    def close(self):
        self.process.communicate()
