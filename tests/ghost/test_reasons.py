"""Every sentence of a reason is checked against the naive model."""

import math
import random
import re
from collections import Counter

import pytest

from tests.ghost.model import KnownModel
from wordgames import Lexicon
from wordgames.ghost import WordTree

CHECKS = {}


def sentence(pattern):
    return lambda check: CHECKS.setdefault(re.compile(f"(?i){pattern}"), check)


class Case:
    def __init__(self, words, known, min_length, players, fragment):
        self.models = KnownModel(words, known, min_length, players)
        self.whole, self.model = self.models.whole, self.models.at(fragment)
        self.known, self.players, self.fragment = known, players, fragment
        self.options = self.model.ranked(fragment)
        self.best = self.options[0] if self.options else None

    def endings(self, model, fragment, mover=0):
        """Each word that can end the round while seat 0 follows the advice, and its seat."""
        if fragment in model.words:
            return {fragment: mover}
        seat = model.after(mover)
        options = model.longer(fragment) if seat else model.ranked(fragment)[:1]
        return {w: s for longer in options for w, s in self.endings(model, longer, seat).items()}

    def is_safe(self, model, fragment):
        return model.forces_in(fragment, 0) < math.inf

    def are_named(self, text, endings, all_endings):
        named = set(re.split(", | or ", text.removeprefix("a word such as ")))
        return named <= set(endings) if text.startswith("a word ") else named == set(all_endings)

    def is_risk(self, text, risk):
        if text in ("<1", ">99"):
            return 0 < risk < 0.01 or 0.99 < risk < 1
        return 0 < risk < 1 and abs(int(text) - 100 * risk) <= 0.5


@sentence(r"(\w+) is already a word\.")
def already(case, word):
    return word in case.whole.words and case.fragment.startswith(word)


@sentence(r"No (?:longer word|word of \d or more letters) (?:begins with \w+|is in the list)\.")
def dead_end(case):
    return not case.whole.longer(case.fragment)


@sentence(r"No known word (?:goes on from \w+|counts)\.")
def unknown(case):
    return case.model is case.whole


@sentence(r"Among known words,")
def among_known(case):
    return case.model is case.models.familiar


@sentence(r"\w finishes (\w+), but (there is no|so does every) other option\.")
def finishes(case, word, others):
    is_alone = len(case.options) == 1
    all_finish = set(case.options) <= case.whole.words
    return word == case.best and all_finish and is_alone == (others == "there is no")


@sentence(r"\w is safe( among known words)?: (the next|another) player must finish ([^.]+)\.")
def safe(case, among_known, who, words):
    judge = case.model if among_known else case.whole
    endings, all_endings = case.endings(case.model, case.best), case.endings(judge, case.best)
    return (
        case.is_safe(judge, case.best)
        and case.is_safe(case.whole, case.best) == (not among_known)
        and (who == "another" or set(all_endings.values()) == {1})
        and case.are_named(words, endings, all_endings)
    )


@sentence(r"The rarer (\w+) would let an opponent out\.")
def rarer(case, word):
    passed = [word[:end] for end in range(len(case.best), len(word))]
    return (
        word in case.whole.words - case.known
        and word.startswith(case.best)
        and not case.whole.words.intersection(passed)
        and len(passed) % case.players == 0
    )


@sentence(r"Alone you must finish a word, and \w puts that off\.")
def alone(case):
    return case.players == 1 and case.best not in case.whole.words


@sentence(r"Every option loses, whatever the others do: \w leads to ([^.]+)\.")
def lost(case, words):
    endings = case.endings(case.model, case.best)
    others_lose = any(sum(case.model.losses(option, 0)[1:]) for option in case.options)
    return not others_lose and case.are_named(words, endings, endings)


@sentence(
    r"Every option loses unless an opponent slips, which they can after ([^;]+); \w plays on\."
)
def slips(case, letters):
    chances = [option[-1] for option in case.options if sum(case.model.losses(option, 0)[1:])]
    is_lost = all(case.model.casual(option, 0) == 1 for option in case.options)
    return is_lost and re.split(", | or ", letters) == chances and case.best not in case.whole.words


@sentence(
    r"Every option loses to best play\. \w sets the best trap:"
    r" your risk is (\S+)% against casual players\."
)
def trap(case, casual):
    risk = min(case.model.casual(option, 0) for option in case.options)
    is_lost = all(case.model.expert(option, 0)[0] == 1 for option in case.options)
    return is_lost and case.is_risk(casual, risk) and risk == case.model.casual(case.best, 0)


@sentence(
    r"The others could beat any option by working together, but \w holds against experts who each"
    r" play for themselves\. Your risk is (\S+)% against casual players\."
)
def holds(case, casual):
    return (
        not any(case.is_safe(case.model, option) for option in case.options)
        and case.model.expert(case.best, 0)[0] == 0
        and case.is_risk(casual, case.model.casual(case.best, 0))
    )


@sentence(
    r"No option is safe, and \w is the best:"
    r" your risk is (\S+)% against experts and (\S+)% against casual players\."
)
def risky(case, expert, casual):
    return (
        not any(case.is_safe(case.model, option) for option in case.options)
        and case.is_risk(expert, case.model.expert(case.best, 0)[0])
        and case.is_risk(casual, case.model.casual(case.best, 0))
    )


@sentence(r"If challenged, say (\w+)\.")
def answer(case, word):
    return word in case.known & case.whole.words and word.startswith(case.best)


def test_every_kind_of_sentence_is_true():
    rng, seen = random.Random(1), Counter()
    for _ in range(700):
        words = {
            "".join(rng.choices("abc", k=rng.randint(2, 7))) for _ in range(rng.randint(1, 40))
        }
        known = (
            {word for word in sorted(words) if rng.random() < 0.6} if rng.random() < 0.5 else words
        )
        min_length, players = rng.randint(2, 5), rng.randint(1, 4)
        tree = WordTree(Lexicon(words), known=Lexicon(known), min_length=min_length)
        for fragment in "", "a", "bc", "cab":
            case = Case(words, known, min_length, players, fragment)
            reason = rest = tree.analyze(fragment, players=players).reason.lower()
            while rest:
                pattern = next(pattern for pattern in CHECKS if pattern.match(rest))
                found, check = pattern.match(rest), CHECKS[pattern]
                assert check(case, *found.groups()), (reason, fragment, players, words, known)
                seen[check] += 1
                rest = rest[found.end() :].lstrip()
    assert [check.__name__ for check in CHECKS.values() if seen[check] < 5] == []


@pytest.mark.parametrize(
    ("words", "known", "fragment", "reason"),
    [
        (
            "stutter",
            None,
            "stut",
            "Every option loses, whatever the others do: T leads to STUTTER.",
        ),
        (
            "bitch bitcoin",
            None,
            "bit",
            "C is safe: the next player must finish a word such as BITCOIN.",
        ),
        (
            "sha ship",
            "ship",
            "s",
            "Among known words, every option loses, whatever the others do: H leads to SHIP."
            " If challenged, say SHIP.",
        ),
        (
            "ship shiva",
            "ship",
            "",
            "S is safe among known words: the next player must finish SHIP."
            " The rarer SHIVA would let an opponent out.",
        ),
    ],
)
def test_wording(words, known, fragment, reason):
    tree = WordTree(Lexicon(words.split()), known=known and Lexicon([known]))
    assert tree.analyze(fragment).reason == reason


def test_the_most_familiar_endings_are_named():
    tree = WordTree(Lexicon(["scow", "slub", "snog", "spiv", "stop", "shit"]))
    assert "finish a word such as STOP, " in tree.analyze("").reason
