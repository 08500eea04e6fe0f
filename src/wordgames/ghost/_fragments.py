"""Files of fragments."""

from pathlib import Path

from wordgames import _files
from wordgames._checks import quote
from wordgames.errors import FormatError
from wordgames.lexicon._formats.layout import content
from wordgames.lexicon._letters import is_word

FRAGMENTS_LIMIT = 16 * _files.MIB


def read_fragments(path: Path) -> list[str]:
    fragments = []
    lines = _files.read_text(path, FRAGMENTS_LIMIT).split("\n")
    listed = [(number, text) for number, line in enumerate(lines, 1) if (text := content(line))]
    if not listed:
        raise FormatError(f"{path} holds no fragment")
    for number, text in listed:
        fragment = text.strip('"')
        if fragment and not is_word(fragment):
            raise FormatError(
                f"{path}, line {number}: {quote(text)} is not a fragment."
                ' Put letters alone on each line, "" for the start, or # before a comment.'
            )
        fragments.append(fragment)
    return fragments
