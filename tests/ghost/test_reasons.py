"""Every sentence of a reason is checked against the naive model."""

import random
import re
from collections import Counter
from functools import cache

import pytest

from tests.ghost.model import VARIANTS, KnownModel, fits
from wordgames import Lexicon
from wordgames.ghost import WordTree

CHECKS = {}
# A turn, as in "L" or "G at the front (GHO)". The patterns below write it as <turn>.
TURN = r"(\w(?: at the (?:end|front)(?: after reversing)? \(\w+\))?)"


def sentence(pattern):
    compiled = re.compile(pattern.replace("<turn>", TURN), re.IGNORECASE)
    return lambda check: CHECKS.setdefault(compiled, check)


class Case:
    def __init__(self, words, known, min_length, players, variant, fragment):
        self.models = KnownModel(words, known, min_length, players, variant)
        self.variant = variant
        self.endings = cache(self.endings)
        self.whole, self.model = self.models.whole, self.models.at(fragment)
        self.known, self.players, self.fragment = known, players, fragment
        self.options = self.models.ranked(fragment)
        self.best = self.options[0] if self.options else None

    def made_by(self, turn):
        """The fragment that a turn makes, going by its words. It must be the one in brackets."""
        base = self.fragment[::-1] if "reversing" in turn else self.fragment
        made = turn[0] + base if "front" in turn else base + turn[0]
        assert turn.endswith(f"({made})") == (self.variant != "ghost" and bool(self.fragment))
        return made

    def fits(self, fragment, word):
        return fits(fragment, word, self.variant)

    def endings(self, model, fragment, mover=0):
        """Each word that can end the round while seat 0 follows the advice, and its seat."""
        if fragment in model.words:
            return {fragment: mover}
        seat = model.after(mover)
        advisor = self.models if self.models.at(fragment) is model else model
        options = model.longer(fragment) if seat else advisor.ranked(fragment)[:1]
        return {w: s for longer in options for w, s in self.endings(model, longer, seat).items()}

    def is_goal(self, word):
        """Whether the advice can lead to a word that another player finishes, if there is one."""
        return self.endings(self.model, self.best)[word] != 0 or self.players == 1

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


@sentence(
    r"No (?:longer word|word of \d or more letters)"
    r" (?:begins with \w+|contains \w+|is in the list)\."
)
def dead_end(case):
    return not case.whole.longer(case.fragment)


@sentence(
    r"No word of \d or more letters contains \w+, so a challenge wins\. You could also play on\."
)
def only_the_reverse_fits(case):
    return case.options and not case.whole.words_for(case.fragment)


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
    r" ([\w ]+?) makes (\w+)(?:, a rarer word on the way to (\w+))?\."
)
def finishes(case, turn, word, goal):
    is_rare_beginning = word in case.models.familiar.words - case.known
    return (
        word == case.best == case.made_by(f"{turn} ({word})" if " " in turn else turn)
        and set(case.whole.longer(case.fragment)) <= case.whole.words
        and (goal in case.known and case.fits(word, goal) if is_rare_beginning else goal is None)
    )


@sentence(r"(?:so )?A bluff is the only chance\.")
def bluff(case):
    risks = {case.whole.casual(option, 0) for option in case.whole.longer(case.fragment)}
    return risks == {1} and case.players > 1


@sentence(r"<turn> is safe( among known words)?: (the next|another) player must finish ([^.]+)\.")
def safe(case, turn, among_known, who, words):
    judge = case.model if among_known else case.whole
    endings, all_endings = case.endings(case.model, case.best), case.endings(judge, case.best)
    return (
        case.made_by(turn) == case.best
        and judge.is_safe(case.best)
        and case.whole.is_safe(case.best) == (not among_known)
        and (who == "another" or set(all_endings.values()) == {1})
        and case.are_named(words, endings, all_endings)
    )


@sentence(r"A player who knows the rarer (\w+) could beat you\.")
def rarer(case, word):
    return word not in case.known and (word, 0) in case.whole.endings(case.best, 0)


@sentence(r"If you know (?:the rarer|rarer words such as) (\w+), <turn> is safe\.")
def safe_with_rarer_words(case, word, turn):
    played = case.made_by(turn)
    return (
        case.whole.is_safe(played) and word in case.endings(case.whole, played).keys() - case.known
    )


