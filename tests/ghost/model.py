"""Ghost's numbers, straight from their definitions, in exact fractions."""

import math
from fractions import Fraction
from functools import cache


def mean(values):
    return Fraction(sum(values), len(values))


class Model:
    """Each method judges a fragment that seat *mover* has just made."""

    def __init__(self, words, min_length, players):
        self.words = {word for word in words if len(word) >= min_length}
        self.seats = range(players)
        self.expert = cache(self.expert)

    def longer(self, fragment):
        size = len(fragment) + 1
        return sorted({w[:size] for w in self.words if w.startswith(fragment) and len(w) >= size})

    def after(self, seat):
        return (seat + 1) % len(self.seats)

    def losses(self, fragment, mover):
        if fragment in self.words:
            return tuple(int(seat == mover) for seat in self.seats)
        below = [self.losses(longer, self.after(mover)) for longer in self.longer(fragment)]
        return tuple(map(sum, zip(*below, strict=True)))

    def forces_in(self, fragment, mover):
        if fragment in self.words:
            return math.inf if mover == 0 else 0
        below = [self.forces_in(longer, self.after(mover)) for longer in self.longer(fragment)]
        return 1 + (min(below) if self.after(mover) == 0 else max(below))

    def is_safe(self, fragment):
        return self.forces_in(fragment, 0) < math.inf

    def expert(self, fragment, mover):
        if fragment in self.words:
            return self.losses(fragment, mover)
        chooser = self.after(mover)
        below = [self.expert(longer, chooser) for longer in self.longer(fragment)]
        least = min(risks[chooser] for risks in below)
        return [mean([r[seat] for r in below if r[chooser] == least]) for seat in self.seats]

    def casual(self, fragment, mover):
        if fragment in self.words:
            return int(mover == 0)
        chooser, options = self.after(mover), self.longer(fragment)
        if chooser == 0:
            return min(self.casual(longer, 0) for longer in options)
        careful = [longer for longer in options if longer not in self.words]
        return mean([self.casual(longer, chooser) for longer in careful or options])

    def ranked(self, fragment):
        def rank(longer):
            risks = self.expert(longer, 0)[0], self.casual(longer, 0)
            return *risks, longer in self.words, self.forces_in(longer, 0), longer

        return sorted(self.longer(fragment), key=rank)


class KnownModel:
    """The advice for players who know only some words, with its three corrections."""

    def __init__(self, words, known, min_length, players):
        goals = set(words) & set(known)
        on_the_way = {word for word in words if any(goal.startswith(word) for goal in goals)}
        self.whole = Model(words, min_length, players)
        self.familiar = Model(on_the_way, min_length, players)

    def at(self, fragment):
        """The model whose figures the options have."""
        known, rare = self.familiar.ranked(fragment), self.whole.ranked(fragment)
        if not known:
            return self.whole
        if any(self.familiar.casual(longer, 0) < 1 for longer in known):
            return self.familiar
        has_a_chance = any(self.whole.casual(longer, 0) < 1 for longer in rare)
        lasts_longer = set(known) <= self.whole.words and not set(rare) <= self.whole.words
        return self.whole if has_a_chance or lasts_longer else self.familiar

    def ranked(self, fragment):
        model = self.at(fragment)
        options = model.ranked(fragment)
        safe_in_both = [x for x in options if model.is_safe(x) and self.whole.is_safe(x)]
        return safe_in_both + [x for x in options if x not in safe_in_both]
