"""What the rules, the labels and the bot all ask of a state: scores, free spaces and exact chances."""

from collections import Counter, defaultdict
from enum import StrEnum
from functools import lru_cache
from math import prod

from domain.games.mummys_tomb.content.pyramid import CHAMBER
from domain.games.mummys_tomb.content.schema import (
    PLACE,
    SIDES,
    Attribute,
    Character,
    Creature,
    Effects,
    Hazard,
    Nature,
    Pack,
    Power,
    Scores,
    Verb,
)
from domain.games.mummys_tomb.state import Explorer, State

DECOY_MARGIN = 4
_ROLLS_RECKONED = 4
"""A hazard's table can call for another roll without end."""


class Tactic(StrEnum):
    ATTACK = "attack"
    TRICK = "trick"
    RETREAT = "retreat"
    RIDDLE = "riddle"
    WEIGH = "weigh"


def bounded(score: int) -> int:
    return min(max(score, 1), SIDES)


def character_of(explorer: Explorer, pack: Pack) -> Character:
    assert explorer.character
    return pack.character[explorer.character]


def scores_of(explorer: Explorer, pack: Pack) -> Scores:
    """With the bonuses of discoveries."""
    if not explorer.discoveries:
        return explorer.scores
    scores = list(explorer.scores)
    for card in explorer.discoveries:
        for bonus in pack.discovery[card].bonuses:
            for attribute in bonus.attributes:
                scores[PLACE[attribute]] += bonus.amount
    return tuple(map(bounded, scores))


def held_with(power: Power, explorer: Explorer, pack: Pack) -> str | None:
    for card in explorer.discoveries:
        if pack.discovery[card].power is power:
            return card
    return None


def at_dead_end(explorer: Explorer, pack: Pack) -> bool:
    return bool(explorer.trail) and explorer.trail[-1] in pack.dead_ends


def is_free(state: State, space: str) -> bool:
    """The chamber has room for every explorer, but not beside the Mummy."""
    return space != state.mummy and (space == CHAMBER or all(one.space != space for one in state.explorers))


def destinations(state: State, pack: Pack, seat: int, card: str) -> list[str]:
    """Where a movement card could take this explorer."""
    exits = pack.pyramid.exits[state.explorers[seat].space or CHAMBER]
    return [space for way in pack.movement[card].ways for space in exits[way] if is_free(state, space)]


def may_take(explorer: Explorer, pack: Pack, discovery: str) -> bool:
    if discovery not in pack.keys:
        return True
    return explorer.space in pack.pyramid.keys and not held_with(Power.KEY, explorer, pack)


def contest(tactic: Tactic, scores: Scores, creature: Creature) -> tuple[int, int]:
    """What the explorer and the creature add to their dice."""
    if tactic is Tactic.WEIGH:
        return sum(scores), creature.strength
    if tactic is Tactic.ATTACK:
        return scores[PLACE[Attribute.STRENGTH]], creature.strength
    if tactic is Tactic.RETREAT:
        return scores[PLACE[Attribute.SPEED]], creature.speed
    if creature.nature is Nature.THOTH:
        return scores[PLACE[Attribute.CUNNING]] + scores[PLACE[Attribute.WILL]], creature.cunning + creature.will
    return scores[PLACE[Attribute.CUNNING]], creature.cunning


@lru_cache(maxsize=1024)
def chance_of_margin(at_least: int, lead: int) -> float:
    """That the explorer's total beats the creature's by so much, with this lead before the dice."""
    return sum(SIDES - abs(gap) for gap in range(1 - SIDES, SIDES) if gap + lead >= at_least) / SIDES**2


def chance_to_pass(scores: Scores, *tests: Attribute) -> float:
    return prod(scores[PLACE[test]] / SIDES for test in tests)


@lru_cache(maxsize=4096)
def results_of(hazard: Hazard, scores: Scores) -> tuple[tuple[float, int, Effects], ...]:
    """Each way that a hazard can turn out: its chance, how many tests fail, and what follows."""
    chances: dict[tuple[Attribute, ...], float] = {(): 1.0}
    for test in hazard.tests:
        passing, before, chances = chance_to_pass(scores, test), chances, defaultdict(float)
        for failed, chance in before.items():
            chances[failed] += chance * passing
            # Beyond one failure, only their number matters.
            chances[hazard.tests[: len(failed) + 1] if failed else (test,)] += chance * (1 - passing)
    return tuple((chance, len(failed), hazard.result(failed)) for failed, chance in chances.items())


def chance_to_die(hazard: Hazard, explorer: Explorer, pack: Pack) -> float:
    drop = pack.pyramid.space[explorer.space or CHAMBER].level - 1
    results = results_of(hazard, scores_of(explorer, pack))
    return sum(chance * _deadliness(hazard, effects, explorer.lives, drop) for chance, _, effects in results)


@lru_cache(maxsize=4096)
def _deadliness(hazard: Hazard, effects: Effects, lives: int, drop: int, rolls: int = _ROLLS_RECKONED) -> float:
    for place, effect in enumerate(effects):
        if effect.verb is Verb.ROLL and rolls and hazard.table:
            rest, bands = effects[place + 1 :], Counter(hazard.table).items()
            return (
                sum(faces * _deadliness(hazard, band + rest, lives, drop, rolls - 1) for band, faces in bands) / SIDES
            )
        if effect.verb is Verb.WOUND:
            lives -= effect.amount
        elif effect.verb is Verb.FALL:
            lives, drop = lives - drop, 0
        if lives <= 0:
            return 1
    return 0
