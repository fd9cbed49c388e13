"""A guest who has lost their browser gets their place in one game back, by a link that a friend there makes.

Nobody is signed in as the lost guest. A record in the log passes their place to whoever uses the link.
"""

from datetime import datetime, timedelta

from msgspec import Struct, json
from sqlalchemy import delete, select, update

from events.fold.branches import MAIN
from events.fold.game import Game
from events.fold.places import places_of
from events.records import GameCreated, Imported, PlayerReplaced, SeatChanged
from events.store.stored_ledger import Journal
from service import limits
from service.adapters import rate_limits
from service.adapters.database import connection, db, now
from service.adapters.models import ChatMessage, Invite, Player, SeatOrders, WayBack, new_id
from service.errors import Invalid, MovedOn, NotAllowed, NotFound
from service.people import outbox
from service.people.players import hashed
from service.play.game_view import ShownGame, show
from service.play.seat_rights import has_acted_since
from service.play.table import Table, change
from service.text import is_key

LIFETIME = timedelta(days=3)


class WayBackLink(Struct):
    code: str
    path: str
    """The page on this site that the guest opens."""
    name: str
    """The guest's."""
    expires: datetime


class LostPlace(Struct):
    """A game in which somebody else has the caller's place."""

    game_id: str
    title: str
    holder: str
    helper: str
    time: datetime


def guests_to_help(table: Table) -> dict[str, str]:
    """The names, by id, of the other people of a game who have no password."""
    members = table.game.members
    if table.caller not in members:
        return {}
    guests = select(Player).where(Player.id.in_(members - {table.caller}), Player.password.is_(None))
    return {guest.id: guest.name for guest in db.session.scalars(guests.order_by(Player.created))}


def make_link(
    game_id: str, caller: str, seat: int | None = None, guest: str | None = None, *, lender: bool = False
) -> WayBackLink:
    """For a guest, named by their id or by a seat that they hold or have lent. It replaces their last link."""

    def make(table: Table) -> WayBackLink:
        if caller not in table.game.members:
            raise NotAllowed("Only the people of this game can help one of them back in.")
        lost = guest if seat is None else _person_at(table.game, seat, lender)
        if lost == caller:
            raise Invalid("That is you. For another device, make a sign-in link on your account page.", "seat")
        name = _require_guest(table, lost)
        rate_limits.spend(limits.ACCOUNT_CHANGES, caller)
        unused = WayBack.game_id == game_id, WayBack.player_id == lost, WayBack.used_at.is_(None)
        db.session.execute(delete(WayBack).where(*unused))
        code, expires = new_id(32), now() + LIFETIME
        db.session.add(
            WayBack(
                hash=hashed(code),
                game_id=game_id,
                player_id=lost,
                made_by=caller,
                made_at=table.game.last,
                expires=expires,
            )
        )
        return WayBackLink(code, f"/back/{code}", name, expires)

    return change(game_id, caller, make, lock=True)


def find_link(code: str) -> WayBack:
    """Looking does not use a link up, since chat programs open links to preview them."""
    fresh = select(WayBack).where(WayBack.hash == hashed(code), WayBack.used_at.is_(None), WayBack.expires > now())
    if not is_key(code) or (link := db.session.scalar(fresh)) is None:
        raise NotFound("This link has been used, or has run out. Ask a friend at the table for a new one.")
    return link


def require_usable(table: Table, link: WayBack, *, by_its_browser: bool = False) -> None:
    """The table's caller is whoever would use it, or None for a newcomer."""
    game, caller = table.game, table.caller
    name = _require_guest(table, link.player_id)
    if caller == link.player_id:
        raise NotAllowed(f"You are {name} in this browser already, and need no link.")
    if link.made_by not in game.members:
        raise MovedOn("Whoever made this link has left the table. Ask another player for a new one.")
    if has_acted_since(table, link.player_id, link.made_at):
        raise MovedOn(f"{name} has played since this link was made, so it no longer holds.")
    if caller == link.made_by or (by_its_browser and table.ruleset.has_secrets):
        raise NotAllowed(f"This link was made here. Send it to {name}, to open on their own device.")
    if table.ruleset.has_secrets and _seats_ever_held(table) not in ((), places_of(game.seats, link.player_id)):
        raise NotAllowed(f"You have had another seat in this game, and would see the secrets of {name}.")
    if game.departure_of(caller):
        raise NotAllowed("You have resigned or left this table, and cannot come back in another's place.")
    if game.departure_of(link.player_id) and caller in game.members:
        raise NotAllowed(f"{name} has resigned, and you have a place of your own in this game.")


