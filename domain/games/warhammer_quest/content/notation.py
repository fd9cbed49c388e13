"""Reads the notation of effects and abilities, such as `attack roll, may deplete: success +2`."""

import re
from collections.abc import Callable

from marshmallow import ValidationError
from msgspec.structs import replace

from domain.games.warhammer_quest.content.effects import (
    EITHER_VERBS,
    ENEMY_VERBS,
    ENEMY_WHOS,
    HERO_VERBS,
    HERO_WHOS,
    Ability,
    ActionKind,
    Cost,
    Effect,
    Moment,
    Proviso,
    Verb,
    Who,
    Zone,
)
from domain.games.warhammer_quest.content.names import Names
from domain.packs.cells import MAX_NUMBER, one_of, prose, several, whole
from domain.packs.faults import quoted
from domain.packs.text import slug

SIGNED = frozenset(
    (Verb.DICE, Verb.ENEMY_DICE, Verb.SUCCESS, Verb.DEFENCE, Verb.ATTACKS, Verb.TOKENS),
) | {Verb.PROGRESS, Verb.PERIL, Verb.TALLY}
UNCOUNTED = ENEMY_VERBS | {
    *(Verb.WARD, Verb.RANGED, Verb.GAIN, Verb.CURE, Verb.REFRESH, Verb.OPEN_LAIR),
    *(Verb.SHUFFLE_IN, Verb.RESTOCK, Verb.POOL, Verb.UNPOOL, Verb.WIN, Verb.LOSE, Verb.TEXT),
}
TOWARD = (Who.YOU, Who.LEADER, Who.AIDED, Who.MOST_WOUNDED, Who.LEAST_WOUNDED)

_TWO_WORD_VERBS = {slug(verb) for verb in Verb if "_" in verb}
_AMOUNT = re.compile(r"[+\-−–]?[0-9][0-9.,]*")
_PLAIN_TEXT = re.compile(
    r'(?:^|(?<=[;:|\n]))[ \t]*text\b:?[ \t]*(?:["“„](?P<quoted>[^"“”]*)["”“]|(?P<bare>[^\n]*))', re.IGNORECASE
)
"""A card's own words: in quotes, or else to the end of the line."""
# While a cell is split into effects, control characters stand in for the separators that are inside plain text.
_HIDE, _SHOW = str.maketrans(";|\n", "\x01\x02 "), str.maketrans("\x01\x02", ";|")
_verb = one_of("effect", Verb, defense=Verb.DEFENCE)
_who = one_of("hero or enemy called", Who)
_zone = one_of("zone", Zone, face_down=Zone.FACEDOWN)
_proviso = one_of("proviso", Proviso)
_moment = one_of("moment", Moment)


def effects_in(names: Names) -> Callable[[str], tuple[Effect, ...]]:
    return lambda cell: several(lambda text: _explained(text.translate(_SHOW), names), ";\n")(_shielded(cell))


def abilities_in(names: Names) -> Callable[[str], tuple[Ability, ...]]:
    return lambda cell: several(lambda text: _ability(text.translate(_SHOW), names), "|\n")(_shielded(cell))


def _shielded(cell: str) -> str:
    return _PLAIN_TEXT.sub(lambda found: found[0].translate(_HIDE), cell)


def _ability(text: str, names: Names) -> Ability:
    head, colon, body = text.partition(":")
    if not colon:
        raise ValidationError(f"{quoted(text)} needs a moment and a colon first, as in “attack roll: success +1”.")
    words = slug(head).split("-")
    may = _take(words, "may")
    costs = [cost for cost in (Cost.DEPLETE, Cost.DISCARD) if _take(words, cost)]
    kinds = [kind for kind in ActionKind if _take(words, kind)]
    if len(costs) > 1 or len(kinds) > 1:
        raise ValidationError(f"{quoted(head)} may have one cost and one kind of action. Write two abilities.")
    moment = _moment(" ".join(words))
    cost, kind = next(iter(costs), Cost.FREE), next(iter(kinds), None)
    return Ability(moment, effects_in(names)(body), kind, cost, may and moment is not Moment.USE)


def _take(words: list[str], word: str) -> bool:
    if found := word in words:
        words.remove(word)
    return found


def _explained(text: str, names: Names) -> Effect:
    try:
        if found := _PLAIN_TEXT.match(text):
            return _plain_text(found["quoted"] or found["bare"] or "", text[found.end() :], names)
        if (effect := _effect(text, names)).verb is Verb.TEXT:
            raise ValidationError("Nothing goes before “text”. Let the text itself say that it is a choice.")
        return effect
    except ValidationError as error:
        raise ValidationError(f"In {quoted(text)}: {' '.join(map(str, error.messages))}") from error


