"""What to expect of an action as things stand: with all that must apply, every reroll taken, and nothing optional."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from domain.games.warhammer_quest.content.effects import ACTION_VERBS, ActionKind, Effect, Moment, Verb
from domain.games.warhammer_quest.content.schema import Face, Pack
from domain.games.warhammer_quest.dice import enemy_spread, hero_spread
from domain.games.warhammer_quest.rules.abilities import in_effect, surroundings
from domain.games.warhammer_quest.rules.aiming import Source, applies, nemeses, within_reach, would_act
from domain.games.warhammer_quest.rules.base import risk_of
from domain.games.warhammer_quest.rules.icons import attackers, health_at_the_strike
from domain.games.warhammer_quest.rules.rolling import enemy_dice, hero_dice
from domain.games.warhammer_quest.state import Act, Enemy, Modifiers, State
from domain.kernel.words import percent

MOST_DICE = 24
"""Of either colour. Beyond it the odds would take too long to work out, and are not shown."""


_YIELDS = {
    ActionKind.ATTACK: "damage",
    ActionKind.EXPLORE: "progress",
    ActionKind.AID: "tokens",
    ActionKind.REST: "healing",
}


class Outlook(Struct, frozen=True):
    successes: Mapping[int, float]
    wounds: Mapping[int, float]
    """The chance of each number of successes, and of wounds from attack icons."""
    nemesis: float
    """The chance that a nemesis acts."""

    def at_least(self, successes: int) -> float:
        return sum([chance for rolled, chance in self.successes.items() if rolled >= successes])


def mean(chances: Mapping[int, float]) -> float:
    return sum([value * chance for value, chance in chances.items()])


def _modified(state: State, pack: Pack, act: Act, effects: Iterable[Effect], source: Source) -> Act:
    for effect in effects:
        if effect.verb in ACTION_VERBS and not effect.may and applies(state, pack, effect, source):
            total = getattr(act.modifiers, effect.verb) + effect.amount
            act = replace(act, modifiers=replace(act.modifiers, **{effect.verb.value: total}))
    return act


def _at(state: State, pack: Pack, act: Act, moment: Moment) -> Act:
    sources = [Source(card, act.seat) for card in (*surroundings(state), *in_effect(state.heroes[act.seat]))]
    for source in sources + [Source(e.card, act.seat, e.id) for e in state.engaged(act.seat) if e.card]:
        for _, ability in pack.waiting[moment].get(source.card, ()):
            if not ability.may and ability.action in (None, act.kind):
                act = _modified(state, pack, act, ability.effects, source)
    return act


def at_the_roll(state: State, pack: Pack, act: Act) -> Act:
    """The action in hand, with the modifiers that its roll will bring."""
    return _at(state, pack, act, Moment.ROLL)


def preview(state: State, pack: Pack, seat: int, kind: ActionKind) -> Act:
    """An action that is not chosen yet, as it would be at its roll. An attack has its target if there is only one."""
    card = pack.action[state.heroes[seat].action(kind).card]
    act = _modified(state, pack, Act(seat, kind, card.id), card.effects, Source(card.id, seat))
    act = at_the_roll(state, pack, _at(state, pack, act, Moment.ACTION))
    reach = within_reach(state, act) if kind is ActionKind.ATTACK else []
    return replace(act, targets=(reach[0].id,)) if len(reach) == 1 else act


def outlook(state: State, pack: Pack, act: Act) -> Outlook:
    engaged = state.engaged(act.seat)
    blows = tuple([pack.enemy[card].attack for card in attackers(pack, engaged, len(engaged))])
    dice = min(hero_dice(pack, act), MOST_DICE), min(enemy_dice(state, act), MOST_DICE)
    rousable = bool(nemeses(state, pack)) and not act.modifiers.ward
    return _outlook(pack.hero_die, pack.enemy_die, dice, act.modifiers, act.spent, blows, rousable, bool(engaged))


@lru_cache(maxsize=2048)
def _outlook(
    hero_die: tuple[Face, ...],
    enemy_die: tuple[Face, ...],
    dice: tuple[int, int],
    modifiers: Modifiers,
    spent: int,
    blows: tuple[int, ...],
    rousable: bool,
    is_engaged: bool,
) -> Outlook:
    """`blows` are the engaged enemies' attacks, in the order in which attack icons pick them."""
    successes: dict[int, float] = defaultdict(float)
    defences: dict[int, float] = defaultdict(float)
    for (rolled, defence), chance in hero_spread(hero_die, dice[0], max(modifiers.reroll, 0)).items():
        successes[max(rolled + spent + modifiers.success, 0)] += chance
        defences[max(defence + modifiers.defence, 0)] += chance
    wounds: dict[int, float] = defaultdict(float)
    nemesis = 0.0
    theirs = enemy_spread(enemy_die, dice[1], max(modifiers.reroll_enemy, 0), nemesis=rousable, attack=is_engaged)
    for (attacks, roused), chance in theirs.items():
        nemesis += chance * bool(roused and rousable)
        attack = sum(blows[: max(attacks + modifiers.attacks, 0)])
        for defence, share in defences.items():
            wounds[max(attack - defence, 0)] += chance * share
    return Outlook(dict(successes), dict(wounds), nemesis)


