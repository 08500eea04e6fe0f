from typing import final

from wordgames._core.player import Player

@final
class Expert(Player): ...
