"""How often a casual player beats each of Ghost's bots, on the embedded list."""

import pytest

from tests.ghost.casual_player import casual_wins, openings
from wordgames import ghost

GAMES = 200
OPENINGS = 200


@pytest.mark.parametrize(
    ("variant", "players"),
    [
        *[("ghost", players) for players in (2, 3, 4, 6)],
        *[("superghost", players) for players in (2, 3)],
        *[("superduperghost", players) for players in (2, 3)],
    ],
)
def test_levels(benchmark, variant, players):
    benchmark.group = "the percentage of games that a casual player wins, and the bots' openings"
    options = {"variant": variant, "players": players}

    def shares():
        return [casual_wins(level, GAMES, **options) / GAMES for level in ghost.BOT_NAMES]

    easy, medium, perfect = measured = benchmark.pedantic(shares, rounds=1)
    # While a game exists, the perfect bot shares its advisor, and so keeps what it has worked out.
    game = ghost.Game(["a", "b"], variant=variant)
    for level, share in zip(ghost.BOT_NAMES, measured, strict=True):
        letters = openings(level, OPENINGS, variant=game.tree.variant, players=players)
        benchmark.extra_info[level] = f"{share:.1%}/{len(letters)}"
    # An even match gives each player an equal share of the games.
    assert 0.6 / players < easy < 1.5 / players
    assert easy > 1.3 * medium > 2 * perfect
