from wordgames._core.words.trie import Trie

MAX_DISTANCE: int

def near(trie: Trie, word: str, distance: int) -> list[tuple[str, int]]: ...
