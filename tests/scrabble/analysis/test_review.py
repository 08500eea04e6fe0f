from dataclasses import replace
from itertools import permutations

import pytest

from tests.scrabble.analysis.test_analysis import game_after
from tests.scrabble.analysis.test_analyze import blocked_endgame
from tests.scrabble.analysis.test_preendgames import with_bag
from tests.scrabble.game.test_game import TINY, WORDS, game_of
from wordgames import Lexicon, errors, scrabble
from wordgames.scrabble import CHALLENGE, PASS, STANDARD, Game, parse_gcg, review, solve_endgame

QUICK, DEEP = {"deep": False}, {"seconds": 0.1, "seed": 1}
PHONY = ">a: AEINRTT 8D TTRAINE +66 66\n"


def verdicts_of(text, **options):
    return list(review(parse_gcg(text), Lexicon.default(), **options))


def test_a_quick_review_finds_the_bad_turn():
    game = game_after(3)
    best = scrabble.evaluate(game.view().position)[0]
    game.play(PASS)
    verdicts = list(review(game.record(), Lexicon.default(), **QUICK))
    assert [verdict.loss for verdict in verdicts[:3]] == pytest.approx([0, 0, 0])
    assert verdicts[3].best == best.turn
    assert verdicts[3].loss == pytest.approx(
        best.equity - scrabble.Leaves.default().value(game.events[3].rack)
    )
    unknown = scrabble.parse_gcg(">a: CAT 8G CAT +10 10")
    assert next(review(unknown, Lexicon.default())).loss is None


def test_a_review_is_exact_in_the_endgame():
    game = game_of(TINY.replace(rack_size=4), "CATQS")
    for turn in solve_endgame(game.view().position).moves:
        game.play(turn)
    verdicts = [v for v in review(game.record(), WORDS) if v.exact]
    assert len(verdicts) > 1
    assert {verdict.loss for verdict in verdicts} == {0}


def test_a_quick_review_has_the_models_chances_and_the_best_turns():
    game = game_after(5)
    position = game.view().position
    game.play(PASS)
    (verdict,) = review(game.record(), Lexicon.default(), indices=[5], top=3, **QUICK)
    assert verdict.win_chance_after < verdict.win_chance_before == scrabble.win_chance(position)
    best = [(x.turn, x.equity) for x in scrabble.evaluate(position, candidates=3)]
    assert [(x.turn, x.spread) for x in verdict.alternatives[:3]] == best
    assert verdict.alternatives[3:] == (verdict.played,)
    assert (verdict.method, verdict.played.turn) == ("equity", PASS)
    assert "mistake" not in verdict.marks


def test_a_review_takes_the_method_that_the_bag_calls_for():
    game, bags = Game(STANDARD, ["a", "b"], Lexicon.default(), seed=1), []
    while not game.is_over:
        bags.append(game.view().bag_size)
        game.play(scrabble.bot()(game.view()))
    verdicts = list(review(game.record(), Lexicon.default(), seconds=0.01, workers=2))
    methods = ["simulation" if bag > 2 else "pre-endgame" if bag else "endgame" for bag in bags]
    assert [verdict.method for verdict in verdicts] == methods
    assert {"simulation", "endgame"} <= set(methods)
    for verdict in verdicts:
        assert verdict.played in verdict.alternatives
        assert verdict.played.turn == verdict.event.move or verdict.event.kind != "play"
        assert verdict.best == verdict.alternatives[0].turn


def test_a_missed_bingo_is_a_mistake_and_the_same_play_the_other_way_is_not():
    (missed,) = verdicts_of(">a: AEINRST 8G AT +4 4", **DEEP)
    assert missed.marks == ("missed-bingo", "mistake")
    assert missed.win_chance_before - missed.win_chance_after > 0.05
    across, down = (
        verdicts_of(f">a: IJKMSUZ {at} MUZJIKS +128 128", **DEEP)[0] for at in ("8B", "H2")
    )
    assert across.marks == down.marks == ()


def test_a_phony_that_stood_and_the_challenge_that_was_missed():
    text = PHONY + ">b: ABCDEFG 9J DA +6 6"
    phony, reply = verdicts_of(text, **QUICK)
    assert (phony.marks, "missed-challenge" in reply.marks) == (("phony", "missed-bingo"), True)
    phony, reply = verdicts_of(PHONY + ">b: ABCDEFG - +0 0", **DEEP)
    assert (phony.played.turn, phony.marks) == (PASS, ("phony", "missed-bingo", "mistake"))
    assert (reply.best, reply.marks) == (CHALLENGE, ("missed-challenge", "mistake"))
    assert reply.loss > 66


