"""The games of self-play as JSON objects, straight from the core's logs."""

from functools import lru_cache

from wordgames._core.arena.logs import score_sheet_of
from wordgames._core.movegen.grid import BLANK_FLAG
from wordgames._core.movegen.wordmap import BLANK
from wordgames._core.support.records import PlayedGame
from wordgames.scrabble._arena.pairing import Pairing
from wordgames.scrabble._pieces.ending import rack_scores
from wordgames.scrabble._pieces.move import ACROSS, DOWN, Square, write_coordinate, write_tile


def game_json(pairing: Pairing, number: int, game: PlayedGame) -> dict[str, object]:
    rules, record = pairing.rules, pairing.record_of(number, game)
    tile_set, faces = rules.tiles, _faces(rules.tiles.letters)

    def written(codes: bytes) -> str:
        """A rack's codes are sorted with the blanks last, and are written with them first."""
        return "?" * codes.count(BLANK) + codes.decode("latin-1").translate(faces)

    turns = []
    for index, line in enumerate(score_sheet_of(game.log)):
        if line.word:
            text = f"{_coordinate(line.row, line.column, line.is_down)} {written(line.word)}"
        else:
            text = f"exchange {written(line.exchanged)}" if line.exchanged else "pass"
        turns.append(
            {"seat": index % 2, "rack": written(line.rack), "turn": text, "points": line.points}
        )
    for score in rack_scores(rules, [tile_set._decode(rack) for rack in game.racks]):
        text = f"{score.kind.replace('-', ' ')} {tile_set._write_rack(score.tiles)}"
        rack = written(game.racks[score.seat])
        turns.append({"seat": score.seat, "rack": rack, "turn": text, "points": score.points})
    return {"names": record.names, "scores": game.scores, "home": str(record.home), "turns": turns}


@lru_cache(maxsize=8)
def _faces(letters: tuple[str, ...]) -> dict[int, str]:
    faces = {code: write_tile(letter) for code, letter in enumerate(letters)}
    blanks = {code + BLANK_FLAG: write_tile(letter, True) for code, letter in enumerate(letters)}
    return faces | blanks | {BLANK: ""}


@lru_cache(maxsize=1000)
def _coordinate(row: int, column: int, is_down: bool) -> str:
    return write_coordinate(Square(row, column), DOWN if is_down else ACROSS)