def _plain_text(words: str, provisos: str, names: Names) -> Effect:
    if not words.strip():
        raise ValidationError("“text” needs the card's words after it.")
    return replace(_effect(f"{Verb.TEXT} {provisos}", names), text=prose(words))


def _effect(text: str, names: Names) -> Effect:
    words = re.sub(r"(?<!\S)([+\-−–]) +(?=[0-9])", r"\1", text.casefold().rstrip(".")).split() or [text]
    may = len(words) > 1 and words[0] == "may"
    words = words[may:]
    length = 2 if slug(" ".join(words[:2])) in _TWO_WORD_VERBS and slug(words[0]) not in _TWO_WORD_VERBS else 1
    verb, words = _verb(" ".join(words[:length])), words[length:]
    provisos: dict[str, Proviso] = {}
    while marks := [at for at, word in enumerate(words) if word in ("if", "unless")]:
        if words[marks[-1]] in provisos:
            raise ValidationError("An effect has at most one “if” and one “unless”.")
        provisos[words[marks[-1]]] = _proviso(" ".join(words[marks[-1] + 1 :]))
        words = words[: marks[-1]]
    effect = Effect(verb, may=may, when=provisos.get("if"), unless=provisos.get("unless"))
    if words and _AMOUNT.fullmatch(words[0]):
        effect = replace(effect, amount=_amount(verb, words.pop(0)))
    elif words and _AMOUNT.fullmatch(words[-1]) and verb not in UNCOUNTED and verb is not Verb.SPAWN:
        effect = replace(effect, amount=_amount(verb, words.pop()))
    return _with_objects(effect, words, names)


def _amount(verb: Verb, word: str) -> int:
    if verb in UNCOUNTED:
        raise ValidationError(f"“{verb}” takes no number.")
    return whole(-MAX_NUMBER if verb in SIGNED else 1)(word.replace("–", "-"))


def _with_objects(effect: Effect, words: list[str], names: Names) -> Effect:
    verb = effect.verb
    if verb is Verb.SPAWN:
        card, zone = _split(words, "in", names.enemies.knows)
        found = names.enemies.find(card) if card else None
        return replace(effect, card=found, zone=Zone.ENGAGED if zone is None else _zone(zone))
    if verb in (Verb.SHUFFLE_IN, Verb.POOL, Verb.UNPOOL):
        catalogue = names.deck_cards if verb is Verb.SHUFFLE_IN else names.pool_cards
        return replace(effect, card=catalogue.find(_needed(verb, " ".join(words), catalogue.what)))
    if verb in (Verb.GAIN, Verb.CURE):
        card, who = _split(words, "for", names.conditions.knows)
        if card or verb is Verb.GAIN:
            effect = replace(effect, card=names.conditions.find(_needed(verb, card, "condition")))
        return _aimed(effect, "you" if who is None else who, names)
    if verb in (Verb.ENGAGE, Verb.INFLICT):
        who, toward = _split(words, "toward", lambda _: False)
        if toward is not None and _who(toward) not in TOWARD:
            raise ValidationError(f"After “toward” comes one of: {', '.join(TOWARD)}.")
        return _aimed(replace(effect, toward=None if toward is None else _who(toward)), who or "self", names)
    if verb in EITHER_VERBS | HERO_VERBS | ENEMY_VERBS:
        words = words[1:] if words[:1] == ["for"] else words
        return _aimed(effect, " ".join(words) or ("self" if verb in ENEMY_VERBS else "you"), names)
    if words:
        raise ValidationError(f"“{verb}” cannot take {quoted(' '.join(words))}. Put “;” between effects.")
    return effect


def _split(words: list[str], joint: str, is_a_name: Callable[[str], bool]) -> tuple[str, str | None]:
    """What stands before and after a joining word, unless that word is part of a card's name."""
    if joint not in words or is_a_name(" ".join(words)):
        return " ".join(words), None
    at = len(words) - 1 - words[::-1].index(joint)
    return " ".join(words[:at]), " ".join(words[at + 1 :])


def _needed(verb: Verb, text: str, what: str) -> str:
    if not text:
        raise ValidationError(f"“{verb}” needs the name of a {what}.")
    return text


def _aimed(effect: Effect, text: str, names: Names) -> Effect:
    first, _, rest = text.partition(" ")
    if first == Who.NEMESIS and rest and effect.verb not in HERO_VERBS:
        return replace(effect, who=Who.NEMESIS, card=names.nemeses.find(rest))
    who = _who(text)
    if effect.verb in HERO_VERBS and who not in HERO_WHOS:
        raise ValidationError(f"“{effect.verb}” acts on heroes, not on “{who}”.")
    if effect.verb in ENEMY_VERBS and who not in ENEMY_WHOS:
        raise ValidationError(f"“{effect.verb}” acts on enemies, not on “{who}”.")
    return replace(effect, who=who)
