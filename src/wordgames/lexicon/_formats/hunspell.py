"""What the affix file beside a Hunspell dictionary says about its entries."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from wordgames._support import files

_SIZE_LIMIT = 64 * files.MIB
_BARRING = r"(?m)^(?:FORBIDDENWORD|ONLYINCOMPOUND)[ \t]+(\S+)"
_NEEDING = r"(?m)^(?:NEEDAFFIX|PSEUDOROOT)[ \t]+(\S+)"
# A suffix that puts back what it strips: its flag, that ending, and the flags that it passes on.
_NULL_SUFFIX = r"(?m)^SFX[ \t]+(\S+)[ \t]+(\S+)[ \t]+\2(?:/(\S+))?[ \t]"
_FLAG_PATTERNS = {"long": "..", "num": "[0-9]+"}
# An indented line is a remark, and fields such as po:noun follow an entry.
_REMARKS = re.compile(r"(?m)(?:^ |\t| [a-z]{2}:).*")


@dataclass(frozen=True)
class Affixes:
    encoding: str | None
    flag_pattern: str
    barring_flags: frozenset[str]  # of stems that are no words alone
    needing_flags: frozenset[str]  # of stems that are words only with an affix
    null_suffixes: tuple[tuple[str, str, str], ...]
    aliases: tuple[str, ...]  # if there are any, an entry gives its flags as a number from 1

    @classmethod
    def beside(cls, path: Path, encoding: str | None) -> "Affixes | None":
        if path.suffix.lower() != ".dic" or not (affixes := path.with_suffix(".aff")).is_file():
            return None
        data = files.read_bytes(affixes, _SIZE_LIMIT)
        if named := re.search(rb"(?m)^(?:\xef\xbb\xbf)?SET\s+(?:microsoft-)?([\w-]+)", data):
            encoding = encoding or named[1].decode()
        text = data.decode(files.known_encoding(encoding or "latin-1"), "replace")
        kind = re.search(r"(?m)^FLAG[ \t]+(\S+)", text)
        return cls(
            encoding,
            _FLAG_PATTERNS.get(kind[1] if kind else "", "."),
            frozenset(re.findall(_BARRING, text)),
            frozenset(re.findall(_NEEDING, text)),
            tuple(dict.fromkeys(re.findall(_NULL_SUFFIX, text))),
            tuple(re.findall(r"(?m)^AF[ \t]+(\S+)", text)[1:]),  # the first is their count
        )

    def bars(self, stem: str, written_flags: str) -> bool:
        """French marks most stems as needing an affix, and then gives them an empty one."""
        flags = self._flags(written_flags)
        if flags & self.barring_flags:
            return True
        endings = (ending for flag in flags for ending in self._null_endings.get(flag, ()))
        return bool(flags & self.needing_flags) and not any(map(stem.endswith, endings))

    def _flags(self, written: str) -> set[str]:
        if re.fullmatch("[0-9]{1,9}", written) and 0 < int(written) <= len(self.aliases):
            written = self.aliases[int(written) - 1]
        return set(re.findall(self.flag_pattern, written))

    @cached_property
    def _null_endings(self) -> dict[str, list[str]]:
        endings: dict[str, list[str]] = {}
        for flag, ending, passed_on in self.null_suffixes:
            if not self._flags(passed_on) & (self.barring_flags | self.needing_flags):
                endings.setdefault(flag, []).append("" if ending == "0" else ending)
        return endings


def without_remarks(text: str) -> str:
    return _REMARKS.sub("", text)
