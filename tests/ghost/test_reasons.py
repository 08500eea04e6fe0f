"""Every sentence of a reason is checked against the naive model."""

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
        self.options = self.models.ranked(fragment)
        self.best = self.options[0] if self.options else None

    def endings(self, model, fragment, mover=0):
        """Each word that can end the round while seat 0 follows the advice, and its seat."""
        if fragment in model.words:
            return {fragment: mover}
        seat = model.after(mover)
        advisor = self.models if self.models.at(fragment) is model else model
        options = model.longer(fragment) if seat else advisor.ranked(fragment)[:1]
        return {w: s for longer in options for w, s in self.endings(model, longer, seat).items()}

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


@sentence(r"Every known word loses from here\.")
def known_words_lose(case):
    familiar = case.models.familiar
    risks = {familiar.casual(option, 0) for option in familiar.longer(case.fragment)}
    return risks == {1} and case.model is case.whole


@sentence(r"Among known words,")
def among_known(case):
    return case.model is case.models.familiar


@sentence(
    r"Every letter that leads to a word finishes one:"
    r" \w makes (\w+)(?:, a rarer word on the way to (\w+))?\."
)
def finishes(case, word, goal):
    is_rare_beginning = word in case.models.familiar.words - case.known
    return (
        word == case.best
        and set(case.whole.longer(case.fragment)) <= case.whole.words
        and (goal in case.known and goal.startswith(word) if is_rare_beginning else goal is None)
    )


@sentence(r"(?:so )?A bluff is the only chance\.")
def bluff(case):
    risks = {case.whole.casual(option, 0) for option in case.whole.longer(case.fragment)}
    return risks == {1} and case.players > 1


@sentence(r"\w is safe( among known words)?: (the next|another) player must finish ([^.]+)\.")
def safe(case, among_known, who, words):
    judge = case.model if among_known else case.whole
    endings, all_endings = case.endings(case.model, case.best), case.endings(judge, case.best)
    return (
        judge.is_safe(case.best)
        and case.whole.is_safe(case.best) == (not among_known)
        and (who == "another" or set(all_endings.values()) == {1})
        and case.are_named(words, endings, all_endings)
    )


@sentence(r"A player who knows the rarer (\w+) could beat you\.")
def rarer(case, word):
    passed = [word[:end] for end in range(len(case.best), len(word))]
    return (
        word in case.whole.words - case.known
        and word.startswith(case.best)
        and not case.whole.words.intersection(passed)
        and len(passed) % case.players == 0
    )


@sentence(r"If you know (?:the rarer|rarer words such as) (\w+), (\w) is safe\.")
def safe_with_rarer_words(case, word, letter):
    played = case.fragment + letter
    return (
        case.whole.is_safe(played) and word in case.endings(case.whole, played).keys() - case.known
    )


@sentence(r"Alone you must finish a word, and \w puts that off\. Aim at (\w+)\.")
def alone(case, word):
    return case.players == 1 and answer(case, case.best[-1], word)


@sentence(r"Every letter loses(, whatever the others do| unless another player [\w ]+ mistake),")
def lost(case, condition):
    options = case.whole.longer(case.fragment)
    others_can_lose = any(sum(case.whole.losses(option, 0)[1:]) for option in options)
    return others_can_lose == ("unless" in condition)


@sentence(r"To play on without one, add (\w), and say (\w+) if you are challenged\.")
def answer(case, letter, word):
    fitting = {x for x in case.whole.words if x.startswith(case.best)}
    return (
        case.fragment + letter == case.best
        and case.best not in case.whole.words
        and word in (fitting & case.known or fitting)
    )


@sentence(
    r"No letter can beat an expert\. \w is your best try:"
    r" your chance of losing is (\S+)% against casual players\."
)
def trap(case, casual):
    risk = min(case.model.casual(option, 0) for option in case.options)
    is_lost = all(case.model.expert(option, 0)[0] == 1 for option in case.options)
    return is_lost and case.is_risk(casual, risk) and risk == case.model.casual(case.best, 0)


