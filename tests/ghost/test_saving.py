"""A game of Ghost can be saved, resumed, undone and served."""

import copy
import hashlib
import http.client
import json
import pickle
import random
import re
import threading
import unicodedata
from contextlib import closing, suppress
from http.server import HTTPServer
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.vendor.pretty import pretty

from wordgames import Lexicon, errors, ghost
from wordgames.ghost import Game, View

WORDS = Lexicon(["aba", "abb", "bab", "baab", "abab", "bbba", "aabba"])
SERVING_GUIDE = Path(__file__).parents[2] / "docs" / "serving.md"


def game_after(turns, lexicon=WORDS, **options):
    game = Game(["Ann", "Bo", "Cy"], lexicon, seed=1, **options)
    for turn in turns:
        game.play(turn)
    return game


def changed(text, **fields):
    return json.dumps(json.loads(text) | fields)


def snapshot(game):
    return game.view(), game.view().seed, game.is_over, game.letters, game.to_json()


@given(
    st.sampled_from(["ghost", "superghost", "superduperghost"]),
    st.booleans(),
    st.integers(0, 1000),
)
def test_every_turn_of_a_resumed_game_can_be_undone(variant, last_standing, seed):
    rng = random.Random(seed)
    game = game_after("", variant=variant, last_standing=last_standing)
    earlier = [snapshot(game)]
    for _ in range(rng.randrange(50)):
        letter, fragment = rng.choice("ab"), game.fragment
        with suppress(errors.WordGamesError):
            if rng.random() < 0.2:
                game.challenge(rng.choice(game.names), rng.choice([None, ""]))
            else:
                game.play(rng.choice([letter, letter + fragment, fragment[::-1] + letter, *"?@"]))
            earlier.append(snapshot(game))
    assert View.from_json(game.view().to_json(), WORDS) == game.view()
    resumed = Game.from_json(game.to_json(), lexicon=WORDS)
    while snapshot(resumed) == earlier.pop() and earlier:
        resumed.undo()
    assert (earlier, resumed.view().fragment, resumed.rounds) == ([], "", ())
    with pytest.raises(errors.NothingToUndoError):
        resumed.undo()


def test_a_resumed_game_goes_on_as_the_original_does(tmp_path):
    def play(game, turns):
        for _ in range(turns):
            if not game.is_over:
                game.play(ghost.bot(game.to_move)(game.view()))

    game = Game(ghost.BOT_NAMES, known="basic", min_length=4, last_standing=True)
    play(game, 20)
    game.save(path := tmp_path / "game.json")
    resumed = Game.from_file(path)
    play(game, 1000), play(resumed, 1000)
    assert game.is_over
    assert resumed.to_json() == game.to_json()
    assert len(game.to_json()) < 4000


def test_another_word_list_is_refused(write):
    text, view = game_after("ab").to_json(), game_after("ab").view().to_json()
    for read in (
        lambda words: Game.from_json(text, lexicon=words),
        lambda words: View.from_json(view, words),
    ):
        with pytest.raises(errors.ArgumentError, match=r"its own word list \(7 words"):
            read(None)
        with pytest.raises(errors.ArgumentError, match="another word list"):
            read(WORDS - ["abb"] | ["abc"])
        assert read(write("\r\n".join(reversed(WORDS)).upper())).fragment == "ab"
        assert read(Lexicon(dict.fromkeys(WORDS, 5))).fragment == "ab"
    basic = game_after("", Lexicon.default(vocabulary="basic")).to_json()
    assert Game.from_json(basic).tree.lexicon == Lexicon.default(vocabulary="basic")
    with pytest.raises(errors.ArgumentError, match="another word list"):
        Game.from_json(basic, lexicon=Lexicon.default(vocabulary="common"))


def test_the_fingerprint_is_as_documented():
    words = json.loads(game_after("", Lexicon(["Été", "zoo", "φως"])).to_json())["words"]
    assert words["fingerprint"] == hashlib.sha256("zoo\nété\nφωσ\n".encode()).hexdigest()[:16]


def test_a_game_outlives_a_change_to_the_embedded_list():
    old = game_after("abb" + "cat", Lexicon(["abb", "cats"])).to_json()
    old = changed(old, words={"vocabulary": "basic", "size": 2, "fingerprint": "0"})
    game = Game.from_json(Game.from_json(old).to_json())
    assert (game.rounds[0].word, game.fragment, game.play("s").word) == ("abb", "cat", "cats")


def test_known_words_of_ones_own_are_needed_again():
    text = game_after("", known=Lexicon(["aba"])).to_json()
    with pytest.raises(errors.ArgumentError, match="own list of known words"):
        Game.from_json(text, lexicon=WORDS)
    assert Game.from_json(text, lexicon=WORDS, known=Lexicon(["aba"])).tree.known == {"aba"}
    assert Game.from_json(text, lexicon=WORDS, known="full").tree.known is None


