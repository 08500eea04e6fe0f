from typing import final

@final
class Searcher: ...
