import csv
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgames import errors
from wordgames.scrabble import PASS, STANDARD, SUPER, TWELVE, Game, Rules, parse_gcg, read_gcg

PLAYERS = "#player1 a Ann A\n#player2 b Bo\n"
PLAY = re.compile(r"(>.* (?:\d+[A-O]|[A-O]\d+) +\S+ +\+)(\d+)")
CAT = ">a: ?CT 8G CaT +8 8\n"


def parse(text):
    record = parse_gcg(PLAYERS + text)
    again = parse_gcg(record.to_gcg())
    assert (again, hash(again)) == (record, hash(record))
    return record


def test_reference_records(reference):
    with reference("gcg/expected.tsv").open() as file:
        for name, first, second, problems in list(csv.reader(file, delimiter="\t"))[1:]:
            record = read_gcg(reference(f"gcg/{name}"))
            assert record.scores == (int(first), int(second)), name
            assert problems in ("yes" if record.problems else "no", "either"), name
            assert parse_gcg(record.to_gcg()) == record, name
            assert record.position(0).scores == (0, 0)


def test_a_real_record_with_one_play_misscored_reports_it(reference):
    spoiled = 0
    for path in sorted(reference("gcg").glob("*/*.gcg")):
        lines = path.read_text("latin-1").split("\n")
        plays = [(n, found) for n, line in enumerate(lines) if (found := PLAY.match(line))]
        if plays and read_gcg(path).rules == STANDARD:
            index, play = plays[len(plays) // 2]
            points = int(play[2])
            lines[index] = f"{play[1]}{points + 1}{lines[index][play.end() :]}"
            problems = parse_gcg("\n".join(lines)).problems
            assert {problem.line for problem in problems} == {index + 1}, path
            assert problems[0].message.endswith(f"scores {points}, not {points + 1}"), path
            spoiled += 1
    assert spoiled > 50


def test_home_scoring_is_written_back():
    ending = ">a:  (Q) +10 310\n>b: Q (Q) -10 270\n"
    record = parse(">a: (challenge) +300 300\n>b: (challenge) +280 280\n" + ending)
    assert (record.scores, record.problems) == ((310, 270), ())
    assert record.to_gcg().endswith(ending)


def test_notes_and_a_challenge_before_the_out_bonus():
    record = parse(
        ">a: CAT 8G CAT +10 300\n#note one\nmore\n#note two\n#odd x y\n"
        ">a: (challenge) +5 305\n>a: (Q) +20 325"
    )
    assert record.scores[0] == 325
    assert (record.events[0].notes, record.events[0].pragmas) == (
        ("one\nmore", "two"),
        (("odd", "x y"),),
    )


@pytest.mark.parametrize("word", ["CATS", "...S", "(CAT)S", "catS"])
def test_tiles_on_the_board(word):
    record = parse(f"{CAT}>b: S 8G {word} +5 5")
    assert (str(record.events[1].move), record.position().board["H8"], record.problems) == (
        "8J S",
        "a",
        (),
    )


def test_a_withdrawn_play():
    record = parse(
        ">a: AQUVXYZ 8G QXZ +56 56\n>a: AQUVXYZ -- -56 0\n>b: ACEINRT 8G CAT +10 10\n#rack1 AQUVXYZ"
    )
    end = record.position()
    assert "".join(tile.letter for tile in end.board) == "CAT"
    assert len(end.unseen) + len(end.racks[0]) + 3 == 100
    assert (record.position(-1).racks[0], record.position(2).scoreless_turns) == ("ACEINRT", 1)


@pytest.mark.parametrize(
    ("line", "kind", "rack", "total"),
    [
        (">b:  - +0 0", "pass", "", 0),
        (">b: QV -0 +0 0", "pass", "QV", 0),
        (">b: WVQ -QV +0 0", "exchange", "QVW", 0),
        ("> b :WVQ -3 +0", "exchange", "QVW", 0),
        (">b: (time) +-10 -10", "time-penalty", "", -10),
        (">b: QV (VQ) +-14 -14", "rack-penalty", "QV", -14),
        (">a: UNKNOWN (challenge) +5 13", "challenge-bonus", "", 13),
        (">a: ?CT --  +0 0", "withdrawn", "?CT", 0),
        (">a: AB (Q) +20 28", "out-bonus", "", 28),
        (">b:    S   8g  ...S   +5   5  CATS, MORE", "play", "S", 5),
        (">b: 8G ...S", "play", "", 5),
    ],
)
def test_quirks(line, kind, rack, total):
    record = parse(CAT + line)
    assert (record.events[1].kind, record.events[1].rack, record.events[1].total) == (
        kind,
        rack,
        total,
    )
    assert record.problems == ()


def test_players_without_lines_or_with_one_nickname():
    assert parse_gcg(CAT + ">b: - +0 0").names == ("a", "b")
    twins = parse_gcg(
        f"#player1 a One\n#player2 a Two\n{CAT}>a: S 8J S +5 5\n>a: S -- -5 0\n>a: - +0 8"
    )
    assert (twins.scores, twins.problems) == ((8, 0), ())
    assert parse_gcg(twins.to_gcg()) == twins


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig", "utf-16"])
def test_encodings(write, encoding):
    assert read_gcg(write(f"#player1 a Zoë\r\n{CAT}".encode(encoding))).names[0] == "Zoë"


def test_problems_have_line_numbers():
    record = parse(">a: ABCDEFG 8G CAT +11 12\n>b: ABCDEFGH - +0 0\n>a: (Q) +7 19")
    assert list(map(str, record.problems)) == [
        "line 3: 8G CAT cannot be made from the rack ABCDEFG",
        "line 3: 8G CAT scores 10, not 11",
        "line 3: 0 and +11 make 11, not 12",
        "line 4: the rack 'ABCDEFGH' has 8 tiles",
        "line 5: the out bonus scores 20 or 10, not 7",
    ]


@pytest.mark.parametrize(
    "line", [">b: S 1A SO +2 2", ">c: - +0 0", ">b: S -- -8 0", ">b: S", "junk", ">b: S 8J S 5x"]
)
def test_what_cannot_be_followed_names_its_line(line):
    with pytest.raises(errors.FormatError, match="line 4: "):
        parse_gcg(PLAYERS + CAT + line)


@pytest.mark.parametrize(
    "rules", [TWELVE, SUPER, Rules.named("spanish"), STANDARD.replace(bonus=1)]
)
def test_the_rules_are_recorded(rules):
    game = Game(rules, ["a", "b", "c"], lexicon=None, seed=1)
    game.play(PASS)
    assert parse_gcg(game.record().to_gcg()) == game.record()


def test_an_undeclared_polish_game():
    assert parse_gcg(">a: ŻAL 8G ŻAL +16 16").rules.name == "polish"


@given(st.text(min_size=1, max_size=20).filter(str.strip), st.text("a #>-\n", max_size=12))
def test_names_and_notes_stay_text(name, note):
    game = Game(STANDARD, [name, name + " "], seed=1)
    game.play(PASS)
    note = "\n".join(line.rstrip() for line in note.strip().split("\n"))
    record = replace(
        game.record(), events=(replace(game.events[0], notes=(note,) if note else ()),)
    )
    assert parse_gcg(record.to_gcg()).events == record.events


@pytest.mark.parametrize("third", ["#player3 c C", ">a: A - +0 0\n>b: B - +0 0\n>c: C - +0 0"])
def test_a_position_fixes_the_number_of_players(third):
    with pytest.raises(errors.FormatError, match=r"no seat|not one of the players"):
        parse_gcg(f"#position {'/'.join(['15'] * 15)} / 0/0 0\n{third}")


def test_a_declared_encoding_must_be_one_of_text(write):
    with pytest.raises(errors.FormatError, match="'hex' is not a known text encoding"):
        read_gcg(write(b"#character-encoding hex\n#player1 \xe9 x\n"))
