from typing import final

from wordgames._core.play.player import Player

@final
class Expert(Player): ...
