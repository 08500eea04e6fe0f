from wordgames._core.play.leaves import LeaveTable
from wordgames._core.play.match import Seat, _Choice

def run(
    seat: Seat,
    leaves: LeaveTable,
    known: bytes,
    most: int,
    plies: int,
    seed: int,
    rollouts: int,
    seconds: float,
) -> list[tuple[_Choice, float, float, int, bool]]: ...
