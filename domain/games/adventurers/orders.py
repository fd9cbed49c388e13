"""The orders that a player can leave. None risks a life unless its words say so."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from domain.games.adventurers import bot
from domain.games.adventurers.bot.routes import routes_for
from domain.games.adventurers.content.schema import Kind, Pack
from domain.games.adventurers.rules import alcoves, river
from domain.games.adventurers.rules.actions import Act, Dash, Deed, Verb
from domain.games.adventurers.rules.dangers import WORTH_A_WARNING, on_entering, on_stopping
from domain.games.adventurers.rules.lava import Memorise
from domain.games.adventurers.rules.load import KEEP, Lighten
from domain.games.adventurers.rules.moving import steps_from
from domain.games.adventurers.rules.replacements import WAIT, Replace, may_replace
from domain.games.adventurers.rules.searching import deck_at
from domain.games.adventurers.state import State, Status
from domain.kernel.orders import Order, Planner, StandingOrder
from domain.kernel.ruleset import Seen

SEARCH = Order("search", "Search for treasure")
DECIPHER = Order("decipher", "Decipher a glyph")
UNLOCK = Order("unlock", "Try the nearest alcove")
RUN = Order("run", "Run for the exit, but call me before a risk")
FLEE = Order("flee", "Run for the exit, even at the risk of my life")
CAREFUL = Order("careful", "Whatever my bot thinks best, but call me before a risk")
BEST = Order("best", "Whatever my bot thinks best, even at the risk of my life")
STAY = Order("stay", "Stay where I am")

_LOAD = "Dropping treasure"
LIGHTEN = StandingOrder("load:bot", "Let my bot choose what to drop, and when to use Stamina", _LOAD, suits_days=True)
KEEP_ALL = StandingOrder("load:keep", "Never drop any", _LOAD)
SEND_IN = StandingOrder("replace:now", "Send them in as soon as a way opens", "My second adventurer", suits_days=True)

_ERRANDS = {SEARCH: (Verb.SEARCH,), DECIPHER: (Verb.DECIPHER,), UNLOCK: (Verb.PICK_LOCK, Verb.UNLOCK)}
_BY_ID = {order.id: order for order in (*_ERRANDS, RUN, FLEE, CAREFUL, BEST, STAY)}
_NEAR = 8
"""An errand further off than so many steps is not offered."""

Question = Seen[State, Pack]


class TemplePlanner(Planner[State, Pack]):
    def orders(self, known: State, pack: Pack, seat: int) -> list[Order]:
        player = known.players[seat]
        if player.status is Status.INSIDE:
            errands = [order for order in _ERRANDS if _first_steps(order, known, pack, seat)]
            return [*errands, RUN, FLEE, CAREFUL, BEST, STAY]
        return [RUN, FLEE, CAREFUL, BEST] if player.status is Status.CHOOSING or may_replace(player) else []

    def standing_orders(self, known: State, pack: Pack, seat: int) -> list[StandingOrder]:
        return [LIGHTEN, KEEP_ALL, SEND_IN]

    def turn(self, seen: Question) -> str | None:
        is_acting = isinstance(seen.choice, Act | Dash | Memorise | river.Climb | river.Struggle | river.Jettison)
        return str(seen.known.turn) if is_acting else None

    def opens_turn(self, seen: Question) -> bool:
        player = seen.known.players[seen.seat]
        rolled = sum(die >= player.load for die in seen.known.action_dice)
        return isinstance(seen.choice, Act | river.Climb) and player.actions == rolled

    def moves_before_turn(self, seen: Question) -> Collection[str]:
        return seen.options if isinstance(seen.choice, Lighten) else ()

    def moves_for(self, order: str, seen: Question) -> Collection[str]:
        wanted = _BY_ID[order]
        if not isinstance(seen.choice, Act):
            return seen.options if wanted in (FLEE, BEST) and not isinstance(seen.choice, Memorise) else ()
        if wanted is BEST:
            return _allowed(seen)
        if wanted is FLEE:
            return _outward(seen)
        if wanted is STAY or not seen.known.players[seen.seat].actions:
            return _safe(seen, ["stop"])
        if wanted in _ERRANDS:
            return _safe(seen, _errand(wanted, seen))
        return _unless_risky(seen, _outward(seen) if wanted is RUN else _allowed(seen))

    def open_moves(self, order: str, seen: Question) -> Collection[str]:
        """The actions that an errand leaves over."""
        return self.moves_for(CAREFUL.id, seen) if _BY_ID[order] in _ERRANDS else ()

    def standing_moves(self, order: str, seen: Question) -> Collection[str]:
        match seen.choice:
            case Lighten() if order == LIGHTEN.id:
                return seen.options
            case Lighten() if order == KEEP_ALL.id:
                return [KEEP]
            case Replace() if order == SEND_IN.id:
                return seen.options.keys() - {WAIT}
        return ()


def _allowed(seen: Question) -> list[str]:
    """No order jumps on the bridge, or takes the one look that its player is not there to see."""
    barred = (Verb.SABOTAGE, Verb.DECIPHER) if seen.known.one_look else (Verb.SABOTAGE,)
    return [move for move, (verb, _) in seen.options.items() if verb not in barred]


def _outward(seen: Question) -> list[str]:
    """All that gains ground or helps to; and stopping, since the next space may be a worse one to stand on."""
    routes = routes_for(seen.known, seen.pack, seen.seat)
    here = routes.get(seen.known.players[seen.seat].space)

    def fits(verb: Verb, space: str) -> bool:
        if verb is Verb.MOVE:
            return here is not None and space in routes and routes[space].cost < here.cost
        return verb in (Verb.LEAP, Verb.SPRINT, Verb.READ, Verb.STOP)

    return [move for move, deed in seen.options.items() if fits(*deed)]


def _errand(order: Order, seen: Question) -> list[str]:
    steps, here = _first_steps(order, seen.known, seen.pack, seen.seat), seen.known.players[seen.seat].space
    if here in steps:
        return [move for move, (verb, _) in seen.options.items() if verb in _ERRANDS[order]]
    return [move for move, (verb, space) in seen.options.items() if verb is Verb.MOVE and space in steps]


def _first_steps(order: Order, known: State, pack: Pack, seat: int) -> set[str]:
    """Towards the nearest spaces where the errand can be done. The adventurer's own, if it is one."""
    player, plan = known.players[seat], pack.plan

    def will_do(space: str) -> bool:
        if order is SEARCH:
            there = replace(player, space=space, searched=player.searched and space == player.space)
            return deck_at(known, plan, there) is not None
        if order is DECIPHER:
            return space in plan.zone and plan.zone[space] not in player.deciphered and not known.one_look
        return alcoves.is_locked(known, pack, space)

    if will_do(player.space):
        return {player.space}
    for ring in _rings(known, pack, seat, player.space, _NEAR):
        if steps := {first for first, space in ring if will_do(space)}:
            return steps
    return set()


