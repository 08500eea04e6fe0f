from wordgames._core.words.trie import Trie

def anagrams(
    trie: Trie, letters: str, min_length: int, max_length: int, *, partial: bool
) -> list[str]: ...
def match(
    trie: Trie,
    places: list[int],
    stars: list[int],
    min_length: int,
    max_length: int,
    *,
    required: int,
) -> list[str]: ...
