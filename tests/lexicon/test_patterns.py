import pytest

from wordgames import Lexicon, errors


def test_many_stars_and_classes_take_no_time():
    words = Lexicon(["a" * 255, "a" * 254 + "b"])
    assert words.match("*[ab]" * 200 + "*", include="b") == ["a" * 254 + "b"]
    assert words.match("[ab]" * 256) == []


@pytest.mark.parametrize("pattern", [".r..e", "cr[a", "cra]ne", "[]", "[^]", "[z-a]*", "[a?]*"])
def test_what_is_not_understood(pattern, run):
    assert Lexicon(["crane"]).match(pattern, strict=False) == []
    with pytest.raises(errors.ArgumentError, match="cannot read the pattern"):
        Lexicon(["crane"]).match(pattern)
    result = run("words", "match", pattern)
    assert (result.status, result.out) == (1, "")
    assert "cannot read the pattern" in result.err


@pytest.mark.parametrize("option", ["include", "exclude", "only"])
def test_a_match_takes_only_letters_in_its_sets(option):
    words = Lexicon(["at", "été", "on"])
    assert words.match("*", strict=True, **{option: "ÉT"}) == words.match("*", **{option: "ét"})
    with pytest.raises(errors.ArgumentError, match=f"{option} takes letters alone"):
        words.match("*", **{option: "a,t"})