@sentence(r"Alone you must finish a word, and <turn> puts that off\.")
def alone(case, turn):
    return case.players == 1 and case.made_by(turn) == case.best not in case.whole.words


@sentence(r"Every letter loses(, whatever the others do| unless another player [\w ]+ mistake),")
def lost(case, condition):
    options = case.whole.longer(case.fragment)
    others_can_lose = any(sum(case.whole.losses(option, 0)[1:]) for option in options)
    return others_can_lose == ("unless" in condition)


@sentence(r"To play on without one, add <turn>, and say (\w+) if you are challenged\.")
def answer(case, turn, word):
    fitting = case.whole.words_for(case.best)
    return (
        case.made_by(turn) == case.best
        and case.best not in case.whole.words
        and word in (fitting & case.known or fitting)
    )


@sentence(
    r"No letter can beat an expert\. <turn> is your best try:"
    r" your chance of losing is (\S+)% against casual players\."
)
def trap(case, turn, casual):
    assert case.made_by(turn) == case.best
    risk = min(case.model.casual(option, 0) for option in case.options)
    is_lost = all(case.model.expert(option, 0)[0] == 1 for option in case.options)
    return is_lost and case.is_risk(casual, risk) and risk == case.model.casual(case.best, 0)


@sentence(
    r"No letter is safe if the others work together\. <turn> never loses to experts who each play"
    r" for themselves, and your chance of losing is (\S+)% against casual players\."
)
def holds(case, turn, casual):
    return (
        case.made_by(turn) == case.best
        and not any(map(case.model.is_safe, case.options))
        and case.model.expert(case.best, 0)[0] == 0
        and case.is_risk(casual, case.model.casual(case.best, 0))
    )


@sentence(
    r"No letter is safe\. <turn> is your best try:"
    r" your chance of losing is (\S+)% against experts and (\S+)% against casual players\."
)
def risky(case, turn, expert, casual):
    return (
        case.made_by(turn) == case.best
        and not any(map(case.model.is_safe, case.options))
        and case.is_risk(expert, case.model.expert(case.best, 0)[0])
        and case.is_risk(casual, case.model.casual(case.best, 0))
    )


@sentence(r"Aim at (\w+)\.")
def aim(case, word):
    is_familiar_enough = case.model is case.whole or word in case.known
    return case.is_goal(word) and is_familiar_enough


@sentence(r"Aim at (\w+), which (?:begins with|contains) (\w+)\.")
def aim_past_a_rarer_word(case, goal, word):
    return (
        case.is_goal(word)
        and word not in case.known
        and goal in case.known & case.whole.words
        and case.fits(word, goal)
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
    safe_turns = set(filter(case.whole.is_safe, in_lexicon))
    called_safe = set(map(case.made_by, re.findall(rf"\b{TURN} is safe[:.]", reason)))
    # The word may hold the fragment backwards, if a later turn can reverse it.
    forms = {case.best, case.best[::-1] if case.variant == "superduperghost" else case.best}
    return any(case.fits(form, word) for word in named & wanted for form in forms) and (
        called_safe <= safe_turns and bool(called_safe) == bool(safe_turns)
    )


@pytest.mark.slow
def test_every_kind_of_sentence_is_true():
    rng, seen = random.Random(1), Counter()
    for variant in ["ghost"] * 400 + [*VARIANTS[1:]] * 25:
        count = rng.randint(1, 40 if variant == "ghost" else 10)
        words = {"".join(rng.choices("abc", k=rng.randint(2, 7))) for _ in range(count)}
        known = (
            {word for word in sorted(words) if rng.random() < 0.6} if rng.random() < 0.5 else words
        )
        min_length, players = rng.randint(2, 5), rng.randint(1, 4)
        tree = WordTree(
            Lexicon(words), variant=variant, known=Lexicon(known), min_length=min_length
        )
        for fragment in "", "a", "bc", "cab":
            arguments = words, known, min_length, players, variant, fragment
            case = Case(*arguments)
            reason = rest = tree.analyze(fragment, players=players).reason.lower()
            assert says_all_that_it_must(case, reason), (reason, arguments)
            while rest:
                pattern = next(pattern for pattern in CHECKS if pattern.match(rest))
                found, check = pattern.match(rest), CHECKS[pattern]
                assert check(case, *found.groups()), (reason, arguments)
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
