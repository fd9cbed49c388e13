"""The words for an action: its roll, what the successes did, and how the enemies answered."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.games.warhammer_quest import pieces
from domain.games.warhammer_quest.content.effects import ActionKind
from domain.games.warhammer_quest.events import actions as events
from domain.games.warhammer_quest.events.enemies import EnemyWounded
from domain.games.warhammer_quest.events.heroes import HeroDefeated
from domain.games.warhammer_quest.events.rounds import ProgressChanged
from domain.games.warhammer_quest.rules.icons import icons_of
from domain.games.warhammer_quest.rules.rolling import signs_of
from domain.games.warhammer_quest.state import MAX_TOKENS, Act, State
from domain.games.warhammer_quest.telling.lines import Line, tallied
from domain.games.warhammer_quest.telling.scenes import Phrasebook, Scene, Seen, gain, harm
from domain.kernel.telling.beats import Motion, Weight
from domain.kernel.words import count, listed

WORDS = Phrasebook()

_ROLLS = (events.HeroDiceRolled, events.EnemyDiceRolled)


def _is_last_step(scene: Scene, seen: Seen) -> bool:
    """Whether the action waits for an answer after this event, with nothing more to show for it."""
    steps = (events.ActionChosen, events.HeroAided, events.EnemyTargeted, events.TokensSpent, events.RollSettled)
    return seen is next(one for one in reversed(scene.move.events) if isinstance(one.event, steps + _ROLLS))


def dice_of(scene: Scene, act: Act) -> tuple[Motion, ...]:
    if not any(isinstance(seen.event, _ROLLS) for seen in scene.move.events):
        return ()
    faces = [
        *map(scene.pack.hero_face.__getitem__, act.hero_dice),
        *map(scene.pack.enemy_face.__getitem__, act.enemy_dice),
    ]
    return (Motion("dice", faces=tuple(" ".join(signs_of(face)) for face in faces)),) if faces else ()


@WORDS.tells(events.ActionChosen, events.HeroAided, events.EnemyTargeted)
def _begun(scene: Scene, event: object, seen: Seen) -> Iterator[Line]:
    if not _is_last_step(scene, seen):
        return
    seat = seen.after.hand.seat
    match event:
        case events.HeroAided():
            yield scene.hero(seat, "go", f"to aid {scene.who(event.seat)}", is_minor=True)
        case events.EnemyTargeted():
            yield scene.hero(seat, "aim", f"at {scene.enemy_name(event.enemy)}", is_minor=True)
        case _:
            yield scene.hero(seat, "choose", f"to {seen.after.hand.kind}", is_minor=True)


@WORDS.tells(events.TokensSpent)
def _spent(scene: Scene, event: events.TokensSpent, seen: Seen) -> Iterator[Line]:
    if scene.is_movers:
        yield scene.hero(seen.after.hand.seat, "spend", count(event.amount, "token"))


@WORDS.tells(*_ROLLS)
def _rolled(scene: Scene, event: object, seen: Seen) -> Iterator[Line]:
    if not _is_last_step(scene, seen):
        return
    act = seen.after.hand
    icons, dice = icons_of(act, scene.pack), dice_of(scene, act)
    if scene.events(events.HeroDiceRolled):
        yield scene.hero(act.seat, "roll", events.icon_words(icons), Weight.ROUTINE, *dice, is_minor=True)
    else:
        threats = [count(icons.attacks, "attack")] * bool(icons.attacks) + ["a nemesis icon"] * icons.nemesis
        yield Line("the enemies", f"roll {listed(threats)}", touches=(act.seat,), motions=dice, is_minor=True)


@WORDS.tells(events.RollSettled)
def _settled(scene: Scene, event: events.RollSettled, seen: Seen) -> Iterator[Line]:
    """An attack that lands is told by its blows."""
    state, successes = seen.after, event.icons.successes
    if any(is_blow(wound, state) for wound in scene.events(EnemyWounded)):
        return
    tell = {ActionKind.ATTACK: _attack, ActionKind.EXPLORE: _explore, ActionKind.REST: _rest, ActionKind.AID: _aid}
    line = tell[state.hand.kind](scene, state, successes)
    yield replace(line, motions=(*dice_of(scene, state.hand), *line.motions))


def _attack(scene: Scene, state: State, successes: int) -> Line:
    act = state.hand
    if not act.targets:
        return replace(scene.hero(act.seat, "attack", "but no enemy is in reach"), closes=True)
    names = listed(dict.fromkeys(map(scene.enemy_name, act.targets)))
    if not successes:
        return scene.hero(act.seat, "miss", names)
    return scene.hero(act.seat, "attack", names)


def is_blow(event: EnemyWounded, state: State) -> bool:
    """Whether these wounds are an attack's successes."""
    return event.cause is None and state.act is not None and event.enemy in state.act.targets


