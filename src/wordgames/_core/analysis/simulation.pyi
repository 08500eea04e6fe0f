from wordgames._core.play.leaves import LeaveTable
from wordgames._core.play.match import Viewpoint
from wordgames._core.support.records import SimulatedTurn

def run(
    view: Viewpoint,
    *,
    leaves: LeaveTable,
    known: bytes,
    most: int,
    plies: int,
    seed: int,
    rollouts: int,
    seconds: float,
) -> list[SimulatedTurn]: ...