def _rings(known: State, pack: Pack, seat: int, start: str, most: int) -> Iterator[set[tuple[str, str]]]:
    """The spaces that are one step away at no risk, then two, and so on, each with the first step towards it."""
    ring, reached = {("", start)}, {start}
    for _ in range(most):
        ring = {
            (first or onward, onward)
            for first, space in ring
            if pack.plan.kind[space] is not Kind.EXIT
            for onward in steps_from(known, pack.plan, space)
            if onward not in reached and not on_entering(known, pack, seat, onward).chance
        }
        reached.update(space for _, space in ring)
        yield ring


def _safe(seen: Question, moves: Iterable[str]) -> list[str]:
    return [move for move in moves if _is_safe(seen, seen.options[move])]


def _is_safe(seen: Question, deed: Deed) -> bool:
    """It cannot kill, and leaves enough actions to reach a space where the turn can end with no warning."""
    (verb, space), known, pack = deed, seen.known, seen.pack
    if verb is Verb.MOVE and on_entering(known, pack, seen.seat, space).chance:
        return False
    cost = verb not in (Verb.READ, Verb.PICK_LOCK)
    left = 0 if verb is Verb.STOP else known.players[seen.seat].actions - cost
    ends = [space, *(end for ring in _rings(known, pack, seen.seat, space, left) for _, end in ring)]
    return any(on_stopping(known, pack, end).chance < WORTH_A_WARNING for end in ends)


def _unless_risky(seen: Question, moves: Iterable[str]) -> list[str]:
    """The bot's choice, if it is safe. Leap and Sprint are kept: once one is chosen, its risk cannot be declined."""
    options = {move: seen.options[move] for move in moves if seen.options[move][0] not in (Verb.LEAP, Verb.SPRINT)}
    merits = bot.merits(replace(seen, options=options))
    best = max(merits.values())
    return _safe(seen, (move for move, merit in merits.items() if merit == best))