def _explore(scene: Scene, state: State, successes: int) -> Line:
    seat, place = state.hand.seat, state.location
    made = next((event.amount for event in scene.events(ProgressChanged) if event.cause is None), 0)
    if place is None or not made:
        why = (
            "nothing is left to explore" if place and place.explored else f"{scene.who(seat).verb('make')} no progress"
        )
        return replace(scene.hero(seat, "search", f"but {why}"), closes=True)
    name, motion = scene.pack.name_of(place.card), gain(pieces.LOCATION, made)
    if place.progress + made >= place.exploration and place.was_explored:
        line = scene.hero(seat, "finish", f"exploring {name} again, but it counts only once", Weight.NOTABLE, motion)
        return replace(line, closes=True)
    if place.progress + made >= place.exploration:
        return scene.hero(seat, "finish", f"exploring {name}", Weight.NOTABLE, motion, feat=f"explored {name}")
    now = f"now {place.progress + made} of {place.exploration}"
    return scene.hero(seat, "explore", f"{name} ({now})", Weight.ROUTINE, motion)


def _rest(scene: Scene, state: State, successes: int) -> Line:
    seat, who = state.hand.seat, scene.who(state.hand.seat)
    if not state.heroes[seat].wounds:
        return replace(scene.hero(seat, "rest", "at full health"), closes=True)
    if not successes:
        return replace(scene.hero(seat, "rest", f"but {who.verb('heal')} nothing"), closes=True)
    return scene.hero(seat, "rest")


def _aid(scene: Scene, state: State, successes: int) -> Line:
    seat, aided = state.hand.seat, state.hand.aided
    if aided is None:
        return scene.hero(seat, "have", "nobody to aid")
    tokens = min(successes, sum(MAX_TOKENS - action.tokens for action in state.heroes[aided].actions))
    if not tokens:
        why = f", who {scene.who(aided).verb('have')} no room for tokens" if successes else " with no success"
        line = replace(scene.hero(seat, "aid", f"{scene.who(aided)}{why}"), closes=True)
    else:
        motion = gain(pieces.hero(aided), tokens)
        line = scene.hero(seat, "aid", f"{scene.who(aided)} with {count(tokens, 'token')}", Weight.ROUTINE, motion)
    return replace(line, touches=(seat, aided))


@WORDS.tells(events.EnemiesStruck)
def _struck(scene: Scene, event: events.EnemiesStruck, seen: Seen) -> Iterator[Line]:
    state, who, wounds = seen.before, scene.who(event.seat), event.attack - event.defence
    is_fatal = any(fall.seat == event.seat for fall in scene.events(HeroDefeated))
    is_one, card = len(event.cards) == 1, event.cards[0]
    subject = tallied(map(scene.pack.name_of, event.cards))
    is_it = is_one and not is_fatal and _is_sole_target(scene, state, card)
    whose = "its" if is_it else f"{subject}’s"
    if wounds <= 0:
        yield scene.hero(event.seat, "block", f"{whose} strike" if is_one else f"{len(event.cards)} strikes")
        return
    if is_one and all(enemy.card != card for enemy in state.engaged(event.seat)):
        subject = f"{whose} last blow"
    elif is_it:
        subject = "it"
    blocked = f" ({event.defence} more blocked)" if event.defence else ""
    does = f"{'deals' if is_one else 'deal'} {who} {count(wounds, 'wound')}{blocked}"
    motion = harm(pieces.hero(event.seat), wounds)
    yield Line(subject, does, Weight.NOTABLE, (event.seat,), scene.culprit(card, state), (motion,))


def _is_sole_target(scene: Scene, state: State, card: str) -> bool:
    """Whether the sentence before has named this enemy and no other. A nemesis is never “it”."""
    act = state.hand
    alike = [enemy.id for enemy in state.fighting if enemy.card == card and enemy.hero == act.seat]
    return bool(scene.events(events.RollSettled)) and not scene.pack.enemy[card].nemesis and alike == list(act.targets)


@WORDS.tells(events.NemesisStirred)
def _stirred(scene: Scene, event: events.NemesisStirred, seen: Seen) -> Iterator[Line]:
    seat = seen.before.hand.seat
    yield Line(scene.pack.name_of(event.card), "stirs", touches=(seat,), piece=scene.culprit(event.card, seen.before))
