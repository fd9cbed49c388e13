"""A person names the next two actions that `standard` likes best as the table stands, and leaves two to their bot."""

from msgspec.structs import replace

from benchmarks.correspondents import Look, Wishes
from domain.games.warhammer_quest.content.effects import ActionKind
from domain.games.warhammer_quest.events.actions import ActionChosen
from domain.games.warhammer_quest.events.base import with_hero
from domain.games.warhammer_quest.orders import ATTACK_OR_EXPLORE, BOT
from domain.games.warhammer_quest.rules.actions import ChooseAction, ChooseAided
from domain.games.warhammer_quest.state import State
from domain.kernel.orders import MOST_ORDERS
from domain.kernel.ruleset import Seen

NAMED = 2


def plan(look: Look) -> Wishes:
    if not look.offered:
        return Wishes()
    known, orders = look.known, []
    if known.act and known.act.seat == look.seat:
        known = after(look, known, known.act.kind)
    while len(orders) < NAMED:
        kind = best_action(look, known)
        orders.append(order_for(look, known, kind))
        known = after(look, known, kind)
    return Wishes(orders + [BOT] * (MOST_ORDERS - NAMED))


def best_action(look: Look, known: State) -> ActionKind:
    step = ChooseAction(look.seat)
    options = {move: kind for move, kind in step.options(known, look.pack).items() if isinstance(kind, ActionKind)}
    merits = look.ruleset.merits(Seen(look.seat, known, look.pack, step, options))
    return options[max(merits, key=merits.__getitem__)]


def order_for(look: Look, known: State, kind: ActionKind) -> str:
    if kind is ActionKind.ATTACK:
        return ATTACK_OR_EXPLORE
    if kind is not ActionKind.AID:
        return kind.value
    step, aiding = ChooseAided(look.seat), ActionChosen(look.seat, kind).evolve(known)
    merits = look.ruleset.merits(Seen(look.seat, aiding, look.pack, step, step.options(aiding, look.pack)))
    return max(merits, key=merits.__getitem__, default=BOT)


def after(look: Look, known: State, kind: ActionKind) -> State:
    """Only the action cards change: nobody can foresee the dice."""
    hero = known.heroes[look.seat]
    readies = look.pack.action[hero.action(kind).card].prepare
    actions = [replace(one, exhausted=not readies and (one.exhausted or one.kind is kind)) for one in hero.actions]
    return with_hero(known, look.seat, actions=tuple(actions))