@pytest.mark.parametrize("options", [QUICK, DEEP])
def test_a_challenge_settles_whether_a_play_was_a_phony(options):
    reply = ">b: ABCDEFG - +0 0"
    phony, after = verdicts_of(PHONY + ">a: AEINRTT -- -66 0\n" + reply, **options)
    assert ("phony" in phony.marks, phony.played.turn) == (True, PASS)
    assert "missed-challenge" not in after.marks
    valid, after = verdicts_of(PHONY + ">a: (challenge) +5 71\n" + reply, **options)
    assert "phony" not in valid.marks
    assert "missed-challenge" not in after.marks


@pytest.mark.parametrize("options", [QUICK, DEEP])
def test_exchanges_and_turns_of_ones_own(options):
    text = ">a: IIIUUVV -VUVUII +0 0\n>b: ABCDEFG -3 +0 0"
    known, unknown = verdicts_of(text, include=[PASS], **options)
    assert known.played.turn == scrabble.Exchange("IIUUVV")
    assert len({x.turn for x in known.alternatives}) == len(known.alternatives)
    assert PASS in [x.turn for x in known.alternatives]
    assert (unknown.loss, unknown.win_chance_after, unknown.best is None) == (None, None, False)
    with pytest.raises(errors.IllegalMoveError):
        verdicts_of(text, include=["8H ZOO"], **options)
    with pytest.raises(errors.ArgumentError, match="no turn at index 2"):
        verdicts_of(text, indices=[2], **options)


def test_three_players_are_judged_by_equity():
    game = Game(STANDARD, ["a", "b", "c"], Lexicon.default(), seed=1)
    game.play(PASS)
    (verdict,) = review(game.record(), Lexicon.default(), **DEEP)
    assert (verdict.method, verdict.win_chance_before, verdict.loss > 0) == ("equity", None, True)


def test_a_famous_fish_is_no_mistake(reference, enable):
    record = scrabble.read_gcg(reference("gcg/quackle/logan.gcg"))
    (quick,) = review(record, enable, indices=[20], **QUICK)
    (deep,) = review(record, enable, indices=[20])
    assert record.position(20).board.format_move(deep.played.turn) == "9B WE"
    assert (quick.loss > 10, deep.method, deep.marks) == (True, "pre-endgame", ())


def turns_recommended(verdict):
    """Yield each recommended line, which may be of one turn."""
    yield [verdict.best]
    for each in verdict.alternatives:
        yield each.line or [each.turn]


@pytest.mark.parametrize("options", [QUICK, DEEP])
def test_with_no_list_a_play_that_stood_is_judged_but_not_recommended(options):
    record = parse_gcg(">a: AEJQUXZ 8H ZXQJ +72 72\n>b: ABCDEFG - +0 0")
    stood, reply = review(record, **options)
    assert (stood.marks, stood.phonies, stood.loss) == ((), (), 0)
    assert stood.played.turn == record.events[0].move
    assert len(stood.alternatives) in (5, 6)  # The play of most equity may be a sixth.
    assert stood.played.turn not in [stood.best, *(each.turn for each in stood.alternatives)]
    assert "missed-challenge" not in reply.marks
    with pytest.raises(errors.IllegalMoveError, match="ZXQJ"):
        list(review(record, indices=[0], include=["8H ZXQJ"], **options))
    with pytest.raises(errors.IllegalMoveError, match="ZXQJ"):
        scrabble.analyze(record.position(0, lexicon=Lexicon.default()), include=["8H ZXQJ"])


@pytest.mark.parametrize("lexicon", [None, Lexicon.default()])
@pytest.mark.parametrize("deep", [False, True])
@pytest.mark.parametrize("bag_size", [0, 2, 10])
def test_no_method_recommends_a_word_that_the_list_lacks(bag_size, deep, lexicon):
    position = with_bag(bag_size)
    rack = position.racks[0].replace("?", "")
    scrambled = Lexicon(map("".join, permutations(rack.lower(), 5))) | Lexicon.default()
    board = position.with_lexicon(scrambled).board
    legal = {move for move, _ in position.board.legal_moves(rack)}
    phony = next(move for move, _ in board.legal_moves(rack).top(999) if move not in legal)
    game = Game.from_position(position.with_lexicon(None), seed=1)
    game.play(phony)
    [verdict] = review(game.record(), lexicon, deep=deep, seconds=0.03, top=1)
    assert ("phony" in verdict.marks) == (lexicon is not None)
    assert verdict.played.turn == (PASS if deep and lexicon else phony)
    for line in turns_recommended(verdict):
        board = position.board
        for move in line:
            if isinstance(move, scrabble.Move):
                board.play(move)  # This checks the words.


