"""Recognize a Hunspell dictionary, and read what its affix file says about its entries."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from wordgames._support import files
from wordgames.errors import ArgumentError, FormatError

_SIZE_LIMIT = 64 * files.MIB
_FORBIDDEN_FLAG = r"(?m)^(?:FORBIDDENWORD|ONLYINCOMPOUND)[ \t]+(\S+)"
_NEEDS_AFFIX_FLAG = r"(?m)^(?:NEEDAFFIX|PSEUDOROOT)[ \t]+(\S+)"
# A null suffix adds the same ending that it strips, so it leaves the stem as it was. The groups are
# its flag, that ending and its continuation flags.
_NULL_SUFFIX = r"(?m)^SFX[ \t]+(\S+)[ \t]+(\S+)[ \t]+\2(?:/(\S+))?[ \t]"
# The FLAG line says whether a flag is two characters or a number. By default it is one character.
_FLAG_PATTERNS = {"long": "..", "num": "[0-9]+"}
# An indented line is a remark, and fields such as po:noun follow an entry.
_REMARKS = re.compile(r"(?m)(?:^ |\t| [a-z]{2}:).*")
# A dictionary begins with the number of its entries.
_COUNT_LINE = re.compile(r"\s*[0-9]+[ \t]*(?:#.*)?\n")
_FLAGGED_ENTRY = re.compile(r"(?m)^[^\s/#,;|]+/[^\s/]")
# Flags in capitals after a stem in lower case are unlike and/or or AC/DC.
_PLAINLY_FLAGGED_ENTRY = re.compile(r"(?m)^[^\s/]*[a-z]/[A-Z]+$")
# With no affix file, this share of the lines must have flags. The share is a guess.
_MIN_FLAGGED_SHARE = 0.1

REFUSAL = (
    "it is a Hunspell dictionary, which lists only stems, so most plurals and other inflections"
    " would be missing. Give a full word list, such as Hunspell's unmunch makes, or read the stems"
    ' alone with --layout stems (layout="stems")'
)


@dataclass(frozen=True)
class Affixes:
    """What an affix (.aff) file says about reading the stems of its dictionary.

    Attributes:
        encoding: The encoding of both files, if the caller or the affix file names one.
        flag_pattern: A regular expression that matches one flag.
        forbidden_flags: The flags of stems that are forbidden, or are only parts of compounds.
        needs_affix_flags: The flags of stems that are words only with an affix.
        null_suffixes: The flag, ending and continuation flags of each null suffix.
        aliases: Sets of flags. If there are any, an entry names its set by a number from 1.
    """

    encoding: str | None
    flag_pattern: str
    forbidden_flags: frozenset[str]
    needs_affix_flags: frozenset[str]
    null_suffixes: tuple[tuple[str, str, str], ...]
    aliases: tuple[str, ...]

    @classmethod
    def beside(cls, path: Path, encoding: str | None) -> "Affixes | None":
        """Read the affix file beside the .dic file *path*. Return None if there is no such pair."""
        if path.suffix.lower() != ".dic" or not (affixes := path.with_suffix(".aff")).is_file():
            return None
        data = files.read_bytes(affixes, _SIZE_LIMIT)
        declared = re.search(rb"(?m)^(?:\xef\xbb\xbf)?SET\s+(?:microsoft-)?([\w-]+)", data)
        if declared and not encoding:
            try:
                encoding = files.known_encoding(declared[1].decode())
            except ArgumentError as error:
                raise FormatError(f"{affixes}: {error}. Give --encoding (encoding=)") from None
        text = data.decode(files.known_encoding(encoding or "latin-1"), "replace")
        flag_type = re.search(r"(?m)^FLAG[ \t]+(\S+)", text)
        return cls(
            encoding,
            _FLAG_PATTERNS.get(flag_type[1] if flag_type else "", "."),
            frozenset(re.findall(_FORBIDDEN_FLAG, text)),
            frozenset(re.findall(_NEEDS_AFFIX_FLAG, text)),
            tuple(dict.fromkeys(re.findall(_NULL_SUFFIX, text))),
            tuple(re.findall(r"(?m)^AF[ \t]+(\S+)", text)[1:]),  # The first AF line is a count.
        )

    def forbids(self, stem: str, written_flags: str) -> bool:
        """Return whether an entry's flags say that its stem is not a word by itself.

        A stem that needs an affix is still a word if it takes a null suffix. The French dictionary
        marks most of its stems in that way.
        """
        flags = self._parse_flags(written_flags)
        if flags & self.forbidden_flags:
            return True
        endings = (ending for flag in flags for ending in self._null_endings.get(flag, ()))
        return bool(flags & self.needs_affix_flags) and not any(map(stem.endswith, endings))

    def _parse_flags(self, written: str) -> set[str]:
        """Return the flags in the text that follows a slash."""
        if re.fullmatch("[0-9]{1,9}", written) and 0 < int(written) <= len(self.aliases):
            written = self.aliases[int(written) - 1]
        return set(re.findall(self.flag_pattern, written))

    @cached_property
    def _null_endings(self) -> dict[str, list[str]]:
        """For each flag, the endings of the stems that its null suffixes make into words."""
        unusable = self.forbidden_flags | self.needs_affix_flags
        endings: dict[str, list[str]] = {}
        for flag, ending, continuation in self.null_suffixes:
            if self._parse_flags(continuation).isdisjoint(unusable):
                endings.setdefault(flag, []).append("" if ending == "0" else ending)
        return endings


def is_dictionary(text: str, *, has_affix_file: bool) -> bool:
    """Return whether a list that begins with *text* has stems with flags, such as cat/SM."""
    if "/" not in text:
        return False
    if has_affix_file:
        return _FLAGGED_ENTRY.search(text) is not None
    entry = _FLAGGED_ENTRY if _COUNT_LINE.match(text) else _PLAINLY_FLAGGED_ENTRY
    return len(entry.findall(text)) > _MIN_FLAGGED_SHARE * text.count("\n")


def without_remarks(text: str) -> str:
    """Return a dictionary's text without its remarks and its morphological fields."""
    return _REMARKS.sub("", text)
