"""The figures from which the chance to win a quest is judged. Between quests, they are those of the next."""

from domain.games.warhammer_quest.bot.stakes import Stakes
from domain.games.warhammer_quest.content.effects import Zone
from domain.games.warhammer_quest.content.schema import GoalKind, Pack
from domain.games.warhammer_quest.rules.sheet import standing_of
from domain.games.warhammer_quest.state import Phase, Stage, State

_QUESTS = 5
_IN_QUEST = 19


def outlook(state: State, pack: Pack) -> tuple[float, ...]:
    heroes, seats = state.heroes, max(len(state.heroes), 1)
    number = min(state.skipped + len(state.results), _QUESTS - 1)
    party = (
        *[float(number == quest) for quest in range(_QUESTS)],
        sum([action.advanced for hero in heroes for action in hero.actions]) / (4 * seats),
        sum([len(hero.gear) for hero in heroes]) / (2 * seats),
    )
    if state.stage is not Stage.QUEST or state.quest_over or not state.round:
        return (*party, *[0.0] * _IN_QUEST)
    return (*party, 1.0, *_heroes(state), *_quest(state, pack))


def _heroes(state: State) -> tuple[float, ...]:
    standing, seats = state.standing, state.seats
    left = [1 - hero.wounds / hero.health for hero in standing]
    actions = [action for hero in standing for action in hero.actions]
    return (
        sum(left) / seats,
        min(left, default=0.0),
        1 - len(standing) / seats,
        sum([action.tokens for action in actions]) / 4,
        sum([action.exhausted for action in actions]) / (3 * seats),
        sum([len(hero.items) for hero in standing]) / 4,
    )


def _quest(state: State, pack: Pack) -> tuple[float, ...]:
    stakes, goals = Stakes(state, pack), pack.quest[state.quest].goals
    abroad = [enemy for enemy in state.enemies if enemy.zone is not Zone.LAIR]
    nemeses = [enemy for enemy in state.enemies if enemy.card and pack.enemy[enemy.card].nemesis]
    bosses = sum(map(stakes.health_left, nemeses))
    shares = [
        min(have / need, 1.0)
        for have, need in (standing_of(state, pack, goal, state.round) for goal in goals if goal.kind is GoalKind.TALLY)
    ]
    rounds = stakes.rounds_left
    return (
        rounds / 8,
        1 / rounds,
        stakes.road / 25,
        min(stakes.haste, 2.0),
        stakes.to_explore / 8,
        bosses / 20,
        min((bosses + stakes.road) / rounds / 8, 2.0),
        sum(shares),
        sum(map(stakes.menace, abroad)) / 12,
        sum(map(stakes.health_left, abroad)) / 25,
        sum([stakes.menace(enemy) for enemy in abroad if enemy.hero is not None]) / 12,
        float(state.phase is Phase.HERO),
    )
