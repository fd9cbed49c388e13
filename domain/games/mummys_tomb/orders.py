"""The orders that an explorer can leave. None gives or lifts a `pass:always`, which stays its player's own move."""

from collections.abc import Collection, Iterator, Sequence

from domain.games.mummys_tomb.content.pyramid import CHAMBER
from domain.games.mummys_tomb.content.schema import Pack, Power
from domain.games.mummys_tomb.reckoning import held_with
from domain.games.mummys_tomb.rules.creatures import MeetCreature
from domain.games.mummys_tomb.rules.encounters import Lay
from domain.games.mummys_tomb.rules.hands import REST, Swap
from domain.games.mummys_tomb.rules.harm import PickAttribute
from domain.games.mummys_tomb.rules.hazards import MeetHazard, Shove
from domain.games.mummys_tomb.rules.movement import ConsultMap, Divert, Stride
from domain.games.mummys_tomb.rules.mummy import Bid, Command, reach_of_mummy
from domain.games.mummys_tomb.rules.orders import ALWAYS_PASS, PASS, liftings
from domain.games.mummys_tomb.rules.rounds import Act, Deed
from domain.games.mummys_tomb.rules.solo import Follow
from domain.games.mummys_tomb.state import Explorer, State
from domain.kernel.orders import Order, Planner, StandingOrder
from domain.kernel.ruleset import Seen

Question = Seen[State, Pack]

_DANGERS = StandingOrder("dangers:bot", "Let my bot face them", "Dangers that I meet")
_AMONG_RIVALS = (
    StandingOrder("bid:bot", "Let my bot bid", "Bids", suits_days=True),
    StandingOrder("bid:calm", "My bot, unless the Mummy can strike", "Bids"),
    StandingOrder("bid:0", "Bid nothing", "Bids"),
    StandingOrder("bid:2", "Bid 2, or all I have", "Bids"),
    StandingOrder("bid:4", "Bid 4, or all I have", "Bids"),
    StandingOrder("mummy:bot", "Let my bot command it", "When I win the Mummy", suits_days=True),
    StandingOrder("mummy:calm", "My bot, unless it can strike", "When I win the Mummy"),
    StandingOrder("moves:bot", "Let my bot answer", "When a rival moves", suits_days=True),
    StandingOrder("moves:pass", "Pass on moves", "When a rival moves"),
    StandingOrder("encounters:bot", "Let my bot answer", "Encounters for a rival", suits_days=True),
    StandingOrder("encounters:pass", "Pass on encounters", "Encounters for a rival"),
    StandingOrder("finds:bot", "Let my bot play my discoveries", "Encounters for me", suits_days=True),
)


class PyramidPlanner(Planner[State, Pack]):
    def orders(self, known: State, pack: Pack, seat: int) -> Sequence[Order]:
        me = known.explorers[seat]
        return tuple(_orders(known, pack, me)) if me.lives else ()

    def standing_orders(self, known: State, pack: Pack, seat: int) -> Sequence[StandingOrder]:
        return (_DANGERS,) if known.solo else (*_AMONG_RIVALS, _DANGERS)

    def turn(self, seen: Question) -> str | None:
        return str(seen.known.round) if seen.known.turn == seen.seat else None

    def opens_turn(self, seen: Question) -> bool:
        return isinstance(seen.choice, Act)

    def moves_for(self, order: str, seen: Question) -> Collection[str]:
        match seen.choice:
            case Act():
                return _openings(order, seen)
            case Follow() if order == "up":
                return _upward(seen)
            case Swap() if order == "swap:all":
                return _offered(seen, REST) or [move for move in seen.options if move.startswith("discard:")]
            case Lay() if order == "key":
                return [move for move, card in seen.options.items() if card in seen.pack.keys]
        return ()

    def standing_moves(self, order: str, seen: Question) -> Collection[str]:
        kind, _, answer = order.partition(":")
        if kind != _kind_of(seen):
            return ()
        if answer == "calm" and _mummy_can_strike(seen):
            return ()
        if answer == "pass" and not isinstance(seen.choice, Shove):
            return [PASS]
        if answer.isdigit():
            return [f"bid:{min(int(answer), _me(seen).leaves or 0)}"]
        return _for_the_bot(seen)


