"""Every search gives a naive model's answers, in both layouts of the trie."""

import pickle
import random
import re
import struct
import unicodedata
from collections import Counter

import pytest

from wordgames import Lexicon, errors, scrabble
from wordgames._core.support.errors import Damaged
from wordgames._core.words import Trie, frozen

HAN = [chr(0x4E00 + i) for i in range(20_000)]
# Most letters of a word come from these, so that words share beginnings and repeat letters.
COMMON = ["a", "b", "é", HAN[0], "\U00020000"]


def made_up_words(size, rng):
    """Return words, some of them repeated, that use exactly *size* letters."""
    letters = [*COMMON, *HAN[1:]][:size]

    def letter():
        return rng.choice(COMMON if rng.random() < 0.85 else letters)

    words = ["".join(letter() for _ in range(rng.randint(1, 5))) for _ in range(250)]
    words += [rng.choice(["", "a", "ab"]) + each + rng.choice(["", "b"]) for each in letters]
    rng.shuffle(words)
    return words


@pytest.fixture(scope="module", params=[5, 63, 64, 65, 900])
def sample(request):
    words = made_up_words(request.param, random.Random(request.param))
    lexicon = Lexicon(words)
    assert len(lexicon.alphabet) == request.param
    return lexicon, sorted(set(words))


def some_letters(rng, lexicon, most):
    pool = [*COMMON, *COMMON, "x", HAN[-1], *rng.sample(lexicon.alphabet, 3)]
    return "".join(rng.choices(pool, k=rng.randint(0, most)))


def test_words_are_listed_and_indexed_in_order(sample):
    lexicon, words = sample
    assert list(lexicon) == lexicon[:] == words
    assert [lexicon.index(word.upper()) for word in words] == list(range(len(words)))
    assert lexicon.alphabet == "".join(sorted(set("".join(words))))
    assert lexicon.to_bytes() == Lexicon(words).to_bytes()
    assert list(Lexicon.from_bytes(lexicon.to_bytes())) == words
    assert pickle.loads(pickle.dumps(lexicon)) == lexicon


def test_lookups_and_prefixes(sample):
    lexicon, words = sample
    rng = random.Random(1)
    for text in {"", "a", "ab", *(some_letters(rng, lexicon, 3) for _ in range(60))}:
        below = [word for word in words if word.startswith(text)]
        assert (text.upper() in lexicon) == (text in words)
        assert lexicon.has_prefix(text.upper()) == (lexicon.cursor(text) is not None) == bool(below)
        assert (list(lexicon.words(text)), lexicon.count_prefix(text)) == (below, len(below))
        short = [word for word in below if 2 <= len(word) <= 3]
        assert list(lexicon.words(text, min_length=2, max_length=3)) == short
        following = sorted({word[len(text)] for word in below if word != text})
        assert lexicon.next_letters(text) == "".join(following)
        front = "".join(word[0] for word in words if word[1:] == text)
        back = "".join(word[-1] for word in words if word[:-1] == text)
        assert lexicon.hooks(text.upper()) == (front, back)


def test_cursors_reach_every_word(sample):
    lexicon, words = sample

    def words_from(cursor):
        children = cursor.children()
        assert children == [cursor.step(letter) for letter in cursor.letters]
        assert cursor.step("x") is cursor.step(HAN[-1]) is None
        if cursor.is_word:
            yield cursor.fragment
        for child in children:
            yield from words_from(child)

    assert list(words_from(lexicon.root)) == words


def test_set_operations_cross_between_the_layouts(sample):
    lexicon, words = sample
    for size in 5, 100:
        others = made_up_words(size, random.Random(2))
        other, ours, theirs = Lexicon(others), set(words), set(others)
        assert list(lexicon | other) == sorted(ours | theirs)
        assert list(lexicon & other) == sorted(ours & theirs)
        assert list(lexicon - other) == sorted(ours - theirs)
        assert list(lexicon ^ other) == sorted(ours ^ theirs)


