"""Read a second file of words, such as that of ``--known``, beside a command's word list.

The options that say how to read a file describe the main list. They apply to the second file only
if the main list is the embedded one, since the two files may differ in encoding or layout.
"""

import dataclasses
from pathlib import Path
from typing import TYPE_CHECKING

from wordgames import Lexicon
from wordgames.cli._options import WordList
from wordgames.errors import FormatError

if TYPE_CHECKING:
    from wordgames.scrabble import Rules


def read_words(path: Path, flag: str, word_list: WordList, rules: "Rules | None" = None) -> Lexicon:
    """Open the list that *flag* names."""
    if word_list.path is None:
        return word_list.read(path, rules)
    plain = dataclasses.replace(word_list, encoding=None, layout="auto", column=None)
    try:
        return plain.read(path, rules)
    except FormatError as error:
        raise FormatError(
            f"{error}. Here those options describe --words, so give them to wordgames words"
            f" compile, and give its output to {flag}"
        ) from None
