"""The kinds of thing that a played game's lines tell."""

from domain.games.warhammer_quest.events import actions, campaign, cards, enemies, heroes, rounds
from domain.games.warhammer_quest.telling.lines import Line
from domain.games.warhammer_quest.telling.scenes import Scene, Seen
from domain.kernel.telling.beats import Weight
from domain.kernel.telling.kinds import BeatKind, Tag

_OF_A_HERO: dict[type, BeatKind] = {
    heroes.HeroDefeated: BeatKind.FALL,
    heroes.HeroRevived: BeatKind.RETURN,
    heroes.HeroWounded: BeatKind.HARM,
    heroes.HeroHealed: BeatKind.HEALING,
    heroes.ActionUpgraded: BeatKind.TRAINING,
    cards.GearDrawn: BeatKind.FIND,
    cards.LegendaryDrawn: BeatKind.FIND,
    cards.GearSalvaged: BeatKind.FIND,
    cards.GearEquipped: BeatKind.FIND,
    rounds.LocationRevealed: BeatKind.PLACE,
}
KINDS = frozenset(
    (*_OF_A_HERO.values(), BeatKind.NEMESIS, BeatKind.KILL, BeatKind.ENEMY, BeatKind.START, BeatKind.WIN, BeatKind.LOSS)
)


def kinds_of(scene: Scene, seen: Seen, line: Line) -> tuple[Tag, ...]:
    """Of a line that tells this event."""
    match event := seen.event:
        case enemies.EnemyDefeated():
            kinds = (BeatKind.NEMESIS, BeatKind.KILL) if event.nemesis else (BeatKind.KILL,)
            return tuple(kind.of(*line.touches, name=scene.enemy_name(event.enemy)) for kind in kinds)
        case enemies.EnemyDrawn() | enemies.EnemySummoned() | enemies.EnemyRevealed() | enemies.NemesisFound():
            return (BeatKind.ENEMY.of(name=line.subject),)
        case enemies.EnemyEngaged():
            return (BeatKind.ENEMY.of(event.seat, name=scene.enemy_name(event.enemy)),)
        case actions.EnemiesStruck() if line.weight is Weight.NOTABLE:
            return (BeatKind.HARM.of(event.seat),)
        case cards.DungeonCardDrawn() if event.item:
            return (BeatKind.FIND.of(event.seat),)
        case campaign.QuestBegan() if line.subject == scene.pack.name_of(seen.after.quest):
            return (BeatKind.START.of(name=line.subject),)
    kind = _OF_A_HERO.get(type(event))
    return (kind.of(*line.touches),) if kind else ()
