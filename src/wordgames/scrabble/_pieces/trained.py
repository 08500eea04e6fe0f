"""Say which of the package's leave values and win models suit some rules."""

from functools import lru_cache

from wordgames.scrabble._pieces.rules import BUILT_IN, Rules
from wordgames.scrabble._pieces.tiles import codec_of


@lru_cache(maxsize=32)
def nearest_trained(rules: Rules) -> Rules | None:
    """Return the built-in rules whose values suit these, or None if no values do.

    Values suit only the tiles that they were trained with. Most of a leave's worth is its chance
    of a bingo, so both rules must also have a bonus for one, or neither.
    """
    # Trying the rules of the same name first spares reading the others.
    for name in sorted(BUILT_IN, key=lambda name: name != rules.name):
        built_in = Rules.named(name)
        if _kinds(built_in) == _kinds(rules) and bool(built_in.bonus) == bool(rules.bonus):
            return built_in
    return None


def is_untrained(rules: Rules) -> bool:
    """Return whether no values were trained with this board, these tiles and these racks.

    How a game starts and ends makes little difference to them, and so is not compared.
    """
    nearest = nearest_trained(rules)
    if nearest is None:
        return True
    return any(getattr(nearest, x) != getattr(rules, x) for x in ("board", "rack_size", "bonus"))


def _kinds(rules: Rules) -> set[tuple[str, int, int]]:
    """Return each tile with its count and its points, whatever order the rules list them in."""
    codec = codec_of(rules.tiles)
    return {(tile, count, codec.points[tile]) for tile, count in codec.counts.items() if count}
