"""`View`: a game as one player, or a spectator, sees it."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from wordgames._support.checks import StrPath
from wordgames._support.lazy import Lazy, evaluated_state
from wordgames.lexicon import Lexicon
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._board.position import (
    Position,
    exchanges_operation,
    trusted_position,
    unseen_tiles,
)
from wordgames.scrabble._formats import view_json
from wordgames.scrabble._game.knowledge import known_in_view
from wordgames.scrabble._game.turns import Event
from wordgames.scrabble._pieces.ending import Scoreless


@dataclass(frozen=True)
class View:
    """All that one player may know of a game, and nothing else.

    Attributes:
        player: Whose view it is; empty for a spectator, who has no rack.
        to_move: Whose turn it is.
        position: The board, the racks and the scores, with this player first. Another player's
            rack has only the tiles that are certain, from a withdrawn play or by counting.
        names: The players, in the order of the position's scores.
        bag_size: The number of tiles in the bag.
        can_exchange: Whether the player to move may exchange. The bag must hold enough tiles, and
            they must not have reached `Rules.exchange_limit`.
        can_challenge: Whether the last play is open to a challenge.
        can_play: False when the last play ends the game, and can only be accepted or challenged.
        seed: A number for this turn, from which a bot can draw its random choices.
        history: Every event so far as the other players saw it: with no rack, and with the size
            of an exchange as its `tiles`.
        order: The players in the order of play, which is that of each event's `seat`.
        ending: Why the game ended, as `Game.ending` says; None until it has.
        winners: Who won, once it has.
        known_before_last_turn: The tiles that this player knew, before the last turn, to be on a
            single opponent's rack and in the bag. `infer` uses them.
    """

    player: str
    to_move: str
    position: Position = field(repr=False)
    names: tuple[str, ...]
    bag_size: int
    can_exchange: bool
    can_challenge: bool
    can_play: bool
    seed: int = field(compare=False)
    history: Lazy[tuple[Event, ...]] = Lazy(())  # noqa: RUF009
    order: tuple[str, ...] = ()
    ending: str | None = None
    winners: tuple[str, ...] = ()
    known_before_last_turn: tuple[str, str] = field(default=("", ""), compare=False, repr=False)

    @property
    def board(self) -> Board:
        """A copy of the board, to try moves on."""
        return self.position.board

    @property
    def rack(self) -> str:
        """This player's tiles."""
        return self.position.racks[0]

    @property
    def scores(self) -> dict[str, int]:
        """Every player's total."""
        return dict(zip(self.names, self.position.scores, strict=True))

    def to_json(self) -> str:
        """Write the view as JSON, to send to its player.

        Returns:
            The text. It leaves out the `seed`, which could reveal the order of the bag.
        """
        return view_json.dumps({each.name: getattr(self, each.name) for each in fields(self)})

    @classmethod
    def from_json(cls, text: str, lexicon: Lexicon | StrPath | None = None) -> "View":
        """Read what `to_json` wrote.

        Args:
            text: The JSON.
            lexicon: The words for the view's board. By default the board has the embedded list if
                the game used that, and otherwise no lexicon. If the game had a list of its own, a
                bot refuses the view unless that list is given here.

        Returns:
            The view. Its `seed` is a hash of the text.

        Raises:
            FormatError: The text is not a view, is damaged, or is of a later format version.
            LimitError: It is larger than 4 MiB.
            FileError: *lexicon* is the path of a file that cannot be read.
        """
        return cls(**view_json.loads(text, lexicon), seed=_hashed_seed(text))

    def __getstate__(self) -> dict[str, Any]:
        return evaluated_state(self)

    def __repr__(self) -> str:
        return f"<View for {self.player or 'a spectator'!r} after {len(self.history)} events>"


class PublicState(NamedTuple):
    """What everyone can see of a game at one moment.

    Attributes:
        order: The players' names, by seat.
        board: The board, which nobody may play on afterwards.
        scores: Each seat's total.
        exchanges: How often each seat has exchanged.
        seat: The player to move.
        bag_size: The number of tiles in the bag.
        scoreless: The run of scoreless turns that led here.
        history: `View.history`, or a function that is called for it if it is read.
        can_challenge: Whether the last play is open to a challenge.
        can_play: False once the game has ended, or while the play that ends it is open.
        ending: Why the game ended, if it has.
        winners: Who won, once it has.
    """

    order: tuple[str, ...]
    board: Board
    scores: tuple[int, ...]
    exchanges: Sequence[int]
    seat: int
    bag_size: int
    scoreless: Scoreless
    history: tuple[Event, ...] | Callable[[], tuple[Event, ...]]
    can_challenge: bool = False
    can_play: bool = True
    ending: str | None = None
    winners: tuple[str, ...] = ()


def view_of(
    state: PublicState, seat: int, rack: tuple[str, ...] | None, events: Sequence[Event], seed: int
) -> View:
    """Return the view of the player in *seat*. With None for their *rack*, it is a spectator's.

    *events* must show that player's own racks and exchanges. They are needed only once that player
    has exchanged or a play has been withdrawn.
    """
    order, board, rules = state.order, state.board, state.board.rules
    others: Sequence[tuple[str, ...]] = [()] * (len(order) - 1)
    known_before = "", ""
    has_seen_tiles = bool(events) and any(
        event.kind == "withdrawn" or (event.kind == "exchange" and event.seat == seat)
        for event in events
    )
    # `known_in_view` is right in every case, but it is slow, so the usual cases do without it.
    if not has_seen_tiles and not state.bag_size and rack and len(order) == 2:
        others = [unseen_tiles(board, rack)]
    elif has_seen_tiles or not state.bag_size:
        others, known_before = known_in_view(board, events, len(order), seat, rack)
    scores = state.scores[seat:] + state.scores[:seat]
    operations = exchanges_operation(rules, state.exchanges, seat)
    has_tiles = state.bag_size >= max(rules.exchange_minimum, 1)
    has_exchanges = state.exchanges[state.seat] != rules.exchange_limit
    return View(
        player="" if rack is None else order[seat],
        to_move=order[state.seat],
        position=trusted_position(
            board, (rack or (), *others), scores, state.scoreless, operations
        ),
        names=order[seat:] + order[:seat],
        bag_size=state.bag_size,
        can_exchange=state.can_play and has_tiles and has_exchanges,
        can_challenge=state.can_challenge,
        can_play=state.can_play,
        seed=seed,
        history=state.history,
        order=order,
        ending=state.ending,
        winners=state.winners,
        known_before_last_turn=known_before,
    )


def view_seed(game_seed: int, steps: int) -> int:
    """Return the `View.seed` of a game after so many steps."""
    return _hashed_seed(f"{game_seed} {steps}")


def _hashed_seed(text: str) -> int:
    """Return a 64-bit hash of text. A view has such a seed, as the game's would reveal the bag."""
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest())
