"""All that the page of a game shows of one moment."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from flask import render_template, request

from service.history import ToldMove, tell
from service.news import News, latest_news
from service.rewinding import UndoPoint, undo_points
from service.showing import ShownDecision, ShownGame, show
from service.table import Table, open_table
from web.api.schemas import MomentQuery
from web.pages.boards import Board, Offer, offers_in
from web.pages.forms import read
from web.pages.identity import watcher
from web.pages.links import address, game_url

LATEST_MOVES = 24
_KEPT_UNDER_COVER = ("branch", "at", "panel", "q", "who", "kind", "other", "other_at")


@dataclass(frozen=True)
class Scene:
    table: Table
    game: ShownGame
    at: int | None
    """As asked for: with None, the page follows the head."""
    seat: int | None
    """As asked for: with None, the page follows whichever of the caller's seats must decide."""

    @classmethod
    def asked_for(cls, game_id: str, *, at_most: bool = False) -> Self:
        """The moment that the query string names. With `at_most`, a move past the head means the head."""
        query, table = read(MomentQuery(), request.args), open_table(game_id, watcher())
        branch, at = table.branch(query["branch"]), query["at"]
        if at_most and at is not None:
            at = min(at, branch.head)
        return cls(table, show(table, branch, at, query["seat"]), at, query["seat"])

    def url(self, endpoint: str = "table.page", **changes: str | int | None) -> str:
        """A page for the same branch and seat, at the head unless `at` is given."""
        return game_url(endpoint, self.game, **({"seat": self.seat} | changes))

    @property
    def is_past(self) -> bool:
        return self.game.at < self.game.head

    @property
    def is_my_turn(self) -> bool:
        return bool(self.game.decisions)

    @property
    def shares_device(self) -> bool:
        """Whether the seats at this browser have secrets from each other."""
        over = self.table.game.is_open_book(self.table.branch(self.game.branch))
        return self.table.ruleset.has_secrets and len(self.game.my_seats) > 1 and not over

    @property
    def is_covered(self) -> bool:
        """Whether the table stays hidden until somebody says which seat is theirs."""
        return self.shares_device and self.seat is None

    @property
    def may_offer_seats(self) -> bool:
        game = self.game
        spare = sum(not game.seats[seat].invite for seat in game.my_seats) - (0 if self.table.game.imported else 1)
        return spare > 0 and game.playable and not game.result

    def cover(self, endpoint: str) -> str:
        """The page that asks who is looking, and then goes on to `endpoint` with the same query."""
        query = {name: request.args.get(name) for name in _KEPT_UNDER_COVER}
        onward = {seat: address(endpoint, self.game.id, seat=seat, **query) for seat in self.game.my_seats}
        return render_template("game/cover.html", game=self.game, onward=onward)

    @cached_property
    def undo_points(self) -> list[UndoPoint]:
        return undo_points(self.table, self.table.branch(self.game.branch))

    @cached_property
    def news(self) -> News | None:
        return latest_news(self.table, self.table.branch(self.game.branch))

    @cached_property
    def decisions(self) -> list[ShownDecision]:
        return [one for one in self.game.decisions if not self.shares_device or one.seat == self.seat]

    @property
    def choices(self) -> list[tuple[ShownDecision, list[Offer]]]:
        return [(decision, offers_in(decision)) for decision in self.decisions]

    @cached_property
    def board(self) -> Board:
        return Board(self.game, self.decisions)

    def moves(self, first: int, last: int) -> list[ToldMove]:
        return list(tell(self.table, self.table.branch(self.game.branch), self.game.seat, first, last))

    @cached_property
    def latest(self) -> list[ToldMove]:
        """The moves that led to this moment, the newest first."""
        return self.moves(max(0, self.game.at - LATEST_MOVES + 1), self.game.at)[::-1]

    @property
    def unseen(self) -> int:
        """How many of the latest moves came after the caller's last."""
        game = self.game
        if self.is_past or not game.my_seats:
            return 0
        mine = [game.seat] if self.shares_device else game.my_seats
        last = next((n for n, move in enumerate(self.latest) if move.seat in mine and not move.by_bot), None)
        if last is None:
            return len(self.latest) if game.at >= LATEST_MOVES else 0
        return last
