"""Ghost's numbers, straight from their definitions, in exact fractions."""

from fractions import Fraction
from functools import cache

VARIANTS = "ghost", "superghost", "superduperghost"


def mean(values):
    return Fraction(sum(values), len(values))


def fits(fragment, word, variant):
    return word.startswith(fragment) if variant == "ghost" else fragment in word


def as_turn(fragment, longer):
    return longer[-1] if longer[:-1] == fragment else longer


class Model:
    """Each method judges a fragment that seat *mover* has just made."""

    def __init__(self, words, min_length, players, variant="ghost"):
        self.words = {word for word in words if len(word) >= min_length}
        self.letters = sorted(set("".join(self.words)))
        self.seats = range(players)
        self.variant = variant
        for name in "turns", "endings", "outcome", "expert", "casual", "ranked":
            setattr(self, name, cache(getattr(self, name)))

    def words_for(self, fragment):
        return {word for word in self.words if fits(fragment, word, self.variant)}

    def turns(self, fragment):
        """The letter added to make each longer fragment, in the order that breaks a last tie."""
        reverse = fragment[::-1]
        ways = [(fragment, ""), ("", fragment), (reverse, ""), ("", reverse)]
        found = {}
        for before, after in ways[: 2 ** VARIANTS.index(self.variant)]:
            for letter in self.letters:
                if self.words_for(longer := before + letter + after):
                    found.setdefault(longer, letter)
        return found

    def longer(self, fragment):
        return sorted(self.turns(fragment))

    def after(self, seat):
        return (seat + 1) % len(self.seats)

    def endings(self, fragment, mover):
        if fragment in self.words:
            return {(fragment, mover)}
        return set().union(*(self.endings(x, self.after(mover)) for x in self.longer(fragment)))

    def losses(self, fragment, mover):
        losers = [seat for _, seat in self.endings(fragment, mover)]
        return tuple(map(losers.count, self.seats))

    def outcome(self, fragment, mover):
        """Whether seat 0 loses to a team, and after how many letters: negative if it does."""
        if fragment in self.words:
            return mover == 0, 0
        below = [self.outcome(longer, self.after(mover)) for longer in self.longer(fragment)]
        loses, letters = min(below) if self.after(mover) == 0 else max(below)
        return loses, letters - 1 if loses else letters + 1

    def is_safe(self, fragment):
        return not self.outcome(fragment, 0)[0]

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
            return self.expert(longer, 0)[0], self.casual(longer, 0), self.outcome(longer, 0)

        return sorted(self.turns(fragment), key=rank)

    def check(self, fragment, option):
        """Compare every field of an option with its definition."""
        longer = option.fragment
        assert option.letter == self.turns(fragment)[longer]
        assert option.completes_word == (longer in self.words)
        assert option.losses_by_seat == self.losses(longer, 0)
        assert option.safe == self.is_safe(longer)
        assert option.letters_left == abs(self.outcome(longer, 0)[1])
        assert abs(option.expert_risk - self.expert(longer, 0)[0]) < 1e-12
        assert abs(option.casual_risk - self.casual(longer, 0)) < 1e-12


class KnownModel:
    """The advice for players who know only some words, with its three corrections."""

    def __init__(self, words, known, min_length, players, variant="ghost"):
        goals = set(words) & set(known)
        on_the_way = {word for word in words if any(fits(word, goal, variant) for goal in goals)}
        self.whole = Model(words, min_length, players, variant)
        self.familiar = Model(on_the_way, min_length, players, variant)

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
