from typing import final

PLAY_LIMIT: int

@final
class Generator: ...
