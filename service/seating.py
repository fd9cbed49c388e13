"""Handing a seat to a bot or another person, and taking it back. Every change is a record."""

from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import ColumnElement, delete, select

from domain.kernel.bots import LEVELS
from events.records import Seat, SeatChanged
from events.tree import MAIN
from service.database import db, now
from service.errors import Invalid, MovedOn, NotAllowed, NotFound
from service.models import Invite, Player
from service.showing import ShownGame, show
from service.table import Table, change
from service.text import is_key

IDLE_AMONG_ALLIES = timedelta(minutes=5)
IDLE_AMONG_RIVALS = timedelta(days=1)


class SeatRights(Struct):
    """What the caller may do with one seat."""

    hand_on: bool
    """Give it to a bot, or invite a person to it."""
    take: bool
    adjust: bool
    """Say who makes its small or its lasting choices."""
    idle_from: datetime | None = None
    """When the caller may hand on this seat of another person's, for which the game waits."""


def rights(table: Table, number: int) -> SeatRights:
    game, caller = table.game, table.caller
    seat = game.seats[number]
    if caller not in game.members or game.archived:
        return SeatRights(False, False, False)
    if seat.player == caller:
        return SeatRights(True, False, True)
    lender, idle_from = seat.lent_by == caller, _idle_from(table, seat.player) if seat.player else None
    # Whoever is left at the table stands in for a host who is absent.
    host = caller == game.host or (caller in game.people and (seat.player == game.host or game.host not in game.people))
    free = host and (seat.player is None or (idle_from is not None and idle_from <= now()))
    take = lender or (free and not _would_peek(table, seat))
    adjust = seat.kind == "bot" and table.cooperative and table.is_player
    return SeatRights(free or lender, take, adjust, idle_from if host else None)


def _idle_from(table: Table, player: str) -> datetime | None:
    game, log = table.game, table.journal.log
    if db.session.get(Player, player) is None:
        return game.created
    since = [game.pending.time] if game.pending and player in game.must_agree() else []
    for branch in table.journal.branches():
        for wait in game.open_waits(branch) if branch.id == game.main or game.ended is not None else ():
            if not game.bot_level(wait) and game.seats[game.decider(wait)].player == player:
                since.append(max(log.move(branch, wait.since).record.time, log.newest(branch.line, 1)[0].time))
    return min(since) + (IDLE_AMONG_ALLIES if table.cooperative else IDLE_AMONG_RIVALS) if since else None


def _would_peek(table: Table, seat: Seat) -> bool:
    """Whether taking the seat would show the caller a second hand, in a game that other people are playing."""
    game = table.game
    under_way = game.tip.at > 0 and game.ended is None
    rivals = [player for player in (*game.people, seat.lent_by) if player not in (None, table.caller)]
    return table.ruleset.has_secrets and under_way and bool(rivals) and bool(table.my_seats)


def _numbered(table: Table, number: int) -> Seat:
    if number not in range(len(table.game.seats)):
        raise Invalid(f"This game's seats are 0 to {len(table.game.seats) - 1}.", "seat")
    if table.game.archived and table.caller in table.game.members:
        raise NotAllowed("This game is archived. Restore it first.")
    return table.game.seats[number]


def _refusal(table: Table, allowed: SeatRights) -> NotAllowed:
    if allowed.hand_on:
        return NotAllowed("You have a seat already, and would see this one's secrets. Hand it to a bot or a friend.")
    if allowed.idle_from is not None:
        minutes = int((allowed.idle_from - now()).total_seconds() // 60) + 1
        later = f"{minutes} minute(s)" if minutes < 120 else f"{minutes // 60} hours"
        return NotAllowed(f"That seat is not idle yet. You can hand it on in {later}.")
    return NotAllowed("That seat is not yours. Only the host can hand on another's seat, once the game waits for it.")


def _reseat(table: Table, number: int, to: Seat) -> None:
    old = table.game.seats[number]
    if to != old:
        table.journal.append(SeatChanged(number, to), table.caller, now())
        table.journal.save()
    if (to.kind, to.player) != (old.kind, old.player):
        db.session.execute(delete(Invite).where(*_unused(table, number)))


def _unused(table: Table, number: int) -> tuple[ColumnElement[bool], ...]:
    return Invite.game_id == table.game.id, Invite.seat == number, Invite.taken_by.is_(None)


def _sit_down(table: Table, number: int) -> None:
    old = table.game.seats[number]
    lender = old.lent_by or old.player
    _reseat(table, number, Seat("player", table.caller, lent_by=None if lender == table.caller else lender))


def hand_to_bot(game_id: str, caller: str, seat: int, level: str | None = None) -> ShownGame:
    if level not in (None, *LEVELS):
        raise Invalid(f"There is no such bot level. There are: {', '.join(LEVELS)}.", "level")

    def hand_on(table: Table) -> ShownGame:
        old = _numbered(table, seat)
        if not (allowed := rights(table, seat)).hand_on:
            raise _refusal(table, allowed)
        lender, kept = old.lent_by or old.player, old.people_keep_choices
        _reseat(table, seat, Seat("bot", level=level or "standard", lent_by=lender, people_keep_choices=kept))
        return show(table, table.branch(MAIN))

    return change(game_id, caller, hand_on)


def take_seat(game_id: str, caller: str, seat: int) -> ShownGame:
    """Take back a seat that one has lent; or, as the host, a bot's, an open or an idle one."""

    def take(table: Table) -> ShownGame:
        if _numbered(table, seat).player != caller:
            if not (allowed := rights(table, seat)).take:
                raise _refusal(table, allowed)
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
            raise _refusal(table, allowed)
        if (unused := db.session.scalar(select(Invite).where(*_unused(table, seat)))) is None:
            db.session.add(Invite(game_id=game_id, seat=seat, made_by=caller))
        elif table.game.seats[seat].kind != "open":
            unused.made_by = caller
        return show(table, table.branch(MAIN))

    return change(game_id, caller, invite)


def withdraw_invite(game_id: str, caller: str, seat: int) -> ShownGame:
    """The link stops working. An open seat gets a new one."""

    def withdraw(table: Table) -> ShownGame:
        is_open = _numbered(table, seat).kind == "open"
        if not rights(table, seat).hand_on and caller != table.game.host:
            raise NotAllowed("That seat is not yours.")
        db.session.execute(delete(Invite).where(*_unused(table, seat)))
        if is_open:
            db.session.add(Invite(game_id=game_id, seat=seat))
        return show(table, table.branch(MAIN))

    return change(game_id, caller, withdraw)


def find_invite(code: str) -> Invite:
    invite = db.session.get(Invite, code, populate_existing=True) if is_key(code) else None
    if invite is None:
        raise NotFound("There is no such invite. Ask the host for the link again.")
    return invite


def join(caller: str, code: str) -> ShownGame:
    """Take the seat that an invite is for. Using one's own invite again changes nothing."""

    def sit_down(table: Table) -> ShownGame:
        invite = find_invite(code)
        seat = table.game.seats[invite.seat]
        if seat.player != caller:
            if invite.taken_by is not None:
                raise MovedOn("Somebody has taken this seat already.")
            if seat.lent_by != caller and _would_peek(table, seat):
                raise NotAllowed("You have a seat in this game already, and would see this one's secrets.")
            invite.taken_by = caller
            db.session.flush()
            _sit_down(table, invite.seat)
        return show(table, table.branch(MAIN))

    return change(find_invite(code).game_id, caller, sit_down, checked=False)