def to_defeat(pack: Pack, act: Act, enemy: Enemy) -> int | None:
    """The successes that would defeat an enemy; None while it is face down."""
    if enemy.card is None:
        return None
    card = pack.enemy[enemy.card]
    return card.health - enemy.wounds + max(card.resilience - act.modifiers.pierce, 0)


def describe(state: State, pack: Pack, act: Act) -> str | None:
    if _is_too_many(state, pack, act):
        return None
    expected = outlook(state, pack, act)
    parts = [f"{mean(expected.successes):.1f} {_YIELDS[act.kind]} on average"]
    if aim := _futile(state, pack, act) or _aim(state, pack, act, expected):
        parts.append(aim)
    if fall := _fall(state, pack, act):
        parts.append(f"{percent(fall)} to fall")
    elif hurt := sum([chance for wounds, chance in expected.wounds.items() if wounds]):
        parts.append(f"{percent(hurt)} to be wounded")
    if expected.nemesis:
        parts.append(f"{percent(expected.nemesis)} to provoke the boss")
    return " · ".join(parts)


def risk(state: State, pack: Pack, act: Act) -> str | None:
    return None if _is_too_many(state, pack, act) else risk_of(_fall(state, pack, act))


def _is_too_many(state: State, pack: Pack, act: Act) -> bool:
    return max(hero_dice(pack, act), enemy_dice(state, act)) > MOST_DICE


def _fall(state: State, pack: Pack, act: Act) -> float:
    """The chance that the attack icons fell the hero."""
    engaged, modifiers = state.engaged(act.seat), act.modifiers
    blows = [pack.enemy[card].attack for card in attackers(pack, engaged, len(engaged))]
    if sum(blows) < health_at_the_strike(state, act, 0):
        return 0.0
    rousable = bool(nemeses(state, pack)) and not modifiers.ward
    ours = hero_spread(pack.hero_die, hero_dice(pack, act), max(modifiers.reroll, 0))
    rerolls = max(modifiers.reroll_enemy, 0)
    theirs = enemy_spread(pack.enemy_die, enemy_dice(state, act), rerolls, nemesis=rousable, attack=bool(engaged))
    fall = 0.0
    for (rolled, defence), chance in ours.items():
        health = health_at_the_strike(state, act, max(rolled + act.spent + modifiers.success, 0))
        deadly = health + max(defence + modifiers.defence, 0)
        fall += chance * sum(p for (n, _), p in theirs.items() if sum(blows[: max(n + modifiers.attacks, 0)]) >= deadly)
    return fall


def _futile(state: State, pack: Pack, act: Act) -> str | None:
    """Why the successes would do nothing."""
    if act.kind is ActionKind.EXPLORE and state.location is not None and state.location.explored:
        return "already explored"
    if act.kind is ActionKind.REST and not state.heroes[act.seat].wounds:
        return "no wounds to heal"
    if act.kind is ActionKind.AID and all(hero.seat == act.seat for hero in state.standing):
        return "no hero to aid"
    if act.kind is not ActionKind.ATTACK or within_reach(state, act):
        return None
    pulls = (effect for effect in pack.action[act.card].effects if effect.verb is Verb.ENGAGE and not effect.toward)
    may_engage = state.act is None and any(would_act(state, pack, pull, Source(act.card, act.seat)) for pull in pulls)
    return None if may_engage else "no enemy in reach"


def _aim(state: State, pack: Pack, act: Act, expected: Outlook) -> str | None:
    place = state.location
    if act.kind is ActionKind.EXPLORE and place is not None:
        chance = expected.at_least(place.exploration - place.progress)
        return f"{percent(chance)} to finish exploring"
    needs = [to_defeat(pack, act, enemy) for enemy in state.enemies if enemy.id in act.targets]
    if len(needs) == 1 and needs[0] is not None:
        return f"{percent(expected.at_least(needs[0]))} to defeat it"
    return None