def come_back(caller: str, code: str, *, by_its_browser: bool = False) -> ShownGame:
    """Take the lost guest's seats, past and role in the link's game."""

    def take(table: Table) -> ShownGame:
        link = find_link(code)
        require_usable(table, link, by_its_browser=by_its_browser)
        game, lost = table.game, link.player_id
        passed = PlayerReplaced(lost, caller, places_of(game.seats, lost), link.made_by)
        link.used_at = table.journal.append(passed, caller, now()).no
        table.journal.save()
        said = select(ChatMessage.id).where(ChatMessage.game_id == game.id, ChatMessage.player_id == lost)
        link.chat = json.encode(db.session.scalars(said).all()).decode()
        _pass_rows(link, lost, caller)
        orders = SeatOrders.game_id == game.id, SeatOrders.player_id == lost
        db.session.execute(update(SeatOrders).where(*orders).values(player_id=caller))
        _tell(table, passed, "A player is back in a new browser")
        return show(table, table.branch(MAIN))

    return change(find_link(code).game_id, caller, take, checked=False, lock=True)


def take_place_back(game_id: str, caller: str) -> ShownGame:
    """For the browser that was thought lost. What was done in its place meanwhile stays the other person's."""

    def take(table: Table) -> ShownGame:
        game = table.game
        if (lost := game.lost_place(caller)) is None:
            raise NotFound("Nobody has your place in this game.")
        holder = game.successor(caller, lost.no - 1)
        returned = PlayerReplaced(holder, caller, lost.seats, reverses=lost.no)
        table.journal.append(returned, caller, now())
        table.journal.save()
        used = select(WayBack).where(WayBack.game_id == game_id, WayBack.used_at == lost.no)
        if link := db.session.scalar(used):
            _pass_rows(link, holder, caller)
            db.session.delete(link)
        db.session.execute(delete(SeatOrders).where(SeatOrders.game_id == game_id, SeatOrders.seat.in_(lost.seats)))
        _tell(table, returned, "A player has taken their place back")
        return show(table, table.branch(MAIN))

    return change(game_id, caller, take, checked=False, lock=True)


def lost_places(caller: str, game_id: str | None = None) -> list[LostPlace]:
    """In all of the caller's games, or in one."""
    used = select(WayBack.game_id).where(WayBack.player_id == caller, WayBack.used_at.is_not(None)).distinct()
    found = []
    for one in db.session.scalars(used).all():
        journal = Journal.open(connection(), one) if game_id in (None, one) else None
        if journal and (lost := journal.game.lost_place(caller)):
            record, holder = journal.record(lost.no), journal.game.successor(caller, lost.no - 1)
            assert isinstance(record.entry, PlayerReplaced)
            helper = record.entry.helper or ""
            names = Table(journal, caller).names([holder, helper])
            found.append(LostPlace(one, journal.game.title, names[holder], names[helper], record.time))
    return found


def _person_at(game: Game, number: int, lender: bool) -> str:
    """Who holds the seat or held it last; or, with `lender`, who first lent it."""
    if number not in range(len(game.seats)):
        raise Invalid(f"This game's seats are 0 to {len(game.seats) - 1}.", "seat")
    seat = game.seats[number]
    holders = [*seat.lenders, *filter(None, [seat.player])]
    if not holders:
        raise Invalid("No person has had that seat. Invite one to it instead.", "seat")
    return holders[0 if lender else -1]


def _require_guest(table: Table, player: str | None) -> str:
    """Returns their name."""
    found = db.session.get(Player, player) if player in table.game.members else None
    if found is None:
        raise MovedOn("That person no longer has a place in this game.")
    if found.password is not None:
        raise NotAllowed(f"{found.name} has a password, and gets back in by signing in.")
    return found.name


def _seats_ever_held(table: Table) -> tuple[int, ...]:
    """By the caller. A seat forgets those who had it once an earlier holder takes it back, so this reads the log."""
    if table.caller is None:
        return ()
    held: set[int] = set()
    kinds = (GameCreated, Imported, SeatChanged, PlayerReplaced)
    for record in table.journal.of_kinds(kinds, table.game.imported):
        match record.entry:
            case GameCreated(seats=seats) | Imported(seats=seats):
                held.update(places_of(seats, table.caller))
            case SeatChanged(number, to) if to.player == table.caller:
                held.add(number)
            case PlayerReplaced(new=new, seats=numbers) if new == table.caller:
                held.update(numbers)
    return tuple(sorted(held))


def _pass_rows(link: WayBack, old: str, new: str) -> None:
    """The chat and the invites, which are no part of the log."""
    said = json.decode(link.chat, type=list[int])
    for first in range(0, len(said), 500):
        theirs = ChatMessage.id.in_(said[first : first + 500])
        db.session.execute(update(ChatMessage).where(theirs).values(player_id=new))
    db.session.execute(update(Invite).where(Invite.game_id == link.game_id, Invite.made_by == old).values(made_by=new))


def _tell(table: Table, passed: PlayerReplaced, subject: str) -> None:
    names = table.names([passed.old, passed.new, passed.helper or ""])
    link = f", by a link from {names[passed.helper]}" if passed.helper else ""
    text = f"{names[passed.new]} now has the place of {names[passed.old]}{link}."
    outbox.call(table.game.id, sorted({*table.game.members, passed.old} - {passed.new}), subject, text)
