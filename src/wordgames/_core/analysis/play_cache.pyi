from typing import final

@final
class LineCache: ...