def _orders(known: State, pack: Pack, me: Explorer) -> Iterator[Order]:
    inside, has_key = me.space == CHAMBER, _has_key(me, pack)
    if not inside:
        yield Order("up", "Head for the chamber")
    if has_key:
        yield Order("trials", "Face the trials")
    elif not known.solo:
        yield Order("key", "Look for a Key")
    if me.lives < pack.heal_up_to:
        yield Order("heal", "Heal a life")
    if not known.solo:
        if not inside:
            yield Order("safe", "Step to a space with no encounters")
        if known.mummy and not inside:
            yield Order("flee", "Get away from the Mummy")
        yield Order("swap", "Swap the cards I need least")
        yield Order("swap:all", "Swap my whole hand")
    yield Order("bot", "Whatever my bot thinks best")


def _openings(order: str, seen: Question) -> Collection[str]:
    """The first move of the order's turn. One that needs a card to move swaps for it if none is at hand."""
    me, pyramid, mummy = _me(seen), seen.pack.pyramid, seen.known.mummy
    match order:
        case "bot":
            return _for_the_bot(seen)
        case "up" if me.space != CHAMBER:
            return _offered(seen, Deed.CLIMB) or _upward(seen) or _offered(seen, Deed.SWAP, Deed.EXPLORE)
        case "key" if not _has_key(me, seen.pack):
            return _towards_a_key(seen) or _offered(seen, Deed.SWAP)
        case "safe":
            return [move for move, space in _steps(seen).items() if not pyramid.space[space].number]
        case "flee" if mummy and me.space:
            away = pyramid.steps[mummy]
            return [move for move, space in _steps(seen).items() if away[space] > away[me.space]]
        case "swap" | "swap:all":
            return _offered(seen, Deed.SWAP)
        case "heal" | "trials":
            return _offered(seen, order)
    return ()


def _upward(seen: Question) -> list[str]:
    to_go = seen.pack.pyramid.steps[CHAMBER]
    return [move for move, space in _steps(seen).items() if to_go[space] < to_go[_me(seen).space or CHAMBER]]


def _towards_a_key(seen: Question) -> list[str]:
    """A Key is played only after a move onto a Key space, so whoever stands on one must first step off."""
    me, pack, steps = _me(seen), seen.pack, _steps(seen)
    to_go = pack.pyramid.steps[CHAMBER]
    if pack.keys.isdisjoint(me.hand):
        return _upward(seen) if to_go[me.space or CHAMBER] > 2 else []
    if me.space not in pack.pyramid.keys:
        return _upward(seen)
    return [move for move, space in steps.items() if space in pack.pyramid.keys] or list(steps)


def _kind_of(seen: Question) -> str | None:
    """It follows from what the whole table sees."""
    match seen.choice:
        case Bid():
            return "bid"
        case Command():
            return "mummy"
        case Divert():
            return "moves"
        case Lay() if seen.seat == seen.known.facing:
            return "finds"
        case Shove(victim=victim) if victim == seen.seat:
            return "dangers"
        case Lay() | Shove():
            return "encounters"
        case MeetCreature() | MeetHazard() | PickAttribute() | ConsultMap():
            return "dangers"
    return None


def _mummy_can_strike(seen: Question) -> bool:
    """At a bid it could strike anybody. Its master does not set it on themselves."""
    reach, is_bid = reach_of_mummy(seen.known, seen.pack), isinstance(seen.choice, Bid)
    return any(one.space in reach for seat, one in enumerate(seen.known.explorers) if is_bid or seat != seen.seat)


def _for_the_bot(seen: Question) -> list[str]:
    public = {ALWAYS_PASS, *liftings(seen.known, seen.seat)}
    return [move for move in seen.options if move not in public]


def _offered(seen: Question, *moves: str) -> list[str]:
    return [move for move in seen.options if move in moves]


def _steps(seen: Question) -> dict[str, str]:
    """Where each move with a card leads."""
    return {move: one.space for move, one in seen.options.items() if isinstance(one, Stride) and one.space}


def _has_key(me: Explorer, pack: Pack) -> bool:
    return me.space == CHAMBER or held_with(Power.KEY, me, pack) is not None


def _me(seen: Question) -> Explorer:
    return seen.known.explorers[seen.seat]
