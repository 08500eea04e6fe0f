"""List the inflected words of a Hunspell dictionary. It makes no compounds.

A `.dic` file lists stems, each with flags. Its `.aff` file says which prefixes and suffixes each
flag stands for. An affix may have flags of its own, which allow one more affix.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# An entry with one of these flags is a misspelling, a part of a compound, or a symbol such as kg.
_NOT_A_WORD = ("FORBIDDENWORD", "ONLYINCOMPOUND", "KEEPCASE")


class _Affix(NamedTuple):
    """One way to inflect a word: if it meets `condition`, `removed` gives way to `added`."""

    removed: str
    added: str
    condition: re.Pattern[str]
    flags: frozenset[str]


class Dictionary:
    """The dictionary whose `.dic` file is at *path*, without the affixes of *ignored_flags*."""

    def __init__(self, path: Path, ignored_flags: str = "") -> None:
        data = path.with_suffix(".aff").read_bytes()
        encoding = re.findall(rb"^SET\s+(\S+)", data, re.MULTILINE)[0].decode()
        rows = [line.split() for line in data.decode(encoding).split("\n")]
        self._settings = {row[0]: row[1] for row in rows if len(row) > 1}
        self._entries = path.read_text(encoding).split("\n")[1:]
        self._prefixes: dict[str, list[_Affix]] = defaultdict(list)
        self._suffixes: dict[str, list[_Affix]] = defaultdict(list)
        for row in rows:
            if row[:1] in (["PFX"], ["SFX"]) and row[1] not in set(ignored_flags):
                self._add_affix(*row[:5])

    def words(self) -> Iterator[str]:
        """Yield every form of every stem. A form may come more than once."""
        refused = {self._settings.get(name) for name in _NOT_A_WORD}
        needs_affix = self._settings.get("NEEDAFFIX")
        for entry in self._entries:
            stem, _, flag_text = re.split(r"\t| \w\w:", entry)[0].strip().partition("/")
            stem_flags = self._flags(flag_text)
            if not stem.isalpha() or stem_flags & refused:
                continue
            for word, flags in self._suffixed(stem, stem_flags, depth=2):
                if needs_affix not in flags and not flags & refused:
                    yield word
                    yield from self._prefixed(word, stem_flags | flags)

    def _add_affix(self, kind: str, flag: str, removed: str, added: str, when: str = ".") -> None:
        """Store a row of the `.aff` file, unless it is a heading or adds more than letters."""
        added, _, flag_text = added.partition("/")
        is_heading = removed in ("Y", "N") and added.isdigit()
        removed, added = ("" if text == "0" else text for text in (removed, added))
        if is_heading or (added and not added.isalpha()):
            return
        is_prefix = kind == "PFX"
        condition = re.compile(f"^{when}" if is_prefix else f"{when}$")
        affix = _Affix(removed, added, condition, self._flags(flag_text))
        (self._prefixes if is_prefix else self._suffixes)[flag].append(affix)

    def _flags(self, text: str) -> frozenset[str]:
        """Split a run of flags, in the way that the dictionary writes them."""
        style = self._settings.get("FLAG")
        return frozenset(re.findall({"long": "..", "num": r"\d+"}.get(style or "", "."), text))

    def _suffixed(
        self, word: str, flags: frozenset[str], depth: int
    ) -> Iterator[tuple[str, frozenset[str]]]:
        """Yield a word, and its forms with up to *depth* suffixes, each with its flags."""
        yield word, flags
        for flag in flags if depth else ():
            for suffix in self._suffixes.get(flag, ()):
                if word.endswith(suffix.removed) and suffix.condition.search(word):
                    form = word.removesuffix(suffix.removed) + suffix.added
                    yield from self._suffixed(form, suffix.flags, depth - 1)

    def _prefixed(self, word: str, flags: frozenset[str]) -> Iterator[str]:
        """Yield the forms of a word with each prefix that these flags allow."""
        for flag in flags:
            for prefix in self._prefixes.get(flag, ()):
                if word.startswith(prefix.removed) and prefix.condition.search(word):
                    yield prefix.added + word.removeprefix(prefix.removed)
