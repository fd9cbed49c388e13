"""Every card's rules in words, made from what the card does."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from domain.games.mummys_tomb.content.pyramid import Way
from domain.games.mummys_tomb.content.schema import (
    Attribute,
    Card,
    Creature,
    Discovery,
    Effect,
    Effects,
    Hazard,
    Movement,
    Nature,
    Power,
    Verb,
)
from domain.kernel.words import count, listed

_VERBS = {
    Verb.DROP: "lose all your discoveries",
    Verb.FALL: "drop to level 1, at a life for each level",
    Verb.HOLD: "stay here, and try the test each turn until you pass; you move on the turn after",
    Verb.SWAP: "trade places and Will with whoever played this, and take on their penalties; they face what is left",
    Verb.SHOVE: "whoever played this moves you one space, any way",
    Verb.ROLL: "roll the die",
    Verb.GRAB: "take the discovery here at once, ahead of any creature",
    Verb.FORFEIT: "the discovery here is lost",
    Verb.GO_ON: "the encounter goes on",
}
_THREATS = {
    Verb.FALL: "fall to level 1",
    Verb.SWAP: "trade places with you",
    Verb.WOUND: "lose a life",
    Verb.DROP: "lose their discoveries",
    Verb.HOLD: "be held up",
    Verb.MISS: "miss a turn",
    Verb.SHOVE: "be moved by you",
    Verb.CHOOSE: "be weakened",
    Verb.CHANGE: "be weakened",
}
"""The worst first."""
_NATURES = {
    Nature.PLAIN: (),
    Nature.KEEPER: (
        "There is no choice of tactics: all seven of your attributes are weighed against its Strength.",
        "Unless you come out higher, lose 2 lives and the discovery here.",
    ),
    Nature.HORUS: (
        "Get away, by a retreat or out of capture, and gain 1 Egyptology.",
        "Capture costs you all your discoveries.",
    ),
    Nature.THOTH: (
        "Cannot be attacked, and never becomes a decoy.",
        "Trickery pits Cunning and Will together. If it fails, lose a life and miss a turn.",
    ),
    Nature.VENOMOUS: ("Cannot be tricked.", "It takes no captives: where it would, you lose a life."),
    Nature.SPHINX: (
        "In place of trickery, answer its riddle: an Egyptology test. A wrong answer holds you until a right one.",
        "Its captives escape by Egyptology. Only a won attack or a right first answer earns the discovery here.",
    ),
    Nature.OTTO: ("For each turn that you stay his captive, roll: 10 to 12 costs a life.",),
}
_POWERS = {
    Power.KEY: "Play it only on a Key space, from where it lets you climb to the chamber. Nobody holds two.",
    Power.MAP: "Once a turn, roll against a movement card played on you: 1 to 4 sends it back.",
    Power.AVOID_HAZARD: "Give it up to get past a hazard untested.",
    Power.AVOID_CREATURE: "Give it up to slip past a creature.",
}
_GISTS = {
    Power.KEY: "opens the chamber",
    Power.MAP: "may stop a rival’s push",
    Power.AVOID_HAZARD: "skips one hazard",
    Power.AVOID_CREATURE: "skips one creature",
}


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def named(attributes: Iterable[Attribute]) -> str:
    return listed(attribute.capitalize() for attribute in attributes)


def tested(tests: tuple[Attribute, ...]) -> str:
    if len(set(tests)) == len(Attribute):
        return "every attribute"
    return f"{named(tests[:1])} {len(tests)} times" if len(set(tests)) == 1 < len(tests) else named(tests)


@lru_cache(maxsize=1024)
def card_text(card: Card) -> tuple[str, ...]:
    match card:
        case Movement(ways=()):
            return (
                "Play it on a rival who has just moved. They stop, cannot retreat, and lose their next turn.",
                "Turned up in solo play, it costs you your next turn.",
            )
        case Movement():
            ways = listed(("up or down a level" if way is Way.STAIRS else way for way in card.ways), "or")
            return (f"Go one space {ways}, or send a rival who has just moved.",)
        case Hazard():
            return tuple(_hazard_text(card))
        case Creature():
            return _NATURES[card.nature]
    assert isinstance(card, Discovery)
    bonuses = [f"{_effects(card.bonuses)} while you keep it."] if card.bonuses else []
    return (*bonuses, *([_POWERS[card.power]] if card.power else []))


@lru_cache(maxsize=1024)
def gist(card: Card) -> str:
    """What a card does, in a few words."""
    match card:
        case Movement():
            ways = listed(("up or down" if way is Way.STAIRS else way for way in card.ways), "or")
            return f"go {ways}" if card.ways else "costs a rival a turn"
        case Hazard():
            return f"tests {tested(card.tests)}"
        case Creature():
            return ", ".join(f"{name.capitalize()} {score}" for name, score in creature_scores(card).items())
    assert isinstance(card, Discovery)
    bonuses = [_effects(card.bonuses)] if card.bonuses else []
    return "; ".join([*bonuses, *([_GISTS[card.power]] if card.power else [])]) or "a keepsake"


def threat(card: Hazard | Creature) -> str:
    """The worst that it can do to a rival, to follow `they may`."""
    if isinstance(card, Creature):
        return "lose 2 lives" if card.nature is Nature.KEEPER else "lose a life"
    outcomes = (*card.results, *(does for _, does in card.alone), *card.table, card.always)
    effects = [one for does in outcomes for one in does]
    harms = {one.verb for one in effects if one.verb not in (Verb.CHANGE, Verb.CHOOSE) or one.amount < 0}
    return next((words for verb, words in _THREATS.items() if verb in harms), "come to no harm")


def creature_scores(card: Creature) -> dict[str, int]:
    """Those that its nature can call on."""
    unused = {
        Nature.KEEPER: ("cunning", "speed", "will"),
        Nature.THOTH: ("strength",),
        Nature.VENOMOUS: ("cunning", "will"),
        Nature.SPHINX: ("cunning", "will"),
    }.get(card.nature, ("will",))
    scores = {"strength": card.strength, "cunning": card.cunning, "speed": card.speed, "will": card.will}
    return {name: score for name, score in scores.items() if name not in unused}


def _hazard_text(card: Hazard) -> Iterator[str]:
    yield f"Test {tested(card.tests)}."
    for failures, effects in enumerate(card.results):
        if failures == 1:
            yield from (f"Fail only {named([one])}: {_effects(does)}." for one, does in card.alone)
        if effects or (failures and not card.alone):
            when = f"Fail {failures}" if len(card.tests) > 1 else "Fail"
            yield f"{when if failures else 'Pass' if len(card.tests) == 1 else 'Pass all'}: {_effects(effects)}."
    for does, band in groupby(enumerate(card.table, 1), key=lambda face: face[1]):
        first, *rest = (face for face, _ in band)
        yield f"On {first}{f' to {rest[-1]}' if rest else ''}: {_effects(does).replace('roll the die', 'roll again')}."
    if card.always:
        yield f"In any case: {_effects(card.always)}."


def _effects(effects: Effects) -> str:
    return "; ".join(map(_effect, effects)) or "no harm"


def _effect(effect: Effect) -> str:
    match effect.verb:
        case Verb.CHANGE:
            return f"{signed(effect.amount)} {named(effect.attributes)}"
        case Verb.CHOOSE:
            return f"{signed(effect.amount)} to {count(effect.picks, 'attribute')} of your choice"
        case Verb.WOUND:
            return f"lose {count(effect.amount, 'life')}"
        case Verb.MISS:
            return f"miss {count(effect.amount, 'turn')}"
    return _VERBS[effect.verb]
