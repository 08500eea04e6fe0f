"""Every search ignores the space around its query, and a malformed pattern or rack is refused."""

import pytest

from wordgames import Lexicon, errors, ghost

WORDS = Lexicon(["act", "cat", "cats", "cot", "cut", "dormitory", "scat"])
TREE = ghost.WordTree(WORDS)
SEARCHES = {
    "match": WORDS.match,
    "include": lambda text: WORDS.match("*", include=text),
    "exclude": lambda text: WORDS.match("*", exclude=text),
    "only": lambda text: WORDS.match("*", only=text),
    "anagrams": WORDS.anagrams,
    "partial anagrams": lambda text: WORDS.anagrams(text, partial=True),
    "words": lambda text: list(WORDS.words(text)),
    "count_prefix": WORDS.count_prefix,
    "next_letters": WORDS.next_letters,
    "cursor": lambda text: WORDS.cursor(text).fragment,
    "hooks": WORDS.hooks,
    "recommend": TREE.recommend,
    "analyze": TREE.analyze,
    "node": TREE.node,
    "render": TREE.render,
    "solve": lambda text: ghost.solve(WORDS, text),
}


@pytest.mark.parametrize("text", [" cat", "CAT\n", "\u00a0cat\t"])
@pytest.mark.parametrize("search", [*SEARCHES.values(), WORDS.near], ids=[*SEARCHES, "near"])
def test_space_around_a_query_is_ignored(search, text):
    assert search(text) == search("cat")


@pytest.mark.parametrize("text", ["c.t", "c[at", "dirty room", "a-p", "cat1", "c_t", "c,a,t"])
@pytest.mark.parametrize("name", ["match", "include", "exclude", "only", "anagrams"])
def test_a_query_with_a_mistake_is_refused(name, text):
    with pytest.raises(errors.ArgumentError):
        SEARCHES[name](text)


@pytest.mark.parametrize(
    "command",
    [
        ("words", "match", "c.t"),
        ("words", "match", "c?t", "--exclude", "a-p"),
        ("words", "anagram", "dirty room"),
        ("words", "anagram", "c[at"),
        ("words", "anagram", "c[at", "--rules", "standard"),
    ],
)
def test_a_command_refuses_a_query_with_a_mistake(command, run):
    result = run(*command)
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)


def test_any_text_has_a_plain_answer_as_a_prefix_or_a_fragment():
    assert (list(WORDS.words("c4")), WORDS.cursor("c4"), WORDS.hooks("c4")) == ([], None, ("", ""))
    with pytest.warns(UserWarning, match="not a letter"):
        assert TREE.recommend("c4") == "@"


def test_a_capital_i_is_refused_where_it_may_be_two_letters():
    words = Lexicon(["kır", "kir", "İKİ"])
    assert (words.match("KİR"), words.anagrams("rık")) == (["kir"], ["kır"])
    with pytest.raises(errors.ArgumentError, match="lower case"):
        words.match("KIR")
    with pytest.raises(errors.WordError, match="lower case"):
        Lexicon(["IŞIK"])
