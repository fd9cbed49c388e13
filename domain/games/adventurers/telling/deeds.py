"""The beats of what an adventurer does and lives through."""

from domain.games.adventurers.content.schema import Ability, Kind
from domain.games.adventurers.content.wording import DECK_NAMES, bearing, caskets_worth, sun_name, treasure_name
from domain.games.adventurers.events import actions, turns
from domain.games.adventurers.events.actions import SAFE, Gait, whither
from domain.games.adventurers.events.base import said
from domain.games.adventurers.state import load_of
from domain.games.adventurers.telling.causes import Cause
from domain.kernel.telling.beats import Beat, Feat, Weight
from domain.kernel.words import count, listed


def beat(cause: Cause) -> Beat | None:
    """The last event of a cause is its upshot, and speaks for those before it."""
    spoken = [one.event for one in cause.seen if not isinstance(one.event, turns.LoadChanged)]
    event = spoken[-1] if spoken else cause.first
    seat: int | None = getattr(event, "seat", None)
    if seat is None:
        return None
    for teller in (_arrival, _find, _load, _course):
        if text := teller(cause, event, seat):
            return Beat(text, _weight(cause, event, seat), (seat,), feat=_feat(cause, event, seat))
    return None


def _weight(cause: Cause, event: object, seat: int) -> Weight:
    match event:
        case actions.Escaped():
            return Weight.DECISIVE
        case turns.AdventurerEntered() if cause.before.players[seat].losses:
            return Weight.DECISIVE
        case actions.AlcoveOpened() | actions.TreasureFound():
            return Weight.NOTABLE
        case actions.BridgeTested() if cause.after.planks < cause.before.planks:
            return Weight.NOTABLE
        case turns.AdventurersDealt() | turns.ActionsEnded() | turns.LoadKept() | turns.LoadChanged():
            return Weight.ROUTINE
        case actions.Moved() if event.gait is not Gait.CLIMB:
            return Weight.ROUTINE
        case turns.AbilityUsed() if event.ability in (Ability.LEAP, Ability.SPRINT):
            return Weight.ROUTINE
    return Weight.NOTABLE if seat == cause.reader else Weight.ROUTINE


def _feat(cause: Cause, event: object, seat: int) -> Feat | None:
    match event:
        case actions.Escaped():
            return Feat(seat, f"got out with {_carried(cause, seat)}")
        case actions.AlcoveOpened():
            return Feat(seat, f"took {cause.pack.name_of(event.card)} from its alcove")
        case actions.Moved(gait=Gait.CLIMB):
            return Feat(seat, "swam the river")
    return None


def _arrival(cause: Cause, event: object, seat: int) -> str | None:
    who, pack = cause.who(seat), cause.pack
    match event:
        case actions.Escaped():
            return f"{who.does('get')} out of the temple alive, with {_carried(cause, seat)}."
        case actions.TileTried():
            return f"{who.does('step')} onto the {_glyph(cause, event.tile)} tile, and it holds."
        case actions.BridgeShaken():
            return f"{who.does('jump')} on the bridge."
        case actions.BridgeTested():
            deed = f"{who.does('jump')} on" if cause.all_of(actions.BridgeShaken) else f"{who.does('step')} onto"
            deed = f"{deed} the bridge" if cause.seen[1:] else f"The bridge takes {who.whose} weight"
            if not (broken := cause.before.planks - cause.after.planks):
                return f"{deed}, and every plank holds."
            return f"{deed}. It loses {count(broken, 'plank')}, and holds with {cause.after.planks}."
        case actions.BankRolled():
            ones = (event.outcomes or ()).count("1")
            return f"{who.does('grab')} for the bank and {who.verb('slip')}: {count(ones, 'die')} came up 1."
        case actions.Moved(gait=Gait.CLIMB):
            how = f"{who.verb('use')} Swimming" if cause.all_of(turns.AbilityUsed) else f"{who.verb('roll')} no 1"
            return f"{who} {how}, and {who.verb('climb')} out of the river."
        case actions.Moved():
            start, kind = cause.before.players[seat].space, pack.plan.kind
            deed = who.does("go" if event.gait is Gait.STEP else event.gait)
            if kind[event.space] is Kind.RIVER:
                return f"{who.does('swim')} downstream." if kind[start] is Kind.RIVER else f"{deed} into the river."
            if kind[start] is Kind.WALLS and kind[event.space] is Kind.CORRIDOR:
                return f"{deed} into the corridor, clear of the walls."
            if kind[event.space] is Kind.WALLS and kind[start] is not Kind.WALLS:
                return f"{deed} into the walls room."
            return f"{deed} {bearing(pack, start, event.space)} {whither(cause.before, pack, start, event.space)}."
    return None


