"""The sentences that explain advice, and the choice of the words that they name."""

from collections.abc import Iterable, Sequence
from itertools import islice

from wordgames.ghost._advisors import TreeAdvisor
from wordgames.ghost._analysis import Option, is_certain, percentage
from wordgames.ghost._endings import SEARCH_LIMIT, Ending, EndingSearch
from wordgames.lexicon import Lexicon
from wordgames.lexicon._familiarity import VULGAR, familiarity
from wordgames.lexicon._letters import capitals

# A sentence names at most this many words, so that it stays short.
_MAX_EXAMPLES = 3


def by_familiarity(words: Iterable[str], known: Lexicon | None) -> list[str]:
    """Sort words by how well they serve as examples.

    Known words come first, then commoner ones, then shorter ones. Vulgar words always come last.
    """

    def sort_key(word: str) -> tuple[bool, bool, int, int, str]:
        rank = familiarity(word)
        return rank == VULGAR, known is not None and word not in known, rank, len(word), word

    return sorted(words, key=sort_key)


class Explainer:
    """Writes the reason for the advice on one fragment. Seat 0 is the player being advised."""

    def __init__(
        self,
        advisor: TreeAdvisor,
        known: Lexicon | None,
        min_length: int,
        fragment: str,
        players: int,
    ) -> None:
        self._advisor = advisor
        self._known = known
        self._min_length = min_length
        self._fragment = fragment
        self._players = players
        self._search = EndingSearch(advisor, players)
        self._deciding_advisor = advisor.deciding_advisor(fragment, players)
        self._is_among_known = self._deciding_advisor is not advisor.all_words
        self._options_in_lexicon = advisor.all_words.options(fragment, players)
        self._safe_in_lexicon = [x.letter for x in self._options_in_lexicon if x.safe]

    def reason(self, options: Sequence[Option], finished_word: str | None) -> str:
        """Return the reason for the first of the options, or for there being none."""
        sentences = []
        if finished_word:
            sentences.append(f"{capitals(finished_word)} is already a word.")
        if not options:
            sentences.append(self._no_option_sentence(finished_word))
        elif all(is_certain(option.casual_risk) for option in options):
            sentences += self._lost_sentences(options[0])
        else:
            sentences += self._fallback_sentences()
            explain = self._safe_sentences if options[0].safe else self._risky_sentences
            sentences += explain(options[0])
            sentences += self._rarer_letter_sentences(options)
        return " ".join(sentences)

    def _no_option_sentence(self, finished_word: str | None) -> str:
        """Say that no letter leads to a word."""
        begins = f"begins with {capitals(self._fragment)}" if self._fragment else "is in the list"
        if finished_word:
            return f"No longer word {begins}."
        return f"No word of {self._min_length} or more letters {begins}."

    def _fallback_sentences(self) -> list[str]:
        """Say why the advice comes from the whole lexicon and not the known words, if it does."""
        if self._deciding_advisor is self._advisor.known_words:
            return []
        if self._advisor.known_words.next_letters(self._fragment):
            return ["Every known word loses from here."]
        if self._fragment:
            return [f"No known word goes on from {capitals(self._fragment)}."]
        return ["No known word counts."]

    def _lost_sentences(self, best: Option) -> list[str]:
        """Explain a fragment from which every letter of the lexicon loses."""
        letter, played = capitals(best.letter), self._fragment + best.letter
        if best.completes_word:
            verdict = f"Every letter that leads to a word finishes one: {letter} makes"
            verdict += f" {self._word_description(played)}."
            if self._players == 1:
                return [verdict]
            return [verdict, "A bluff is the only chance."]
        answer = capitals(self._most_familiar_word_from(played))
        if self._players == 1:
            return [f"Alone you must finish a word, and {letter} puts that off. Aim at {answer}."]
        verdict = "Every letter loses, whatever the others do"
        if any(option.wins for option in self._options_in_lexicon):
            verdict = "Every letter loses unless another player finishes a word by mistake"
        return [
            f"{verdict}, so a bluff is the only chance.",
            f"To play on without one, add {letter}, and say {answer} if you are challenged.",
        ]

    def _safe_sentences(self, best: Option) -> list[str]:
        """Explain a safe letter: who must finish which words, and whether a rarer one beats it."""
        letter, played = capitals(best.letter), self._fragment + best.letter
        endings = self._search.endings(played, self._deciding_advisor)
        is_safe_in_lexicon = best.letter in self._safe_in_lexicon
        # The endings are complete if the round can end on no other word.
        is_complete = len(endings) < SEARCH_LIMIT
        if self._is_among_known and is_safe_in_lexicon:
            # Rarer words may end the round too, and then the known ones are only examples.
            in_lexicon = self._search.endings(played, self._advisor.all_words)
            is_complete = is_complete and {x.word for x in endings} == {x.word for x in in_lexicon}
        loser = "another player"
        if self._players == 2 or (is_complete and all(ending.seat == 1 for ending in endings)):
            loser = "the next player"
        examples = self._examples(endings)
        listed = _joined_with_or([capitals(word) for word in examples])
        if not is_complete or len(examples) < len(endings):
            listed = f"a word such as {listed}"
        verdict = "safe" if is_safe_in_lexicon else "safe among known words"
        sentences = [f"{letter} is {verdict}: {loser} must finish {listed}."]
        if not any(map(self._can_aim_at, examples)):
            sentences.append(self._aim_sentence(endings))
        if not is_safe_in_lexicon:
            rarer = by_familiarity(self._search.losing_words(played), None)[0]
            sentences.append(f"A player who knows the rarer {capitals(rarer)} could beat you.")
        return sentences

    def _risky_sentences(self, best: Option) -> list[str]:
        """Explain a letter that is not safe but has a chance: its risks, and a word to aim at."""
        letter = capitals(best.letter)
        opening = "Among known words, no letter" if self._is_among_known else "No letter"
        casual = f"{percentage(best.casual_risk)} against casual players"
        if is_certain(best.expert_risk):
            sentences = [
                f"{opening} can beat an expert.",
                f"{letter} is your best try: your chance of losing is {casual}.",
            ]
        elif best.expert_risk == 0:
            sentences = [
                f"{opening} is safe if the others work together.",
                f"{letter} never loses to experts who each play for themselves, and your chance"
                f" of losing is {casual}.",
            ]
        else:
            sentences = [
                f"{opening} is safe.",
                f"{letter} is your best try: your chance of losing is"
                f" {percentage(best.expert_risk)} against experts and {casual}.",
            ]
        endings = self._search.endings(self._fragment + best.letter, self._deciding_advisor)
        return [*sentences, self._aim_sentence(endings)]

    def _rarer_letter_sentences(self, options: Sequence[Option]) -> list[str]:
        """Name a letter that is safe in the lexicon, if the advice is not sure to be."""
        safe_letters = self._safe_in_lexicon
        best = options[0]
        if not safe_letters or (best.safe and best.letter in safe_letters):
            return []
        known_letters = {option.letter for option in options}
        # Prefer a letter that is not among the options, since the player has not seen it. Failing
        # that, prefer the advised letter.
        letter = min(safe_letters, key=lambda x: (x in known_letters, x != best.letter))
        played = self._fragment + letter
        words = [ending.word for ending in self._search.endings(played, self._advisor.all_words)]
        rarer = [word for word in words if not self._begins_known_word(word)] or words
        example = capitals(by_familiarity(rarer, None)[0])
        needed = f"the rarer {example}" if len(rarer) == 1 else f"rarer words such as {example}"
        return [f"If you know {needed}, {capitals(letter)} is safe."]

    def _can_aim_at(self, word: str) -> bool:
        """Return whether naming an ending tells the player what to steer towards."""
        if self._deciding_advisor is self._advisor.known_words:
            return self._is_known(word)
        # The known words all lose here, so only a rarer word is of use.
        return not self._begins_known_word(word)

    def _aim_sentence(self, endings: Sequence[Ending]) -> str:
        """Name a word to steer towards: if possible, one that another player cannot avoid."""
        wins = [ending for ending in endings if ending.seat != 0]
        forced_wins = [ending for ending in wins if ending.is_forced]
        word = self._examples(forced_wins or wins or endings)[0]
        if self._deciding_advisor is self._advisor.known_words and not self._is_known(word):
            goal = capitals(self._most_familiar_word_from(word))
            return f"Aim at {goal}, which begins with {capitals(word)}."
        return f"Aim at {capitals(word)}."

    def _examples(self, endings: Sequence[Ending]) -> list[str]:
        """Return the few words to name, the most familiar first."""
        words = by_familiarity((ending.word for ending in endings), self._known)
        examples = [word for word in words[:_MAX_EXAMPLES] if familiarity(word) != VULGAR]
        return examples or words[:1]

    def _word_description(self, word: str) -> str:
        """Return a word in capitals. If it is not known, add the known word that it begins."""
        if self._is_known(word) or not self._begins_known_word(word):
            return capitals(word)
        goal = capitals(self._most_familiar_word_from(word))
        return f"{capitals(word)}, a rarer word on the way to {goal}"

    def _most_familiar_word_from(self, beginning: str) -> str:
        """Return the best example of a word that has this beginning: a known one if any is."""
        known_words, shortest = self._advisor.known_words, self._min_length
        words = self._advisor.all_words.lexicon.words(beginning, min_length=shortest)
        if known_words.next_letters(beginning):
            words = known_words.lexicon.words(beginning, min_length=shortest)
            words = filter(self._is_known, words)
        return by_familiarity(islice(words, SEARCH_LIMIT), self._known)[0]

    def _is_known(self, word: str) -> bool:
        return self._known is None or word in self._known

    def _begins_known_word(self, word: str) -> bool:
        """Return whether a word of the lexicon is known, or is a prefix of a known word."""
        return word in self._advisor.known_words.lexicon


def _joined_with_or(items: Sequence[str]) -> str:
    """Return a list such as "A, B or C"."""
    *others, last = items
    return f"{', '.join(others)} or {last}" if others else last
