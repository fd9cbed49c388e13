"""What the players can put right in a played game: enough to carry out any card's text by hand."""

from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.corrections.base import Correction
from domain.games.warhammer_quest.corrections.cards import ChangePool, DrawCard, MoveDungeonCard, MoveGear
from domain.games.warhammer_quest.corrections.enemies import MoveEnemy, ReadyEnemies
from domain.games.warhammer_quest.corrections.heroes import ChangeAction, ChangeHero, SetWounds
from domain.games.warhammer_quest.corrections.quest import ChangeLocation, EndQuest, SetCounters
from domain.games.warhammer_quest.state import Stage, State


def corrections(state: State, pack: Pack) -> dict[str, Correction]:
    if state.stage in (Stage.SETUP, Stage.FINISHED):
        return {}
    seat = state.leader
    every: dict[str, Correction] = {
        "wounds": SetWounds(seat),
        "counters": SetCounters(seat),
        "action": ChangeAction(seat),
        "enemy": MoveEnemy(seat),
        "ready-enemies": ReadyEnemies(seat),
        **{f"hero:{hero.seat}": ChangeHero(hero.seat) for hero in state.heroes},
        "gear": MoveGear(seat),
        "dungeon": MoveDungeonCard(seat),
        "draw": DrawCard(seat),
        "location": ChangeLocation(seat),
        "pool": ChangePool(seat),
        "end-quest": EndQuest(seat),
    }
    return {name: correction for name, correction in every.items() if correction.applies(state, pack)}
