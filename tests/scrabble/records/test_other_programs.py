"""Records that Macondo and MAGPIE can read, and the encodings and cuts of GCG files."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgames import errors
from wordgames.scrabble import STANDARD, Game, parse_gcg, read_gcg

PLAYERS = "#player1 a Ann\n#player2 b Bo\n"
CAT = ">a: ACT 8G CAT +10 10\n"


@pytest.mark.parametrize(
    ("events", "written"),
    [
        (">b: - +0 0\n>a: Q - +0 10\n>b: SXY 8G ...S +6 6", ">b: SXY - +0 0"),
        (">b: - +0 0\n>a: Q - +0 10\n>b: 8G ...S +6 6", ">b: S - +0 0"),
        (">b: - +0 0\n>a: S 8G ...S +6 16\n>a: (Q) +20 36", ">b: Q - +0 0"),
        (">b: - +0 0", ">b: E - +0 0"),
        (">b: -QV +0 0", ">b: QV -QV +0 0"),
        (">b: -3 +0 0", ">b: EEE -3 +0 0"),
        (">b: (VQ) -14 -14", ">b: QV (QV) -14 -14"),
    ],
)
def test_an_event_with_no_rack_is_written_with_one_that_we_ignore(events, written):
    record = parse_gcg(PLAYERS + CAT + events)
    text = record.to_gcg()
    assert written in text.splitlines()
    assert not re.search(r"(?m)^>\S+:\s+-", text)
    again = parse_gcg(text)
    assert (again, again.events[1].rack, again.problems) == (record, "", ())


def test_exchanged_tiles_are_read_as_a_rack():
    record = parse_gcg("#tile-distribution catalan\n>a: AL·LNY -nyL·L +0 0")
    assert record.events[0].tiles == "[L·L][NY]"


@given(st.lists(st.text("a #>-:\n", max_size=12), max_size=3), st.sampled_from(["", CAT]))
def test_notes_before_the_first_turn_are_written_as_descriptions(notes, events):
    notes = ["\n".join(line.rstrip() for line in note.strip().split("\n")) for note in notes]
    record = parse_gcg(f"{PLAYERS}#description A final\n{events}")
    record = replace(record, notes=tuple(filter(None, notes)))
    text = record.to_gcg()
    opening = text.removesuffix(events).splitlines()
    assert all(line.startswith(("#character-", "#player", "#description ")) for line in opening)
    assert parse_gcg(text) == record


def test_a_resignation_before_the_first_turn_is_no_note():
    game = Game(STANDARD, ["a", "b"], seed=1)
    game.resign("a")
    text = game.record().to_gcg()
    assert "#note" not in text
    assert parse_gcg(text) == game.record()


@pytest.mark.parametrize(
    ("head", "message"),
    [
        ("#character-encoding UTF-8\n", "line 2: this is not valid utf-8"),
        ("#character-encoding klingon\n", "'klingon' is not a known text encoding"),
    ],
)
def test_a_record_that_is_not_in_its_declared_encoding(head, message, write):
    with pytest.raises(errors.FormatError, match=message):
        read_gcg(write(f"{head}#player1 a Zoë\n{CAT}".encode("cp1252")))


def test_the_default_encoding_may_be_declared_with_a_space(write):
    data = f"#character-encoding ISO 8859-1\n#player1 a Zoë\n{CAT}".encode("latin-1")
    assert read_gcg(write(data)).names[0] == "Zoë"


@pytest.mark.parametrize("line", [">b: AEINRST 8G ...S +6 6", ">a: EST 8G ...S +6 16"])
def test_our_record_that_is_cut_inside_an_event_is_refused(line):
    start = parse_gcg(PLAYERS + CAT).to_gcg()
    for size in range(1, len(line)):
        with pytest.raises(errors.FormatError):
            parse_gcg(start + line[:size])
    assert parse_gcg(start + line) == parse_gcg(f"{start}{line}\n")


def test_our_record_that_is_cut_inside_the_last_rack_is_refused():
    start = parse_gcg(PLAYERS + CAT).to_gcg()
    with pytest.raises(errors.FormatError, match="cut short"):
        parse_gcg(f"{start}#rack2 AEIN")
    assert parse_gcg(f"{start}#rack2 AEINRST").rack == "AEINRST"
    assert parse_gcg(f"{start}#rack2 AEIN\n").rack == "AEIN"
