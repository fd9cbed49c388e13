"""The words for what befalls a hero: wounds, a fall, conditions, tokens and training."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.games.warhammer_quest import pieces
from domain.games.warhammer_quest.content.effects import ActionKind
from domain.games.warhammer_quest.events import heroes as events
from domain.games.warhammer_quest.events.actions import EnemiesStruck, RollSettled
from domain.games.warhammer_quest.events.enemies import EnemyEngaged
from domain.games.warhammer_quest.state import State
from domain.games.warhammer_quest.telling.lines import Line
from domain.games.warhammer_quest.telling.scenes import Phrasebook, Scene, Seen, gain, harm
from domain.kernel.telling.beats import Motion, Weight
from domain.kernel.words import count

WORDS = Phrasebook()


def _by_enemy(scene: Scene, card: str, state: State, seat: int, does: str, *motions: Motion) -> Line:
    return Line(scene.pack.name_of(card), does, Weight.NOTABLE, (seat,), scene.culprit(card, state), motions)


@WORDS.tells(events.HeroWounded)
def _wounded(scene: Scene, event: events.HeroWounded, seen: Seen) -> Iterator[Line]:
    """A fatal wound names its cause in full, since it may be told apart from its scene, with the quest's end."""
    seat, cause, motion = event.seat, event.cause, harm(pieces.hero(event.seat), event.amount)
    is_fatal = seen.after.heroes[seat].wounds >= seen.after.heroes[seat].health
    if cause is not None and cause in scene.pack.enemy:
        has_closed_in = [(one.seat, scene.enemy_name(one.enemy)) for one in scene.events(EnemyEngaged)] == [
            (seat, scene.pack.name_of(cause))
        ]
        whom = "" if has_closed_in and not is_fatal else f" {scene.who(seat)}"
        yield _by_enemy(scene, cause, seen.before, seat, f"hits{whom} for {event.amount}", motion)
    elif cause is not None or not scene.events(EnemiesStruck):
        is_named = cause is not None and (is_fatal or cause in scene.pack.action)
        source = f" from {scene.title(cause)}" if cause and is_named else scene.source(cause, seen.before)
        yield scene.hero(seat, "take", f"{count(event.amount, 'wound')}{source}", Weight.NOTABLE, motion)


@WORDS.tells(events.HeroDefeated)
def _fell(scene: Scene, event: events.HeroDefeated, seen: Seen) -> Iterator[Line]:
    line = scene.hero(event.seat, "fall", "", Weight.DECISIVE)
    yield replace(line, closes=True, fallen=seen.after.heroes[event.seat].card)


@WORDS.tells(events.HeroHealed)
def _healed(scene: Scene, event: events.HeroHealed, seen: Seen) -> Iterator[Line]:
    act, source = seen.before.act, scene.source(event.cause, seen.before)
    if act and act.card == event.cause and not scene.events(RollSettled):
        source = f" from {scene.who(act.seat).whose} {act.kind}"
    motion = gain(pieces.hero(event.seat), event.amount)
    yield scene.hero(event.seat, "heal", f"{event.amount}{source}", Weight.ROUTINE, motion)


@WORDS.tells(events.HeroRevived)
def _revived(scene: Scene, event: events.HeroRevived, seen: Seen) -> Iterator[Line]:
    hero, motion = seen.after.heroes[event.seat], gain(pieces.hero(event.seat), event.amount)
    yield scene.hero(
        event.seat, "be", f"back in the fight with {hero.health - hero.wounds} health", Weight.DECISIVE, motion
    )


@WORDS.tells(events.ConditionGained)
def _afflicted(scene: Scene, event: events.ConditionGained, seen: Seen) -> Iterator[Line]:
    seat, name = event.seat, scene.pack.name_of(event.card)
    motion = Motion("gain" if scene.pack.condition[event.card].good else "harm", pieces.hero(seat), name)
    if event.cause is not None and event.cause in scene.pack.enemy:
        yield _by_enemy(scene, event.cause, seen.before, seat, f"leaves {scene.who(seat)} {name}", motion)
    else:
        yield scene.hero(seat, "be", f"{name}{scene.source(event.cause, seen.before)}", Weight.NOTABLE, motion)


@WORDS.tells(events.ConditionDiscarded)
def _cured(scene: Scene, event: events.ConditionDiscarded, seen: Seen) -> Iterator[Line]:
    """One that is spent on a roll shows in that roll."""
    act = seen.before.act
    if act is None or act.icons is not None:
        yield scene.hero(event.seat, "be", f"no longer {scene.pack.name_of(event.card)}")


@WORDS.tells(events.TokensChanged)
def _tokens(scene: Scene, event: events.TokensChanged, seen: Seen) -> Iterator[Line]:
    seat, act = event.seat, seen.before.act
    own = [one for one in scene.events(events.TokensChanged) if one.seat == seat and one.amount * event.amount > 0]
    if event is not own[0]:
        return
    amount = sum(one.amount for one in own)
    tokens = "a token" if abs(amount) == 1 else count(abs(amount), "token")
    if amount < 0:
        yield scene.hero(seat, "lose", tokens)
    elif seen is scene.move.events[0] and scene.move.seat == seat:
        if scene.is_movers:
            motion = gain(pieces.action(seat, event.kind), event.amount)
            if amount == 1 and seen.before.heroes[seat].action(event.kind).tokens:
                tokens = "another token"
            yield scene.hero(seat, "put", f"{tokens} on {event.kind.capitalize()}", Weight.ROUTINE, motion)
    elif not (act and act.kind is ActionKind.AID and act.aided == seat and scene.events(RollSettled)):
        yield scene.hero(seat, "gain", tokens, Weight.ROUTINE, gain(pieces.hero(seat), amount))


@WORDS.tells(events.ActionExhausted, events.ActionReadied)
def _turned(scene: Scene, event: events.ActionExhausted | events.ActionReadied, seen: Seen) -> Iterator[Line]:
    verb = "exhaust" if isinstance(event, events.ActionExhausted) else "ready"
    yield scene.hero(event.seat, verb, event.kind.capitalize())


@WORDS.tells(events.ActionUpgraded)
def _trained(scene: Scene, event: events.ActionUpgraded, seen: Seen) -> Iterator[Line]:
    name, motion = scene.pack.name_of(event.card), Motion("appear", pieces.action(event.seat, event.kind))
    yield scene.hero(
        event.seat, "learn", f"{name}, a better way to {event.kind}", Weight.NOTABLE, motion, feat=f"learned {name}"
    )


@WORDS.tells(events.CapacityChanged)
def _capacity(scene: Scene, event: events.CapacityChanged, seen: Seen) -> Iterator[Line]:
    yield scene.hero(event.seat, "have", f"room for {count(event.capacity, 'gear card')} now")
