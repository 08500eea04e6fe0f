"""The sentences that explain advice, and the choice of the words that they name."""

from collections.abc import Iterable, Sequence
from itertools import islice

from wordgames.ghost._advisors import Advisors, TreeAdvisor
from wordgames.ghost._analysis import Option, is_certain, percentage
from wordgames.ghost._endings import SEARCH_LIMIT, Ending, EndingSearch
from wordgames.ghost._turns import describe_turn, letter_and_place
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
        self, tree: TreeAdvisor, advisors: Advisors, known: Lexicon | None, fragment: str
    ) -> None:
        self._all_words, self._known_words = tree.all_words, tree.known_words
        self._advisors = advisors
        self._players = advisors.players
        self._known = known
        self._fragment = fragment
        self._is_plain = tree.all_words.variant == "ghost"
        self._search = EndingSearch(advisors)
        self._deciding_advisor = advisors.deciding(fragment)
        # These two differ only if every word is known. The first is then true, and not the second.
        self._uses_known_words = self._deciding_advisor is advisors.among_known
        self._is_limited_to_known = self._deciding_advisor is not advisors.in_lexicon
        in_lexicon = advisors.in_lexicon.ranked_fragments(fragment)
        self._safe_in_lexicon = [x.fragment for x in in_lexicon if x.safe_by_seat[0]]

    def reason(self, options: Sequence[Option], finished_word: str | None) -> str:
        """Return the reason for the first of the options, or for there being none."""
        sentences = []
        if finished_word:
            sentences.append(f"{capitals(finished_word)} is already a word.")
        if not options:
            return " ".join([*sentences, f"{self._no_word_clause(finished_word)}."])
        if not self._all_words.graph.leads_to_word(self._fragment):
            sentences.append(f"{self._no_word_clause(None)}, so a challenge wins.")
            sentences.append("You could also play on.")
        if all(is_certain(option.casual_risk) for option in options):
            sentences += self._lost_sentences(options[0])
        else:
            sentences += self._fallback_sentences()
            explain = self._safe_sentences if options[0].safe else self._risky_sentences
            sentences += explain(options[0])
            sentences += self._rarer_turn_sentences(options)
        return " ".join(sentences)

    def _no_word_clause(self, finished_word: str | None) -> str:
        """Say that no word fits the fragment."""
        fits = f"{'begins with' if self._is_plain else 'contains'} {capitals(self._fragment)}"
        if finished_word:
            return f"No longer word {fits}"
        words = f"No word of {self._all_words.min_length} or more letters"
        return f"{words} {fits if self._fragment else 'is in the list'}"

    def _fallback_sentences(self) -> list[str]:
        """Say why the advice comes from the whole lexicon and not the known words, if it does."""
        if self._uses_known_words:
            return []
        if self._known_words.graph.longer_fragments(self._fragment):
            return ["Every known word loses from here."]
        if self._fragment:
            return [f"No known word goes on from {capitals(self._fragment)}."]
        return ["No known word counts."]

    def _lost_sentences(self, best: Option) -> list[str]:
        """Explain a fragment from which every turn of the lexicon loses."""
        turn = self._turn(best.fragment)
        if best.completes_word:
            added = letter_and_place(self._fragment, best.fragment, self._all_words.variant)
            verdict = f"Every letter that leads to a word finishes one: {added} makes"
            verdict += f" {self._word_description(best.fragment)}."
            if self._players == 1:
                return [verdict]
            return [verdict, "A bluff is the only chance."]
        if self._players == 1:
            endings = self._search.endings(best.fragment, self._deciding_advisor).found
            verdict = f"Alone you must finish a word, and {turn} puts that off."
            return [verdict, self._aim_sentence(endings)]
        verdict = "Every letter loses, whatever the others do"
        in_lexicon = self._advisors.in_lexicon.options(self._fragment)
        if any(any(option.losses_by_seat[1:]) for option in in_lexicon):
            verdict = "Every letter loses unless another player finishes a word by mistake"
        answer = capitals(self._most_familiar_word_for(best.fragment))
        return [
            f"{verdict}, so a bluff is the only chance.",
            f"To play on without one, add {turn}, and say {answer} if you are challenged.",
        ]

    def _safe_sentences(self, best: Option) -> list[str]:
        """Explain a safe turn: who must finish which words, and whether a rarer one beats it."""
        played = best.fragment
        result = self._search.endings(played, self._deciding_advisor)
        endings, is_complete = result
        is_safe_in_lexicon = played in self._safe_in_lexicon
        if is_complete and self._is_limited_to_known and is_safe_in_lexicon:
            # Rarer words may end the round too, and then the known ones are only examples.
            in_lexicon = self._search.endings(played, self._advisors.in_lexicon)
            is_complete = in_lexicon.is_complete and result.words == in_lexicon.words
        loser = "another player"
        if self._players == 2 or (is_complete and all(ending.seat == 1 for ending in endings)):
            loser = "the next player"
        examples = self._examples(endings)
        listed = _joined_with_or([capitals(word) for word in examples])
        if not is_complete or len(examples) < len(endings):
            listed = f"a word such as {listed}"
        verdict = "safe" if is_safe_in_lexicon else "safe among known words"
        sentences = [f"{self._turn(played)} is {verdict}: {loser} must finish {listed}."]
        if not any(map(self._can_aim_at, examples)):
            sentences.append(self._aim_sentence(endings))
        if not is_safe_in_lexicon:
            rarer = by_familiarity(self._search.losing_words(played), None)[0]
            sentences.append(f"A player who knows the rarer {capitals(rarer)} could beat you.")
        return sentences

    def _risky_sentences(self, best: Option) -> list[str]:
        """Explain a turn that is not safe but has a chance: its risks, and a word to aim at."""
        turn = self._turn(best.fragment)
        opening = "Among known words, no letter" if self._is_limited_to_known else "No letter"
        casual = f"{percentage(best.casual_risk)} against casual players"
        if is_certain(best.expert_risk):
            sentences = [
                f"{opening} can beat an expert.",
                f"{turn} is your best try: your chance of losing is {casual}.",
            ]
        elif best.expert_risk == 0:
            sentences = [
                f"{opening} is safe if the others work together.",
                f"{turn} never loses to experts who each play for themselves, and your chance"
                f" of losing is {casual}.",
            ]
        else:
            sentences = [
                f"{opening} is safe.",
                f"{turn} is your best try: your chance of losing is"
                f" {percentage(best.expert_risk)} against experts and {casual}.",
            ]
        endings = self._search.endings(best.fragment, self._deciding_advisor).found
        return [*sentences, self._aim_sentence(endings)]

    def _rarer_turn_sentences(self, options: Sequence[Option]) -> list[str]:
        """Name a turn that is safe in the lexicon, if the advice is not sure to be."""
        safe_fragments = self._safe_in_lexicon
        best = options[0]
        if not safe_fragments or (best.safe and best.fragment in safe_fragments):
            return []
        listed = {option.fragment for option in options}
        # Prefer a turn that is not among the options, since the player has not seen it. Failing
        # that, prefer the advised turn.
        played = min(safe_fragments, key=lambda x: (x in listed, x != best.fragment))
        words = self._search.endings(played, self._advisors.in_lexicon).words
        rarer = {word for word in words if not self._is_on_the_way(word)} or words
        example = capitals(by_familiarity(rarer, None)[0])
        needed = f"the rarer {example}" if len(rarer) == 1 else f"rarer words such as {example}"
        return [f"If you know {needed}, {self._turn(played)} is safe."]

    def _turn(self, played: str) -> str:
        """Name the turn that makes a fragment."""
        return describe_turn(self._fragment, played, self._all_words.variant)

    def _can_aim_at(self, word: str) -> bool:
        """Return whether naming an ending tells the player what to steer towards."""
        if self._uses_known_words:
            return self._is_known(word)
        # The known words all lose here, so only a rarer word is of use.
        return not self._is_on_the_way(word)

    def _aim_sentence(self, endings: Sequence[Ending]) -> str:
        """Name a word to steer towards: if possible, one that another player cannot avoid."""
        wins = [ending for ending in endings if ending.seat != 0]
        forced_wins = [ending for ending in wins if ending.is_forced]
        word = self._examples(forced_wins or wins or endings)[0]
        if self._uses_known_words and not self._is_known(word):
            goal = capitals(self._most_familiar_word_for(word))
            holds = "begins with" if self._is_plain else "contains"
            return f"Aim at {goal}, which {holds} {capitals(word)}."
        return f"Aim at {capitals(word)}."

    def _examples(self, endings: Sequence[Ending]) -> list[str]:
        """Return the few words to name, the most familiar first."""
        words = by_familiarity((ending.word for ending in endings), self._known)
        examples = [word for word in words[:_MAX_EXAMPLES] if familiarity(word) != VULGAR]
        return examples or words[:1]

    def _word_description(self, word: str) -> str:
        """Return a word in capitals. If it is not known, add the known word that it leads to."""
        if self._is_known(word) or not self._is_on_the_way(word):
            return capitals(word)
        goal = capitals(self._most_familiar_word_for(word))
        return f"{capitals(word)}, a rarer word on the way to {goal}"

    def _most_familiar_word_for(self, fragment: str) -> str:
        """Return the best example of a word that fits a fragment: a known one if any is."""
        words: Iterable[str]
        if self._known_words.graph.leads_to_word(fragment):
            words = filter(self._is_known, self._known_words.words_that_fit(fragment))
        else:
            words = self._all_words.words_that_fit(fragment)
        return by_familiarity(islice(words, SEARCH_LIMIT), self._known)[0]

    def _is_known(self, word: str) -> bool:
        return self._known is None or word in self._known

    def _is_on_the_way(self, word: str) -> bool:
        """Return whether a word of the lexicon is known, or can grow into a known word."""
        return word in self._known_words.lexicon


def _joined_with_or(items: Sequence[str]) -> str:
    """Return a list such as "A, B or C"."""
    *others, last = items
    return f"{', '.join(others)} or {last}" if others else last
