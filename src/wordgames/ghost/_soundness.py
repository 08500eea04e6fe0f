"""Call an advisor that a user wrote, and judge its answers by what every sound advisor does."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from wordgames.errors import ArgumentTypeError
from wordgames.ghost._analysis import NO_LETTER, Analysis
from wordgames.lexicon import Lexicon

T = TypeVar("T")

# This takes a fragment and a number of players, and should return a letter or "@".
Recommend = Callable[[str, int], object]


def made_from(make: Callable[[Any], T], words: list[str]) -> T:
    """Call *make* with a list of words, or with a `Lexicon` if it hands them to a `WordTree`."""
    try:
        return make(words)
    except ArgumentTypeError:
        return make(Lexicon(words))


def recommend_of(advisor: Any) -> Recommend:
    """Return an advisor's method as a function, whether it takes *players* by name or by place."""
    recommend: Callable[..., object] = advisor.recommend
    try:
        parameters = inspect.signature(recommend).parameters
    except (TypeError, ValueError):  # A compiled method may have no signature.
        return recommend
    by_place = [name for name, each in parameters.items() if each.kind is not each.KEYWORD_ONLY]
    if "players" not in parameters or by_place[1:2] == ["players"]:
        return recommend
    return lambda fragment, players: recommend(fragment, players=players)


def fault_in(answer: object, analysis: Analysis) -> str | None:
    """Say why no sound advisor gives an answer, or return None if one may. Case does not matter."""
    options = {option.letter: option for option in analysis.options}
    if not isinstance(answer, str) or not answer:
        return f"an answer must be one letter, or {NO_LETTER!r} if no word goes on"
    if not options:
        return None if answer == NO_LETTER else f"no word goes on, so the answer is {NO_LETTER!r}"
    if answer == NO_LETTER:
        past = f", past the word {analysis.finished_word!r}" if analysis.finished_word else ""
        return f"a word goes on with {analysis.letter!r}{past}"
    # Capitals are looked up as well, since that of the German sharp s is two letters.
    capitals = {letter.upper(): option for letter, option in options.items()}
    chosen = options.get(answer) or capitals.get(answer) or options.get(answer.lower())
    if chosen is None:
        return "that letter leads to no word" if len(answer) == 1 else "that is not one letter"
    safe_letters = [letter for letter, option in options.items() if option.safe]
    if safe_letters and chosen.completes_word:
        word = analysis.fragment + chosen.letter
        return f"that finishes {word!r}, while {safe_letters[0]!r} is safe"
    # With more players, sound advisors differ on what the other players will do.
    if safe_letters and not chosen.safe and analysis.players == 2:
        return f"that letter loses against perfect play, while {safe_letters[0]!r} is safe"
    return None
