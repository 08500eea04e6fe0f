from wordgames._core.words.trie import Trie

def strategy_words(
    trie: Trie, fragment: str, *, min_length: int, mover_wins: bool
) -> list[str]: ...
