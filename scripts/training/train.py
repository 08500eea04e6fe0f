"""Train the built-in leave values and win models, and write them into the package.

    python scripts/training/train.py [RULES ...]

With no names, it trains all the built-in rules but `standard` and `twelve`, whose commands are in
docs/technical.md. It needs numpy, and these Debian packages:

    wcatalan wdutch wfrench wngerman wnorwegian wpolish hunspell-ca hunspell-de-de-frami
    hunspell-el hunspell-es hunspell-fr-classical hunspell-nl hunspell-sl hunspell-sv hunspell-tr
"""

import sys
from pathlib import Path

from word_lists import SOURCES, training_words

from wordgames import Lexicon, scrabble

DATA = Path(__file__).parents[2] / "src/wordgames/scrabble/data"
NAMES = [*SOURCES, "super", "wordfeud", "words-with-friends"]
LEAVE_GAMES = 20_000
# From 32,000 games on, training fine-tunes the network. That showed no gain for another language on
# the standard board: over 12,000 games, it won 50.2% in French and 50.1% in Polish. So the
# languages get fewer games, and keep the standard network.
WIN_GAMES_FOR_A_LANGUAGE, WIN_GAMES_FOR_A_BOARD = 30_000, 32_000


def train_leaves(rules: scrabble.Rules, words: Lexicon) -> None:
    """Write the leave values of built-in rules."""
    games = LEAVE_GAMES // 2 if rules == scrabble.SUPER else LEAVE_GAMES  # Its games are longer.
    leaves = scrabble.train_leaves(rules, words, games=games, seed=1)
    leaves.save(DATA / f"{rules.name}-leaves.csv")


def train_wins(rules: scrabble.Rules, words: Lexicon) -> None:
    """Write the win model of built-in rules, which is for the leave values just written."""
    leaves = scrabble.Leaves.from_file(DATA / f"{rules.name}-leaves.csv", rules=rules)
    games = WIN_GAMES_FOR_A_LANGUAGE if rules.name in SOURCES else WIN_GAMES_FOR_A_BOARD
    model = scrabble.train_win_model(rules, words, games=games, seed=1, leaves=leaves)
    model.save(DATA / f"{rules.name}-wins.csv")


def main() -> None:
    """Train the rules that the command line names, or else all."""
    for name in sys.argv[1:] or NAMES:
        rules = scrabble.Rules.named(name)
        words = training_words(rules)
        print(f"{name}: {len(words):,} words", flush=True)
        train_leaves(rules, words)
        train_wins(rules, words)


if __name__ == "__main__":
    main()
