from wordgames._core.play.match import Viewpoint
from wordgames._core.support.records import SolvedEndgame

def run(view: Viewpoint, *, table_bytes: int, seconds: float) -> SolvedEndgame: ...
