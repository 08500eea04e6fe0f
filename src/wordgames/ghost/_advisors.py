"""The core's advice on one set of words, and the words that a table of players steers by."""

from wordgames import _checks
from wordgames._core.ghost.advisor import Advisor, live_letters
from wordgames._core.support.limits import MAX_GHOST_PLAYERS, MAX_LENGTH
from wordgames.ghost._analysis import Option
from wordgames.lexicon import Lexicon


class Advisors:
    """An advisor for each number of players, made when it is first asked. Text is canonical."""

    def __init__(self, words: Lexicon, min_length: int, cache: bool) -> None:
        self.words = words
        self._min_length = core_length(min_length)
        self._cache = cache
        self._by_players: dict[int, Advisor] = {}

    def cache_bytes(self) -> int:
        return sum(advisor.cache_bytes() for advisor in list(self._by_players.values()))

    def letters(self, fragment: str) -> str:
        """Return the letters that keep a fragment the beginning of a word that counts."""
        return live_letters(self.words, fragment, self._min_length)

    def options(self, fragment: str, players: int) -> tuple[Option, ...]:
        return tuple(
            Option(
                letter=ranked.letter,
                completes_word=ranked.completes_word,
                losses_by_seat=ranked.losses_by_seat,
                safe=ranked.safe,
                expert_risk=ranked.expert_risk,
                casual_risk=ranked.casual_risk,
            )
            for ranked in self.advisor(players).options(fragment)
        )

    def advisor(self, players: int) -> Advisor:
        if type(players) is not int or players not in self._by_players:
            _checks.integer("players", players, 1, MAX_GHOST_PLAYERS)
            advisor = Advisor(
                self.words, players=players, min_length=self._min_length, cache=self._cache
            )
            self._by_players.setdefault(players, advisor)  # of two threads, the first wins
        return self._by_players[players]


def core_length(min_length: int) -> int:
    """Return a minimum length that means the same, and is small enough for the core."""
    return min(min_length, MAX_LENGTH + 1)


def words_on_the_way(lexicon: Lexicon, known: Lexicon) -> Lexicon:
    """Return the known words that the lexicon has, and each of its words that begins one."""
    goals = Lexicon(filter(lexicon.__contains__, known))
    return Lexicon(filter(goals.has_prefix, lexicon))


def words_inside(lexicon: Lexicon, known: Lexicon) -> Lexicon:
    """Do likewise for the variants, in which a word anywhere inside a goal may end the round."""
    goals = filter(lexicon.__contains__, known)
    runs = (w[start:end] for w in goals for end in range(len(w) + 1) for start in range(end))
    return Lexicon(filter(lexicon.__contains__, runs))