def test_a_record_in_another_language_needs_its_list():
    with pytest.raises(errors.ArgumentError, match="French"):
        review(parse_gcg("#lexicon FRA20\n>a: AEINRST - +0 0"))


def test_a_game_that_is_blocked_only_under_our_words_is_reviewed():
    game = Game.from_position(blocked_endgame().with_lexicon(None), seed=1)
    game.play(PASS)
    [verdict] = review(game.record(), Lexicon(["zzz"]), **DEEP)
    assert (verdict.best, verdict.loss) == (PASS, 0)


@pytest.mark.parametrize(
    ("before", "after", "points", "marks", "grade"),
    [
        (0.238, 0.099, 0, ("mistake",), "large"),
        (0.5, 0.46, 2, ("mistake",), "medium"),
        (0.5, 0.48, 40, ("mistake",), "small"),
        (0.999, 0.999, 6, ("mistake",), "small"),
        (0.001, 0.001, 90, ("mistake",), "medium"),
        (1, 0.5, 1, ("mistake",), "large"),
        (0.5, 0.4, 20, ("missed-bingo",), None),
    ],
)
def test_the_size_of_a_mistake(before, after, points, marks, grade):
    event = parse_gcg(PHONY).events[0]
    verdict = scrabble.Verdict(0, event, PASS, points, False, "simulation", before, after)
    verdict = replace(verdict, marks=marks)
    assert (verdict.win_loss, verdict.grade) == (pytest.approx(before - after), grade)


def test_the_play_of_most_equity_is_always_shown():
    game = Game(STANDARD, ["a", "b"], Lexicon.default(), seed=4)
    while not game.is_over:
        game.play(scrabble.bot("easy")(game.view()))
    record = game.record()
    for verdict in review(record, Lexicon.default(), seconds=0.005, top=1):
        position = record.position(verdict.index, lexicon=Lexicon.default())
        plays = [x for x in scrabble.evaluate(position) if isinstance(x.turn, scrabble.Move)]
        shown = {each.turn for each in verdict.alternatives}
        assert not plays or any(x.turn in shown for x in plays if x.equity == plays[0].equity)


def test_a_bingo_that_is_not_the_best_turn_is_still_marked(reference):
    record = scrabble.read_gcg(reference("gcg/macondo/doug_v_emely.gcg"))
    [verdict] = review(record, Lexicon.default() | {"oma"}, indices=[22], top=1, **DEEP)
    assert (verdict.event.rack, "missed-bingo" in verdict.marks) == ("?BERSTU", True)
    assert 85 in [each.points for each in verdict.alternatives]


def test_an_excluded_word_goes_in_every_spelling():
    record = parse_gcg(">a: EETZWKY - +0 0", rules=scrabble.Rules.named("french"))
    words = Lexicon(["été", "ete", "et"])

    def longest(*excluded):
        [verdict] = review(record, words, exclude=excluded, top=50, **QUICK)
        return max(len(x.turn) for x in verdict.alternatives if isinstance(x.turn, scrabble.Move))

    assert (longest(), longest("ETE"), longest("été")) == (3, 2, 2)
    with pytest.raises(errors.ArgumentTypeError):
        review(record, words, exclude="ete")


def game_with_a_play(challenge, play):
    game = Game(STANDARD, ["a", "b"], keep_order=True, bag="DOGXAEIRSTLNUE", challenge=challenge)
    game.play(play)
    return game


def test_an_excluded_word_is_not_a_phony():
    game = game_with_a_play("void", "8H DOG")
    game.play(PASS)
    play, reply = review(game.record(), Lexicon.default(), exclude=["dog"], **QUICK)
    assert (play.marks, play.played.points) == ((), 10)
    assert "missed-challenge" not in reply.marks


def test_a_play_that_survived_a_challenge_is_not_a_phony():
    game = game_with_a_play("double", "8H DOG")
    game.play(CHALLENGE)
    play, lost_turn = review(game.record(), Lexicon(["go", "do"]), **QUICK)
    assert play.marks == lost_turn.marks == ()


def test_a_penalty_does_not_hide_a_withdrawal():
    game = game_with_a_play("single", "8H DXG")
    game.penalize("a", 10)
    game.play(CHALLENGE)
    [play] = review(parse_gcg(game.record().to_gcg()), **QUICK)
    assert (play.marks, play.phonies) == (("phony",), ("DXG",))
