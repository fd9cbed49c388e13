"""The table of the quest in hand: its counters, and packing it away."""

from tests.domain.games.warhammer_quest.logbook.scribe import Scribe, gear


def test_taps_move_wounds_peril_and_progress_and_never_below_nothing():
    log = Scribe().muster()
    assert not [move for move in log.decision.options if move.endswith("-1")]

    view = log.tap("wounds:1:+3", "wounds:1:-1", "peril:+1", "progress:+3", "progress:+1").view

    assert ([hero.wounds for hero in view.heroes], view.peril, view.location.progress) == ([0, 2], 1, 4)


def test_wounds_stop_at_health_where_the_hero_is_defeated():
    log = Scribe().muster(hero0_health=4).tap("wounds:0:+3")
    assert ("wounds:0:+3" in log.decision.options, log.view.heroes[0].defeated) == (False, False)

    log.tap("wounds:0:+1")

    assert ("wounds:0:+1" in log.decision.options, log.view.heroes[0].defeated) == (False, True)


def test_a_round_ends_with_one_more_peril_and_the_leader_token_skips_the_defeated():
    view = Scribe(3).muster(hero1_health=3).tap("wounds:1:+3", "end-round").view

    assert (view.round, view.peril, [hero.leader for hero in view.heroes]) == (2, 1, [False, False, True])


def test_progress_stops_at_the_exploration_value_and_is_left_behind_by_travel():
    log = Scribe().muster().tap("note-table")
    assert list(log.refused(log.fill, {"exploration": 2, "progress": 3})) == ["progress"]

    log.fill({"location": "Old Well", "exploration": 3}).tap("progress:+3")

    assert "progress:+1" not in log.decision.options
    assert (log.tap("travel").view.location.progress, log.view.location.name) == (0, None)


def test_a_noted_table_keeps_its_counters_and_hands_its_name_and_gear_to_the_quests_entry():
    log = Scribe().muster().tap("wounds:0:+3", "end-round", "note-table")
    noted = {"hero0_exhausted": ["aid"], "hero0_tokens": ["rest-1", "rest-2"], "hero0_conditions": ["Bleeding"]}

    hero = log.fill({"name": "The Stair", **noted, **gear("hero0_gear", "Axe: weapon")}).view.heroes[0]

    assert (hero.wounds, hero.conditions, log.view.peril, log.view.round) == (3, ("Bleeding",), 1, 2)
    marked = {action.kind: (action.exhausted, action.tokens) for action in hero.actions}
    assert (marked["aid"], marked["rest"]) == ((True, 0), (False, 2))
    assert (log.quest().view.entries[-1].title, log.gear_of(0)) == ("Quest 1: The Stair", ["Axe"])


def test_between_quests_heroes_recover_and_the_table_is_cleared():
    log = Scribe().muster(hero0_health=3).tap("wounds:0:+3", "end-round", "note-table")
    log.fill({"hero0_items": ["Torch"], "hero0_exhausted": ["aid"], "shadows": ["Rat"]})

    view = log.quest().settle().view

    hero = view.heroes[0]
    assert (hero.wounds, hero.defeated, hero.items, view.peril, view.round, view.shadows) == (0, False, (), 0, 1, ())
    assert not any(action.exhausted for action in hero.actions)


def test_a_correction_sets_the_counters_within_their_limits():
    log = Scribe().muster(hero0_health=10)
    assert list(log.refused(log.correct, "counters", hero0_wounds=11, peril=-1)) == ["peril", "hero0_wounds"]

    log.correct("counters", hero0_wounds=7, peril=4)

    assert log.told == ["Peril goes from 0 to 4.", "Brann goes from 0 to 7 wounds."]
    assert "counters" not in log.quest().corrections