@sentence(
    r"No letter is safe if the others work together\. \w never loses to experts who each play for"
    r" themselves, and your chance of losing is (\S+)% against casual players\."
)
def holds(case, casual):
    return (
        not any(map(case.model.is_safe, case.options))
        and case.model.expert(case.best, 0)[0] == 0
        and case.is_risk(casual, case.model.casual(case.best, 0))
    )


@sentence(
    r"No letter is safe\. \w is your best try:"
    r" your chance of losing is (\S+)% against experts and (\S+)% against casual players\."
)
def risky(case, expert, casual):
    return (
        not any(map(case.model.is_safe, case.options))
        and case.is_risk(expert, case.model.expert(case.best, 0)[0])
        and case.is_risk(casual, case.model.casual(case.best, 0))
    )


@sentence(r"Aim at (\w+)\.")
def aim(case, word):
    is_familiar_enough = case.model is case.whole or word in case.known
    return case.endings(case.model, case.best)[word] != 0 and is_familiar_enough


@sentence(r"Aim at (\w+), which begins with (\w+)\.")
def aim_past_a_rarer_word(case, goal, word):
    return (
        case.endings(case.model, case.best)[word] != 0
        and word not in case.known
        and goal in case.known & case.whole.words
        and goal.startswith(word)
    )


def says_all_that_it_must(case, reason):
    """A reason owes the player a bluff, a word to aim at and a safe letter, where there is one."""
    if not case.options:
        return True
    in_lexicon = case.whole.longer(case.fragment)
    if all(case.model.casual(option, 0) == 1 for option in case.options):
        return case.players == 1 or "bluff" in reason
    named = set(re.findall(r"\w+", reason)) & case.whole.words
    wanted = case.whole.words
    if case.model is case.models.familiar:
        wanted = case.known
    elif case.models.familiar.longer(case.fragment):
        wanted = case.whole.words - case.known
    safe_letters = {option[-1] for option in in_lexicon if case.whole.is_safe(option)}
    called_safe = set(re.findall(r"\b(\w) is safe[:.]", reason))
    return any(word.startswith(case.best) for word in named & wanted) and (
        called_safe <= safe_letters and bool(called_safe) == bool(safe_letters)
    )


@pytest.mark.slow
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
            assert says_all_that_it_must(case, reason), (reason, fragment, players, words, known)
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
            "Every letter loses, whatever the others do, so a bluff is the only chance."
            " To play on without one, add T, and say STUTTER if you are challenged.",
        ),
        (
            "bitch bitcoin",
            None,
            "bit",
            "C is safe: the next player must finish a word such as BITCOIN.",
        ),
        (
            "juve juvie juvenile",
            "juvenile",
            "juv",
            "Every known word loses from here. I is safe: the next player must finish JUVIE.",
        ),
        (
            "ceas cease",
            "cease",
            "cea",
            "Every letter that leads to a word finishes one: S makes CEAS, a rarer word on the way"
            " to CEASE. A bluff is the only chance.",
        ),
        (
            "daint dainty",
            "dainty",
            "dai",
            "N is safe: the next player must finish DAINT. Aim at DAINTY, which begins with DAINT.",
        ),
        (
            "ship shiva",
            "ship",
            "",
            "S is safe among known words: the next player must finish SHIP."
            " A player who knows the rarer SHIVA could beat you.",
        ),
    ],
)
def test_wording(words, known, fragment, reason):
    tree = WordTree(Lexicon(words.split()), known=known and Lexicon([known]))
    assert tree.analyze(fragment).reason == reason


def test_the_most_familiar_endings_are_named():
    tree = WordTree(Lexicon(["scow", "slub", "snog", "spiv", "stop", "shit"]))
    assert "finish a word such as STOP, " in tree.analyze("").reason
