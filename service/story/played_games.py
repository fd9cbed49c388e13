"""The games that make up a player's career, each once however many copies of it they have."""

import math
from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import select

from events.fold.game import Game
from events.store.game_lists import GameFilter, games_of
from service.adapters.database import connection, db
from service.adapters.models import FormerPlayer
from service.people.players import names_of
from service.play.makers import name_of, person_of
from service.story.game_totals import totals_of
from service.story.measures import MOVES
from service.story.tally import GameTotals, Share

CAREER_GAMES = 2_000


class Played(Struct):
    """One game, and one player's part in it."""

    game: Game
    totals: GameTotals
    share: Share
    held: list[int]
    """The seats that they had at its end, or have now."""
    names: list[str] = []
    """Of those who had each seat then."""
    resigned: bool = False
    """Whether the game ended with it, or went on without them."""

    @property
    def is_abandoned(self) -> bool:
        ending = self.game.tip.cut_short
        return ending is not None and ending.kind == "abandoned" and not self.resigned

    @property
    def seats(self) -> list[int]:
        return sorted({*self.held, *self.share.seats})

    @property
    def is_finished(self) -> bool:
        """An end that bots played out in all their seats is not theirs. An abandoned game has no result."""
        if self.resigned or self.is_abandoned:
            return self.resigned
        return self.game.tip.winners is not None and not self.totals.played_out.issuperset(self.seats)

    def won_with(self, seats: Sequence[int]) -> bool:
        """A seat's win goes to whoever held it at the end, and to whoever made most of its moves."""
        won = {*(self.game.tip.winners or ())}.intersection(seats) - self.totals.played_out
        return not self.resigned and any(seat in self.held or self._made_most(seat) for seat in won)

    def _made_most(self, seat: int) -> bool:
        return 2 * self.share.seats.get(seat, {}).get(MOVES, 0) > self.totals.moves.get(seat, 0)


def played_games(player: str, patience: float = math.inf) -> tuple[list[Played], int]:
    """The most recently changed first; and how many more could not be counted within `patience` seconds."""
    games = games_of(connection(), player, GameFilter(), None, CAREER_GAMES)
    counted = totals_of(games, patience)
    by_origin: dict[str, list[Played]] = {}
    for game in games:
        if totals := counted.get(game.id):
            held = [seat for seat, maker in enumerate(totals.company) if maker.player == player]
            one = Played(game, totals, totals.shares.get(player) or Share(), held)
            if (departure := game.departure_of(player)) and departure.resigned:
                one.held = list(departure.resigned)
                one.resigned = True
            elif ending := game.tip.cut_short:
                one.resigned = bool({*held} & {*ending.seats}) and {*held}.isdisjoint(game.tip.winners or ())
            if one.seats:
                by_origin.setdefault(totals.origin, []).append(one)
    played = [max(copies, key=_progress) for copies in by_origin.values()]
    _add_names(played)
    return played, len(games) - len(counted)


def _progress(one: Played) -> tuple[bool, int, bool, int]:
    """Of copies, the one that has gone furthest counts, and of equals the original."""
    return one.is_finished, one.game.tip.at, not one.game.copy_of, -one.game.imported


def _add_names(played: Sequence[Played]) -> None:
    names = names_of({person_of(maker) for one in played for maker in one.totals.company if maker.player})
    imported = [one.game.id for one in played if one.game.imported]
    former: dict[str, dict[str, str]] = {}
    for row in db.session.scalars(select(FormerPlayer).where(FormerPlayer.game_id.in_(imported))):
        former.setdefault(row.game_id, {})[row.player_id] = row.name
    for one in played:
        strangers = {
            player: name for player, name in former.get(one.game.id, {}).items() if player not in one.game.members
        }
        known = names | strangers if strangers else names
        one.names = [name_of(maker, known) for maker in one.totals.company]
