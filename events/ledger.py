"""The fold of a game's records into its seats and branches. It never looks inside a move's events."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from events.game import Game
from events.records import GameCreated, MoveMade, Record, Seat, SeatChanged, SeedOpened
from events.tree import MAIN, UNSTARTED, Branch, Stretch, Tip


class Nonsense(Exception):
    """A record that cannot follow those before it."""


class Ledger:
    """Holds a whole game in memory. `Journal` is the same fold, with the database behind it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.changed: set[int] = set()
        self._branches: dict[int, Branch] = {}
        self._tips: dict[tuple[int, int], Tip] = {}

    @classmethod
    def replay(cls, game_id: str, records: Iterable[tuple[Record, str]]) -> Self:
        """Fold records, each with its hash, from the first."""
        rest = iter(records)
        first, first_hash = next(rest)
        ledger = cls(founded(game_id, first))
        ledger.begin(first_hash)
        for record, record_hash in rest:
            ledger.apply(record, record_hash)
        return ledger

    def begin(self, first_hash: str) -> None:
        self.game = replace(self.game, hash=first_hash)
        self._put(Branch(0, MAIN, (Stretch(0, 0),), UNSTARTED, seed=0))

    def branch(self, branch_id: int) -> Branch:
        require(branch_id in self._branches, f"there is no branch {branch_id}")
        return self._branches[branch_id]

    def branches(self) -> list[Branch]:
        return sorted(self._branches.values(), key=lambda branch: branch.id)

    def tip(self, branch: Branch, at: int) -> Tip:
        require(0 <= at <= branch.head, f"branch “{branch.name}” has no move {at}")
        return self._tips[branch.line_at(at), at]

    def apply(self, record: Record, record_hash: str) -> None:
        require(record.no == self.game.last + 1, f"record {self.game.last + 1} should come here, not {record.no}")
        self.game = replace(self.game, last=record.no, hash=record_hash, updated=record.time)
        match entry := record.entry:
            case MoveMade():
                self._move(record, entry)
            case SeatChanged():
                self._seat(entry)
            case SeedOpened():
                self.game = replace(self.game, open_seeds=(*self.game.open_seeds, entry.seed))
            case GameCreated():
                raise Nonsense("the game is created a second time")

    def _move(self, record: Record, move: MoveMade) -> None:
        branch, seats = self.branch(move.branch), range(len(self.game.seats))
        follows = move.at == branch.head + 1 and move.parent == (branch.tip.no if move.at else None)
        require(follows, f"move {move.at} does not follow the head of its branch")
        require(branch.tip.winners is None, "a move is made after the end of the game")
        named = (move.seat or 0, *(wait.seat for wait in move.waiting), *(move.winners or ()))
        require(all(seat in seats for seat in named), "the move names a seat that the game does not have")
        tip = self._tips[branch.line, move.at] = Tip.of(record.no, move)
        self._put(replace(branch, tip=tip))

    def _seat(self, change: SeatChanged) -> None:
        seats = list(self.game.seats)
        require(0 <= change.seat < len(seats), f"there is no seat {change.seat}")
        seats[change.seat] = _sound(change.to)
        self.game = replace(self.game, seats=tuple(seats))
        self.changed.update(branch.id for branch in self.branches())

    def _put(self, branch: Branch) -> None:
        self._branches[branch.id] = branch
        self.changed.add(branch.id)
        game = self.game
        if branch.id == game.main and branch.tip != game.tip:
            self.game = replace(game, tip=branch.tip, ended=None if branch.tip.winners is None else game.last)


def founded(game_id: str, first: Record) -> Game:
    created = first.entry
    if first.no != 0 or not isinstance(created, GameCreated):
        raise Nonsense("the first record must create the game")
    return Game(
        id=game_id,
        ruleset=created.ruleset,
        variant=created.variant,
        title=created.title,
        pack=created.pack,
        dice=created.dice,
        visibility=created.visibility,
        host=first.by,
        seats=tuple(map(_sound, created.seats)),
        created=first.time,
        updated=first.time,
        chosen_seed=created.chosen_seed,
    )


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Nonsense(otherwise)


def _sound(seat: Seat) -> Seat:
    require((seat.kind == "player") == (seat.player is not None), "only a person's seat names a player, and each does")
    require(seat.kind != "bot" or seat.level is not None, "a bot's seat must name its level")
    return seat