def _find(cause: Cause, event: object, seat: int) -> str | None:
    who, pack = cause.who(seat), cause.pack
    match event:
        case actions.TreasureFound() if event.outcomes:
            return f"{who.does('search')} and {who.verb('find')} {treasure_name(pack, event.outcomes[0])}."
        case actions.TreasureFound():
            return f"{who.does('find')} a treasure."
        case actions.GlyphDeciphered() if event.outcomes:
            glyph = pack.name_of(event.outcomes[0])
            return f"{who.does('decipher')} a glyph: in the lava room, the {glyph} tile is a trap."
        case actions.GlyphDeciphered():
            # The reader's state holds a glyph that is shown only once, and a beat can be read again.
            once = " Remember it: it is shown only once." if who.is_reader else ""
            return f"{who.does('decipher')} the glyph of {DECK_NAMES[event.zone]}.{once}"
        case actions.CluePutBack():
            return f"{who.does('commit')} the glyph to memory."
        case actions.TileRead():
            verdict = f": it is {'safe' if event.outcomes[0] == SAFE else 'a trap'}" if event.outcomes else ""
            return f"{who.does('use')} Linguistics on the {_glyph(cause, event.tile)} tile{verdict}."
        case actions.AlcoveOpened():
            deed = f"{who.does('pick')} the" if cause.all_of(turns.AbilityUsed) else f"{who.does('open')} the"
            return f"{deed} alcove’s lock and {who.verb('take')} {treasure_name(pack, event.card)}."
        case actions.LockRolled():
            missing = [number for number in event.combination if number not in cause.after.lock]
            return f"{who.does('try')} the alcove’s lock, but it still needs {said(f'a {one}' for one in missing)}."
    return None


def _load(cause: Cause, event: object, seat: int) -> str | None:
    who, pack, player = cause.who(seat), cause.pack, cause.after.players[seat]
    match event:
        case actions.TreasureDiscarded():
            dropped = len(cause.all_of(actions.TreasureDiscarded))
            what = treasure_name(pack, event.card) if event.card else "a treasure"
            what = count(dropped, "treasure") if dropped > 1 else what
            # The load is fixed once the dice are rolled, so only the river takes treasure after that.
            if cause.before.action_dice:
                return f"{who.does('give')} {what} to the river."
            left = len(player.treasures)
            return f"{who.does('drop')} {what}, and {who.verb('have')} {left} left: load {load_of(left)}."
        case turns.LoadKept() if who.is_reader or cause.all_of(turns.LoadChanged):
            return f"{who.does('carry')} on with {_carried(cause, seat)}, at load {player.load}."
        case turns.LoadChanged():
            return f"{who.whose} load is now {event.load}."
        case turns.AbilityUsed(ability=Ability.STAMINA):
            return f"{who.does('use')} Stamina, for a load of {player.load} this turn."
    return None


def _course(cause: Cause, event: object, seat: int) -> str | None:
    who, pack, player = cause.who(seat), cause.pack, cause.before.players[seat]
    match event:
        case turns.AdventurersDealt() if event.outcomes:
            return f"{who.does('be')} dealt {listed(map(pack.name_of, event.outcomes))}."
        case turns.AdventurersDealt() if cause.was_chosen:
            return f"{who.does('be')} dealt two adventurers."
        case turns.AdventurerEntered() if player.losses:
            name, way = pack.name_of(event.adventurer), sun_name(pack, event.space)
            if who.is_reader:
                return f"You come back in as {name}, by {way}, with empty hands."
            return f"{name} comes in by {way}, in place of {who}."
        case turns.AdventurerEntered():
            return f"{who.does('send')} in {pack.name_of(event.adventurer)}."
        case turns.ReplacementHeldBack():
            return "You keep your second adventurer back for now." if who.is_reader else f"Nobody replaces {who} yet."
        case turns.AbilityUsed():
            return f"{who.does('use')} {event.ability.title()}."
        case turns.ActionsEnded() if cause.was_chosen:
            spare = f", with {count(player.actions, 'action')} unused" if player.actions else ""
            return f"{who.does('stop')} for this turn{spare}."
        case turns.ActionsEnded() if player.actions and who.is_reader:
            return "Your way is blocked, so your turn ends."
        case turns.CasketsOpened():
            return f"{who.does('open')} {caskets_worth(cause.after.players[seat].caskets)}."
    return None


def _carried(cause: Cause, seat: int) -> str:
    cards = len(cause.after.players[seat].treasures)
    return count(cards, "treasure") if cards else "empty hands"


def _glyph(cause: Cause, tile: int) -> str:
    return cause.pack.name_of(cause.after.tiles[tile].glyph)
