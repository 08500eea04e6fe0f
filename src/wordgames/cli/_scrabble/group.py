"""``wordgames scrabble``: the group that gathers the commands of this folder."""

import typer

from wordgames.cli._scrabble import analyze, bots, commands, play

app = typer.Typer(
    name="scrabble", help="Scrabble: moves, games, records and analysis.", no_args_is_help=True
)
for module in commands, play, analyze, bots:
    app.add_typer(module.app)
