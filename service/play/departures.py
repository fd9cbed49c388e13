"""Leaving a table for good, and being removed from one by its host."""

from msgspec.structs import replace
from sqlalchemy import ColumnElement, delete, or_, select, true

from events.fold.branches import MAIN
from events.records import Departed, HostPassed, Seat, SeatChanged
from service.adapters.database import db, now
from service.adapters.models import Invite, WayBack, new_id
from service.errors import Invalid, NotAllowed, NotFound
from service.play.game_view import ShownGame, show
from service.play.orders_due import drop_orders
from service.play.seat_rights import is_host
from service.play.table import Table, change
from service.play.table_webhook import drop_webhook_of


def others_at(table: Table, player: str | None) -> list[str]:
    """The members but for one: the host first, then those who have a seat."""
    game = table.game
    in_order = dict.fromkeys((game.host, *game.people, *sorted(game.members)))
    return [member for member in in_order if member and member != player]


def next_host(table: Table) -> str | None:
    return next(iter(others_at(table, table.game.host)), None)


def successor_in_seat(table: Table, player: str) -> Seat:
    """Who gets a person's seats: nobody yet before the start, the host in a logbook, and otherwise a bot."""
    game = table.game
    if game.status(game.tip) == "open" and game.tip.at == 0:
        return Seat("open")
    if table.ruleset.variant(game.variant).logged:
        return Seat("player", others_at(table, player)[0])
    return Seat("bot", level="standard")


def release_seats(table: Table, player: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Hand on a person's seats, and end their claims and invites. Returns the seats that they held, and had lent."""
    game, successor = table.game, successor_in_seat(table, player)
    held = tuple(game.seats_of(player))
    lent = tuple(number for number, seat in enumerate(game.seats) if player in seat.lenders)
    for number in (*held, *lent):
        old = game.seats[number]
        new = successor if number in held else old
        lenders = [lender for lender in old.lenders if lender not in (player, new.player)]
        to = replace(new, lent_by=next(iter(lenders), None), passed_on_by=tuple(lenders[1:]))
        is_last = game.people == (player,) and number == held[-1]
        table.journal.append(SeatChanged(number, to, pause=is_last or None), table.caller, now())
    for number in held:
        drop_orders(game.id, number)
    kept_for_them = Invite.game_id == game.id, Invite.meant_for == player, Invite.taken_by.is_(None)
    db.session.execute(delete(Invite).where(*kept_for_them))
    _renew_invites(table, or_(Invite.made_by == player, Invite.seat.in_(held)))
    return held, lent


def leave(game_id: str, caller: str) -> None:
    def go(table: Table) -> None:
        if caller not in table.game.members:
            raise NotAllowed("You are watching this game, and have no place at it to leave.")
        if not others_at(table, caller):
            raise NotAllowed("Nobody else is at this table. Abandon the game or archive it instead.")
        _depart(table, caller)

    change(game_id, caller, go)


def remove(game_id: str, caller: str, player: str) -> ShownGame:
    return change(game_id, caller, lambda table: _remove(table, player))


def remove_from_seat(game_id: str, caller: str, seat: int, lender: bool = False) -> ShownGame:
    """Its player. If it has none, or with `lender`, the last person who lent it or resigned from it."""

    def find_and_remove(table: Table) -> ShownGame:
        game = table.game
        _require_host(table)
        if seat not in range(len(game.seats)):
            raise Invalid(f"This game's seats are 0 to {len(game.seats) - 1}.", "seat")
        resigned = [one.player for one in game.departed or () if seat in one.seats and not one.gone]
        people = [*resigned, *game.seats[seat].lenders, None if lender else game.seats[seat].player]
        if not (player := next(filter(None, reversed(people)), None)):
            raise Invalid("That seat has no such person.", "seat")
        return _remove(table, player)

    return change(game_id, caller, find_and_remove)


def _require_host(table: Table) -> None:
    if not is_host(table):
        raise NotAllowed("Only the host can remove somebody from the table.")


def _remove(table: Table, player: str) -> ShownGame:
    _require_host(table)
    if player == table.caller:
        raise Invalid("You cannot remove yourself. Leave the table instead.", "seat")
    if player not in table.game.members:
        raise NotFound("That person is not at this table.")
    _depart(table, player)
    # They may know any link that was sent to the group, and could use it under another name.
    _renew_invites(table, true())
    db.session.execute(delete(WayBack).where(WayBack.game_id == table.game.id, WayBack.used_at.is_(None)))
    drop_webhook_of(table, player)
    return show(table, table.branch(MAIN))


def _depart(table: Table, player: str) -> None:
    if player == table.game.host and (heir := next_host(table)):
        table.journal.append(HostPassed(heir), table.caller, now())
    departed = Departed(player, "left" if player == table.caller else "removed", *release_seats(table, player))
    table.journal.append(departed, table.caller, now())
    table.journal.save()


def _renew_invites(table: Table, which: ColumnElement[bool]) -> None:
    """Those links stop working. A seat that is kept for somebody stays so, and each open seat has a link that works."""
    game, unused = table.game, (Invite.game_id == table.game.id, Invite.taken_by.is_(None))
    db.session.execute(delete(Invite).where(*unused, which, Invite.meant_for.is_(None)))
    for addressed in db.session.scalars(select(Invite).where(*unused, which)).all():
        addressed.code = new_id()
        addressed.made_by = None
    kept = set(db.session.scalars(select(Invite.seat).where(*unused)))
    bare = (number for number, seat in enumerate(game.seats) if seat.kind == "open" and number not in kept)
    db.session.add_all(Invite(game_id=game.id, seat=number) for number in bare)
    db.session.flush()
