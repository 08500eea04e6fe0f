"""Describe a game of self-play as a JSON object, which is one line of a ``--jsonl`` file.

The text is made straight from the core's log, which is much quicker than making a record's events.
"""

from functools import lru_cache

from wordgames._core.scrabble import BLANK, BLANK_FLAG, score_sheet_of
from wordgames._core.support.scrabble_records import PlayedGame
from wordgames.scrabble._arena.pairing import Pairing
from wordgames.scrabble._pieces.ending import rack_scores
from wordgames.scrabble._pieces.move import ACROSS, DOWN, Square, write_coordinate, write_tile
from wordgames.scrabble._pieces.tiles import codec_of


def game_json(pairing: Pairing, number: int, game: PlayedGame) -> dict[str, object]:
    """Return a game's names, scores, home square and turns. docs/bots.md gives the keys."""
    rules, record = pairing.rules, pairing.record_of(number, game)
    codec, tile_texts = codec_of(rules.tiles), _tile_texts(rules.tiles.letters)

    def written(codes: bytes) -> str:
        """Return the tiles of a word or a rack as text. A rack's blanks are written first."""
        return "?" * codes.count(BLANK) + codes.decode("latin-1").translate(tile_texts)

    turns = []
    for index, line in enumerate(score_sheet_of(game.log)):
        if line.word:
            text = f"{_coordinate(line.row, line.column, line.is_down)} {written(line.word)}"
        else:
            text = f"exchange {written(line.exchanged)}" if line.exchanged else "pass"
        turns.append(
            {"seat": index % 2, "rack": written(line.rack), "turn": text, "points": line.points}
        )
    # The last entries are the points that are won or lost for the tiles left on the racks.
    for score in rack_scores(rules, [codec.decode(rack) for rack in game.racks]):
        text = f"{score.kind.replace('-', ' ')} {codec.write_rack(score.tiles)}"
        rack = written(game.racks[score.seat])
        turns.append({"seat": score.seat, "rack": rack, "turn": text, "points": score.points})
    return {"names": record.names, "scores": game.scores, "home": str(record.home), "turns": turns}


@lru_cache(maxsize=8)
def _tile_texts(letters: tuple[str, ...]) -> dict[int, str]:
    """Return a table for `str.translate`, from each of the core's tile codes to its text.

    A blank that is still on a rack becomes no text, because the caller writes those first.
    """
    plain = {code: write_tile(letter) for code, letter in enumerate(letters)}
    blanks = {code + BLANK_FLAG: write_tile(letter, True) for code, letter in enumerate(letters)}
    return plain | blanks | {BLANK: ""}


@lru_cache(maxsize=1000)
def _coordinate(row: int, column: int, is_down: bool) -> str:
    """Return where a play starts, such as "8H" for across or "H8" for down."""
    return write_coordinate(Square(row, column), DOWN if is_down else ACROSS)
