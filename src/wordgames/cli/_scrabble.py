"""``wordgames scrabble``: moves in a position."""

from typing import Annotated

import typer

from wordgames import _checks
from wordgames.cli import _options
from wordgames.cli._scrabble_input import as_cgp, position_text
from wordgames.cli._terminal import fail, print_json, print_table, say, warn
from wordgames.scrabble import Position

app = typer.Typer(help="Scrabble: moves, games, records and analysis.", no_args_is_help=True)

PositionRules = Annotated[
    str | None,
    typer.Option(metavar="NAME|FILE", help="The rules, if the input does not show them."),
]
Home = Annotated[
    str | None, typer.Option(metavar="SQUARE", help="The home square of an empty 12x12 board.")
]


@app.command(epilog="Example: wordgames scrabble moves board.txt 'AEINRS?' --top 5")
def moves(
    position: Annotated[
        str, typer.Argument(help="CGP text, or a file (- for input) of CGP or a grid with dots.")
    ],
    rack: Annotated[
        str | None,
        typer.Argument(help="The tiles, with ? for a blank; by default CGP's first rack."),
    ] = None,
    top: Annotated[int, typer.Option(metavar="N", help="How many plays to list.")] = 10,
    rules: PositionRules = None,
    home: Home = None,
    json: _options.Json = False,
    words: _options.Words = None,
    capitalized: _options.Capitalized = "auto",
    encoding: _options.Encoding = None,
) -> None:
    """List the plays that score most, with the words that each forms."""
    _checks.integer("--top", top, 0)
    cgp, marked_home = as_cgp(position_text(position))
    game = None if rules is None else _options.load_rules(rules)
    bare = Position.from_cgp(cgp, rules=game, home=home or marked_home)
    if not (rack := rack or bare.racks[0]):
        fail("the position has no rack for the player to move: give one after it")
    lexicon = _options.load_lexicon(words, capitalized, False, encoding, bare.board.rules)
    board = Position.from_cgp(cgp, rules=game, home=home or marked_home, lexicon=lexicon).board
    if unknown := board.invalid_words():
        warn(f"on the board but not in the lexicon: {', '.join(unknown)}")
    legal = board.legal_moves(rack)
    best = [(board.format_move(move), board.score(move)) for move, _ in legal.top(top)]
    if json:
        plays = [
            {
                "move": text,
                "points": score.total,
                "words": [{"text": word.text, "points": word.points} for word in score.words],
                "bonus": score.bonus,
            }
            for text, score in best
        ]
        print_json({"count": len(legal), "moves": plays})
        return
    say(f"{len(legal):,} legal move{'s' * (len(legal) != 1)}")
    if best:
        print_table(("Move", "Points", "Words"), [(text, s.total, s) for text, s in best], "<><")