def test_accents_are_read_as_they_were_played():
    words = Lexicon(["café", "été", "φως"])
    game = game_after("été" + "é?" + "φ?" + "φως" + "e\u0301", words)
    text = unicodedata.normalize("NFD", json.dumps(json.loads(game.to_json()), ensure_ascii=False))
    assert Game.from_json(text, lexicon=words).to_json() == game.to_json()


def ending(loser, reason, fragment):
    return {"loser": loser, "reason": reason, "fragment": fragment, "word": "aba"}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"version": 2}, "format version 2"),
        ({"format": "wordgames scrabble game"}, "its format is 'wordgames scrabble game'"),
        ({"seed": 1}, "seed must be"),
        ({"turns": ["a", "b"]}, "cannot turn A into 'B'"),
        ({"turns": ["\x1b"]}, "not a letter"),
        ({"turns": ["a", ending("Bo", "bluff", "a")]}, "'Bo' cannot have lost"),
        ({"turns": [ending("Ann", "bluff", "")]}, "'Ann' cannot have lost"),
        ({"turns": ["a", ending("Ann", "wrong-challenge", "a")]}, "their own letter"),
        ({"turns": ["a", ending("Bo", "gave-up", "b")]}, "was not played"),
        ({"turns": [ending("Ann", "gave-up", "")] * 6}, "the game is over"),
    ],
)
def test_a_damaged_game_is_refused(fields, message):
    with pytest.raises(errors.FormatError, match=message):
        Game.from_json(changed(game_after("").to_json(), **fields), lexicon=WORDS)


def test_a_turn_is_taken_only_for_the_player_to_move():
    game = game_after("a")
    with pytest.raises(errors.IllegalMoveError, match="turn of 'Bo', not of 'Cy'") as caught:
        game.play("b", player="Cy")
    assert caught.value.rule == "not-your-turn"
    for nobody in None, "Di":
        with pytest.raises(errors.ArgumentError):
            game.play("b", player=nobody)
        with pytest.raises(errors.ArgumentError):
            game.view(nobody)
    game.play("b", player="Bo")
    assert game.fragment == "ab"


def test_a_views_json_shows_the_game_and_not_its_seed():
    game = game_after("abab")
    shown = json.loads(game.view("Bo").to_json())
    assert (shown["fragment"], shown["player"], shown["to_move"]) == ("b", "Bo", "Ann")
    assert (shown["letters"], shown["is_over"]) == ({"Ann": "", "Bo": "", "Cy": "G"}, False)
    assert "seed" not in shown
    assert game_after("@").view() != game_after("@@").view()
    position = View("ab", 2, WORDS, 3, "ghost", 1)
    assert View.from_json(position.to_json(), WORDS) == position


def test_copies_are_independent_and_keep_the_extras(tmp_path):
    game = game_after("a", known=Lexicon(["aba"]))
    game.extras["notes"] = [1]
    shown = eval(pretty(game), {"ghost": ghost, "Lexicon": Lexicon})
    for other in game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game)), shown:
        assert other.to_json() == game.to_json()
        other.undo(), other.extras["notes"].clear()
        assert (game.fragment, game.extras) == ("a", {"notes": [1]})
    game.save(path := tmp_path / "game.json")
    game.extras["notes"] = {1}
    with pytest.raises(errors.ArgumentError, match="extras"):
        game.save(path)
    assert Game.from_file(path, lexicon=WORDS, known="full").extras == {"notes": [1]}


def request(program, method, path):
    """Start the guide's server on a free port of this machine, and send it one request."""
    with HTTPServer(("127.0.0.1", 0), program["Handler"]) as server:
        thread = threading.Thread(target=server.handle_request, daemon=True)
        thread.start()
        with closing(http.client.HTTPConnection(*server.server_address, timeout=60)) as client:
            client.request(method, path)
            response = client.getresponse()
            answer = response.status, json.load(response)
        thread.join()
    return answer


@pytest.mark.skipif(not SERVING_GUIDE.exists(), reason="it reads the manual")
def test_the_server_in_the_guide(tmp_path, monkeypatch):
    def start():
        blocks = re.findall(r"(?s)```python\n(.*?)```", SERVING_GUIDE.read_text("utf-8"))
        exec(next(x for x in blocks if "HTTPServer" in x), program := {"__name__": "guide"})
        return program

    monkeypatch.chdir(tmp_path)
    program = start()
    ann, bo = program["ghost_game"].extras["keys"]
    assert request(program, "POST", f"/{ann}/c")[1]["fragment"] == "c"
    refusals = {f"/{ann}/a": "turn of 'Bo'", "/guess/a": "player", f"/{bo}/7": "not a letter"}
    for path, error in refusals.items():
        status, answer = request(program, "POST", path)
        assert (status, error in answer["error"]) == (400, True)
    status, view = request(program, "POST", f"/{bo}/h")
    assert (status, len(view["fragment"]), view["to_move"]) == (200, 3, "Ann")
    restarted = start()
    assert request(restarted, "GET", "/") == (200, view)
    assert request(restarted, "POST", f"/{ann}/%3F")[1]["letters"]["Ann"] == "G"
