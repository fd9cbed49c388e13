"""Handing a seat to a bot or another person, and taking it back. Every change is a record."""

from itertools import takewhile

from msgspec.structs import replace
from sqlalchemy import ColumnElement, delete, select

from domain.kernel.ai.levels import LEVELS
from events.fold.branches import MAIN
from events.records import Seat, SeatChanged
from service.adapters.database import db, now
from service.adapters.models import Invite
from service.errors import Invalid, MovedOn, NotAllowed, NotFound
from service.play.game_view import ShownGame, show
from service.play.invitations import invites_for
from service.play.orders_due import drop_orders
from service.play.seat_rights import SeatRights, has_acted_since, is_host, rights, would_peek
from service.play.table import Table, change
from service.text import is_key


def _numbered(table: Table, number: int) -> Seat:
    if number not in range(len(table.game.seats)):
        raise Invalid(f"This game's seats are 0 to {len(table.game.seats) - 1}.", "seat")
    if table.game.archived and table.caller in table.game.members:
        raise NotAllowed("This game is archived. Restore it first.")
    return table.game.seats[number]


def _refusal(table: Table, number: int, allowed: SeatRights) -> NotAllowed:
    if table.game.departure_of(table.caller):
        return NotAllowed("You are out of this game. To play again, you need a new invite from one of its players.")
    if allowed.hand_on:
        return NotAllowed("You have a seat already, and would see this one's secrets. Hand it to a bot or a friend.")
    if table.caller in table.game.seats[number].lenders:
        return NotAllowed("You have another seat, and would see this one's secrets. Its player can invite you to it.")
    if allowed.idle_from is not None:
        minutes = int((allowed.idle_from - now()).total_seconds() // 60) + 1
        later = f"{minutes} minute(s)" if minutes < 120 else f"{minutes // 60} hours"
        return NotAllowed(f"That seat is not idle yet. You can hand it on in {later}.")
    return NotAllowed("That seat is not yours. Only the host can hand on another's seat, once the game waits for it.")


def _reseat(table: Table, number: int, to: Seat, pause: bool | None = None) -> None:
    old = table.game.seats[number]
    if to != old or pause is not None:
        table.journal.append(SeatChanged(number, to, pause), table.caller, now())
        table.journal.save()
    if (to.kind, to.player) != (old.kind, old.player):
        db.session.execute(delete(Invite).where(*_unused(table, number)))
        drop_orders(table.game.id, number)


def _unused(table: Table, number: int) -> tuple[ColumnElement[bool], ...]:
    return Invite.game_id == table.game.id, Invite.seat == number, Invite.taken_by.is_(None)


def _after(old: Seat, new: Seat) -> Seat:
    """The new seat, with those who may take it back. Taking it back ends the claims of those who came later."""
    holders = (*old.lenders, *filter(None, [old.player]))
    lenders = tuple(takewhile(lambda holder: holder != new.player, holders))
    return replace(new, lent_by=next(iter(lenders), None), passed_on_by=lenders[1:])


def _sit_down(table: Table, number: int) -> None:
    old = table.game.seats[number]
    as_before = old.kind == "open" and old.leaves_small_choices
    _reseat(table, number, _after(old, Seat("player", table.caller, leaves_small_choices=as_before)))


def _require_room_for_bot(table: Table, number: int) -> None:
    game = table.game
    if table.ruleset.variant(game.variant).logged:
        raise Invalid("A logbook records a game that people play, so it has no bots.", "kind")
    if game.dice == "table" and all(seat.kind == "bot" for n, seat in enumerate(game.seats) if n != number):
        raise Invalid("With table dice a person must have a seat, to draw from the real decks.", "kind")


def _leaves_only_bots(table: Table, number: int) -> bool:
    """Whether no person would have a seat, with a bot in this one."""
    return all(seat.kind == "bot" for n, seat in enumerate(table.game.seats) if n != number)


def would_leave_game_to_bots(table: Table, number: int) -> bool:
    """Whether the caller, by handing this seat to a bot, would set bots playing to the end."""
    game = table.game
    if number not in range(len(game.seats)) or game.seats[number].kind != "player" or game.ended is not None:
        return False
    return game.dice == "server" and _leaves_only_bots(table, number) and rights(table, number).hand_on


def hand_to_bot(game_id: str, caller: str, seat: int, level: str | None = None, pause: bool | None = None) -> ShownGame:
    """`pause` says whether the bots wait for a person to return, where none has a seat afterwards."""
    if level not in (None, *LEVELS):
        raise Invalid(f"There is no such bot level. There are: {', '.join(LEVELS)}.", "level")

    def hand_on(table: Table) -> ShownGame:
        old = _numbered(table, seat)
        if not (allowed := rights(table, seat)).hand_on:
            raise _refusal(table, seat, allowed)
        _require_room_for_bot(table, seat)
        bot = Seat("bot", level=level or old.level or "standard", people_keep_choices=old.people_keep_choices)
        switches = _leaves_only_bots(table, seat) and pause != bool(table.game.paused)
        _reseat(table, seat, _after(old, bot), pause if switches else None)
        return show(table, table.branch(MAIN))

    return change(game_id, caller, hand_on)


def take_seat(game_id: str, caller: str, seat: int) -> ShownGame:
    """Take back a seat that one has lent; or, as the host, a bot's, an open or an idle one."""

    def take(table: Table) -> ShownGame:
        if _numbered(table, seat).player != caller:
            is_kept = any(invite.seat == seat for invite in invites_for(caller, game_id))
            if not (allowed := rights(table, seat)).take and not (is_kept and not table.game.archived):
                raise _refusal(table, seat, allowed)
            _sit_down(table, seat)
        return show(table, table.branch(MAIN))

    return change(game_id, caller, take)


def adjust_seat(
    game_id: str,
    caller: str,
    seat: int,
    leaves_small_choices: bool | None = None,
    people_keep_choices: bool | None = None,
) -> ShownGame:
    def adjust(table: Table) -> ShownGame:
        to = _numbered(table, seat)
        if not rights(table, seat).adjust:
            raise NotAllowed("You can set this for your own seats, and for the bots of a co-operative game.")
        if leaves_small_choices is not None:
            if to.kind != "player" and leaves_small_choices:
                raise Invalid("A bot makes its small choices anyway.", "leaves_small_choices")
            to = replace(to, leaves_small_choices=leaves_small_choices)
        if people_keep_choices is not None:
            if to.kind != "bot" and people_keep_choices:
                raise Invalid("This is for a bot's seat.", "people_keep_choices")
            to = replace(to, people_keep_choices=people_keep_choices)
        _reseat(table, seat, to)
        return show(table, table.branch(MAIN))

    return change(game_id, caller, adjust)


def offer_seat(game_id: str, caller: str, seat: int) -> ShownGame:
    """Make an invite to a seat. Whoever has the seat plays on until somebody takes it."""

    def invite(table: Table) -> ShownGame:
        _numbered(table, seat)
        if not (allowed := rights(table, seat)).hand_on:
            raise _refusal(table, seat, allowed)
        if (unused := db.session.scalar(select(Invite).where(*_unused(table, seat)))) is None:
            db.session.add(Invite(game_id=game_id, seat=seat, made_by=caller, made_at=table.game.last))
        else:
            unused.made_by, unused.made_at = caller, table.game.last
        return show(table, table.branch(MAIN))

    return change(game_id, caller, invite, lock=True)


def withdraw_invite(game_id: str, caller: str, seat: int) -> ShownGame:
    """The link stops working. An open seat gets a new one."""

    def withdraw(table: Table) -> ShownGame:
        is_open = _numbered(table, seat).kind == "open"
        if not rights(table, seat).hand_on and not is_host(table):
            raise NotAllowed("That seat is not yours.")
        db.session.execute(delete(Invite).where(*_unused(table, seat)))
        if is_open:
            db.session.add(Invite(game_id=game_id, seat=seat, made_by=caller))
        return show(table, table.branch(MAIN))

    return change(game_id, caller, withdraw, lock=True)


def unused_invites(game_id: str) -> list[Invite]:
    """For the operator, who is shown none with a game, since nor is a watcher who is not signed in."""
    unused = select(Invite).where(Invite.game_id == game_id, Invite.taken_by.is_(None))
    return list(db.session.scalars(unused.order_by(Invite.seat)))


def find_invite(code: str) -> Invite:
    invite = db.session.get(Invite, code, populate_existing=True) if is_key(code) else None
    if invite is None:
        raise NotFound("There is no such invite. Ask the host for the link again.")
    return invite


def _require_good(table: Table, invite: Invite) -> None:
    """An invite to a person's seat is good until that person is back, and whenever its maker could hand the seat on."""
    if table.game.archived:
        raise NotAllowed("This game is archived. Ask one of its players to restore it.")
    if table.game.departure_of(table.caller) and invite.made_by == table.caller:
        raise NotAllowed("You have resigned, so somebody else must invite you back.")
    holder, maker = table.game.seats[invite.seat].player, Table(table.journal, invite.made_by)
    if holder is None or rights(maker, invite.seat).hand_on:
        return
    if invite.made_at is None or not maker.is_player:
        raise MovedOn("This invite no longer holds. Ask a player at the table for a new one.")
    if has_acted_since(table, holder, invite.made_at):
        raise MovedOn("This seat's player is back at the table, so the invite no longer holds.")


def join(caller: str, code: str) -> ShownGame:
    """Take the seat that an invite is for. Using one's own invite again changes nothing."""

    def sit_down(table: Table) -> ShownGame:
        invite = find_invite(code)
        seat = table.game.seats[invite.seat]
        if seat.player != caller:
            if invite.taken_by is not None:
                raise MovedOn("Somebody has taken this seat already.")
            _require_good(table, invite)
            given_back = caller in seat.lenders and invite.made_by == seat.player
            if not given_back and would_peek(table, invite.seat):
                raise NotAllowed("You have a seat in this game already, and would see this one's secrets.")
            invite.taken_by = caller
            db.session.flush()
            _sit_down(table, invite.seat)
        return show(table, table.branch(MAIN))

    return change(find_invite(code).game_id, caller, sit_down, checked=False)
