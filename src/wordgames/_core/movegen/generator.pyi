from typing import final

@final
class Generator: ...