def test_anagrams(sample):
    lexicon, words = sample
    rng = random.Random(3)
    for _ in range(40):
        rack = some_letters(rng, lexicon, 6) + "?" * rng.choice([0, 0, 1, 2])
        fitting = [
            word
            for word in words
            if sum(max(0, word.count(x) - rack.count(x)) for x in set(word)) <= rack.count("?")
        ]
        limit = rng.randint(0, 5)
        assert lexicon.anagrams(rack.upper(), partial=True) == fitting
        assert lexicon.anagrams(rack, partial=True, limit=limit) == fitting[:limit]
        assert lexicon.anagrams(rack) == [word for word in fitting if len(word) == len(rack)]


def test_patterns(sample):
    lexicon, words = sample
    rng = random.Random(4)
    parts = [*COMMON, *"???***", "x", "[ab]", "[^a]", "[^bé]", "[a-c]", "[^b-z]", "[éx]"]
    parts += [f"[{HAN[3]}-{HAN[70]}]", f"[^a{HAN[0]}-{HAN[200]}]", lexicon.alphabet[-2]]
    for _ in range(200):
        pattern = "".join(rng.choices(parts, k=rng.randint(1, 4)))
        include, exclude = some_letters(rng, lexicon, 2), some_letters(rng, lexicon, 2)
        only = rng.choice([None, None, some_letters(rng, lexicon, 12)])
        shortest, longest = rng.randint(0, 2), rng.randint(3, 6)
        model = re.compile(pattern.replace("?", ".").replace("*", ".*"))
        fitting = list(filter(model.fullmatch, words))
        assert lexicon.match(pattern.upper()) == fitting
        fitting = [
            word
            for word in fitting
            if all(word.count(letter) >= include.count(letter) for letter in include)
            and all(word.count(letter) == include.count(letter) for letter in exclude)
            and (only is None or set(word) <= set(only))
            and shortest <= len(word) <= longest
        ]
        options = {"include": include, "exclude": exclude, "only": only}
        options |= {"min_length": shortest, "max_length": longest}
        limit = rng.randint(0, 5)
        assert lexicon.match(pattern, **options) == fitting
        assert lexicon.match(pattern, **options, limit=limit) == fitting[:limit]
        assert lexicon.count_matches(pattern, **options) == len(fitting)


@pytest.mark.parametrize("size", [63, 64, 300])
def test_weights_survive_the_change_of_layout(size):
    rng = random.Random(5)
    weights = {word: rng.randint(0, 400) / 4 for word in made_up_words(size, rng)}
    weights |= {"A": 2.5, "a": 1}
    totals = Counter()
    for word, weight in weights.items():
        totals[word.lower()] += weight
    lexicon = Lexicon.from_bytes(Lexicon(weights).to_bytes())
    assert {word: lexicon.weight(word) for word in lexicon} == totals


def test_more_letters_than_fit_in_16_bits():
    points = [*range(0x4E00, 0x9FFC), *range(0xAC00, 0xD7A4), *range(0x20000, 0x2A6DD)]
    words = ["a" + chr(point) for point in points]
    lexicon = Lexicon(reversed(words))
    assert len(lexicon.alphabet) > 2**16
    assert list(lexicon) == words
    last = words[-1]
    assert (lexicon[-1], lexicon.index(last)) == (last, len(words) - 1)
    assert lexicon.match("?" + last[1]) == lexicon.anagrams(last[::-1]) == [last]
    assert lexicon.cursor(last).fragment == last
    assert lexicon.next_letters("a") == lexicon.alphabet[1:]


def test_letters_that_join_are_composed_in_every_word():
    """Each jamo is first seen alone, which does not show that it stands alone in any word."""
    apart = unicodedata.normalize("NFD", "한")
    assert list(Lexicon([*apart, apart])) == [*apart, "한"]


