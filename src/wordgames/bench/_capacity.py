"""How large a list can grow, extrapolated from the largest sample of the scaling study."""

from typing import NamedTuple

from wordgames._core.support.limits import MAX_WORDS
from wordgames._support.checks import counted
from wordgames._support.files import MIB
from wordgames.bench._running import BenchmarkInfo
from wordgames.lexicon._formats.reading import INPUT_LIMIT

_MAX_TEXT_BYTES = 1 << 32  # The builder finds each word's letters by a 32-bit offset.
# In a smaller sample, most of the peak memory is a fixed cost, which says nothing of growth.
# The number is a guess.
_FEWEST_WORDS_FOR_MEMORY = 10_000


class _Limit(NamedTuple):
    """One limit on the size of a list.

    Attributes:
        words: The estimated number of words at which it is reached.
        name: What runs out.
        explanation: A few sentences that say where the estimate comes from.
    """

    words: float
    name: str
    explanation: str


def capacity_findings(largest: BenchmarkInfo, machine_bytes: int | None) -> list[str]:
    """Say which limit a growing list of such words meets first, and when it meets each."""
    words = largest["words"]
    limits = [_file_limit(largest["file_bytes"] / words), _core_limit(largest["letters"] / words)]
    caveats = []
    if not machine_bytes or not largest["peak_mb"]:
        caveats.append("Memory may run out sooner: this run could not measure it.")
    elif words < _FEWEST_WORDS_FOR_MEMORY:
        caveats.append(
            "Memory may run out sooner: to estimate when, the study needs a sample of at least"
            f" {_FEWEST_WORDS_FOR_MEMORY:,} words."
        )
    else:
        limits.append(_memory_limit(largest["peak_mb"] * 1e6 / words, machine_bytes))
    limits.sort()
    return [
        f"These sizes are extrapolated from a sample of {counted(words, 'word')}, not measured."
        f" By that estimate, what gives out first is {limits[0].name}.",
        *(f"At about {_millions(x.words)} words: {x.name}. {x.explanation}" for x in limits),
        *caveats,
    ]


def _file_limit(bytes_per_word: float) -> _Limit:
    return _Limit(
        INPUT_LIMIT / bytes_per_word,
        "the size of the input file",
        f"Lexicon.from_file reads up to {INPUT_LIMIT // MIB} MiB, and these words take"
        f" {bytes_per_word:.1f} bytes each. Lexicon(iterable) has no such limit.",
    )


def _core_limit(letters_per_word: float) -> _Limit:
    return _Limit(
        min(MAX_WORDS, _MAX_TEXT_BYTES / letters_per_word),
        "the capacity of a lexicon",
        f"It holds up to {_millions(MAX_WORDS)} words, or {_MAX_TEXT_BYTES >> 30} GiB of letters."
        " To hold more, the core would need 64-bit offsets and counts.",
    )


def _memory_limit(bytes_per_word: float, machine_bytes: int) -> _Limit:
    return _Limit(
        machine_bytes / bytes_per_word,
        "memory during the build",
        f"The builder holds every word until it has sorted them. Its peak was {bytes_per_word:,.0f}"
        f" bytes a word, and this machine has {machine_bytes / 1e9:,.1f} GB. The cost of a word"
        " tends to fall as a list grows, so this size may be too low. A saved lexicon opens"
        " without a build.",
    )


def _millions(count: float) -> str:
    """Return a count in millions. It has two significant digits, since it is an estimate."""
    return f"{float(f'{count / 1e6:.2g}'):,g} million"