def test_a_word_of_familiar_marks_is_stored_as_it_would_be_alone(write):
    letters, marks = "aiqকก", "\u0301\u0307\u0323\u09bc\u09be\u09c7\u09cd\u0e38\u0e48"
    familiar, rng = [*letters, *("q" + mark for mark in marks)], random.Random(6)
    words = familiar + [
        rng.choice(letters) + "".join(rng.choices(letters + marks, k=3)) for _ in range(500)
    ]
    expected = sorted({Lexicon([word])[0] for word in words})
    assert list(Lexicon(words)) == list(Lexicon.from_file(write("\n".join(words)))) == expected
    lexicon = Lexicon(word for word in expected[::2] if "\u0307" not in word)
    stored = set(lexicon)
    for word in words:
        for text in word, word.upper(), unicodedata.normalize("NFD", word):
            assert (text in lexicon) == (Lexicon([word])[0] in stored)
    for mark in marks:
        with pytest.raises(errors.WordError):
            Lexicon([*familiar, mark + "a"])


def test_the_letters_of_a_collection_do_not_join():
    e, aa, o = "\u09c7", "\u09be", "\u09cb"  # In Bengali text, the first two make the third.
    apart, joined = f"ক{e}ল{aa}", f"ক{o}ল"
    words, rack = Lexicon([apart, joined]), ["ক", e, aa, "ল"]
    assert (words.anagrams(rack), words.anagrams("".join(rack))) == ([apart], [joined])
    assert words.match("*", include=[e, aa]) == words.match("*", only=iter(rack)) == [apart]
    assert words.match("*", exclude=(e, aa)) == words.match("*", include=e + aa) == [joined]
    with pytest.raises(TypeError, match="an item of exclude"):
        words.match("*", exclude=[1])


def test_scrabble_plays_the_words_that_its_tiles_can_spell(tmp_path):
    rules = scrabble.Rules.named("spanish")
    spelled = ["chal", "calle", "ella", "hace", "leche", "año"]
    wide = Lexicon([*spelled, *HAN[:300], *("cha" + letter for letter in HAN[:300])])
    wide.save(tmp_path / "wide.wgl", index_for=rules)

    def moves(lexicon):
        board = scrabble.Board(rules, lexicon=lexicon)
        return sorted(map(str, board.legal_moves("[CH][LL]AEL??")))

    expected = moves(Lexicon(spelled))
    assert len(expected) > 100
    for lexicon in wide, Lexicon.from_file(tmp_path / "wide.wgl"):
        with pytest.warns(UserWarning, match="cannot spell 600"):
            assert moves(lexicon) == expected


def test_a_wide_trie_with_any_cell_changed_is_refused_or_still_sound():
    words = ["ab", "abc", "b", "bc", *("c" + letter for letter in HAN[:61])]
    letters, cells, _ = frozen(Lexicon(words))
    refused = 0
    for at in range(0, len(cells), 4):
        for value in 0, 1, 2, 63, 64, 65, len(cells) // 4, 2**30, 2**31, 2**31 + 1, 2**32 - 1:
            changed = cells[:at] + struct.pack("<I", value) + cells[at + 4 :]
            try:
                lexicon = Lexicon._of(letters, changed, b"")
            except Damaged:
                refused += 1
                continue
            listed = list(lexicon)
            assert listed == sorted(set(listed)) == lexicon[:] == lexicon.match("*")
            assert all(word in lexicon for word in listed)
    assert refused > len(cells) // 4 * 8
    for missing in range(1, 8):  # The root has eight cells.
        with pytest.raises(Damaged):
            Trie(letters, cells[: -4 * missing])


def test_the_version_of_a_saved_lexicon_fits_its_layout():
    for size, version, wrong in (63, 1, 2), (64, 2, 1):
        data = Lexicon(HAN[:size]).to_bytes()
        assert data[8] == version
        with pytest.raises(errors.FormatError, match="damaged"):
            Lexicon.from_bytes(data[:8] + bytes([wrong]) + data[9:])


def test_a_file_keeps_its_words_with_rare_letters(write):
    words = sorted(
        {*(a + b + c for a in "abcdefg" for b in "hijklmn" for c in "opqrstu"), *HAN[:70]}
    )
    lexicon = Lexicon.from_file(write("\n".join(words)))
    assert (list(lexicon), lexicon.skipped, lexicon.notices) == (words, (), ())
