"""The words in which a logbook is told."""

from domain.kernel.telling.beats import Weight
from domain.kernel.telling.moves import Listener
from domain.kernel.telling.teller import Aim
from tests.domain.games.warhammer_quest.logbook.scribe import NAMES, RULESET, Scribe


def said(scribe):
    return [(beat.text, beat.weight) for beat in scribe.beats]


def seen(scribe):
    return scribe.state, scribe.pack, Listener(RULESET, NAMES[:2], 0, 0).voice(scribe.pack)


def test_wounds_are_notable_and_a_fall_is_decisive():
    scribe = Scribe().muster(hero0_health=4)

    assert said(scribe.tap("wounds:0:+3")) == [("Brann takes 3 wounds and has 1 of 4 health.", Weight.NOTABLE)]
    assert said(scribe.tap("wounds:0:+1")) == [("Brann takes 1 wound and falls.", Weight.DECISIVE)]
    assert said(scribe.tap("wounds:0:-1")) == [("Brann heals 1 and is back in the fight.", Weight.DECISIVE)]


def test_a_fall_a_return_and_a_quests_result_have_their_kinds():
    def kinds(scribe):
        return [(tag.kind, tag.who, tag.name) for beat in scribe.beats for tag in beat.kinds]

    scribe, brann = Scribe().muster(hero0_health=4), ("Brann",)

    assert kinds(scribe.tap("wounds:0:+3").tap("wounds:0:+1")) == [("harm", brann, ""), ("fall", brann, "")]
    assert kinds(scribe.tap("wounds:0:-1")) == [("healing", brann, ""), ("return", brann, "")]
    assert kinds(scribe.quest(name="High Water", result="lost")) == [("loss", ("Brann", "Ysolde"), "High Water")]


def test_the_end_of_a_round_is_one_beat():
    scribe = Scribe().muster().tap("end-round")

    assert said(scribe) == [("Round 2 begins, with peril at 1. Ysolde leads.", Weight.ROUTINE)]


def test_a_logged_quest_is_decisive_and_the_aim_moves_on():
    scribe = Scribe().muster().quest(name="High Water")

    assert said(scribe) == [("Quest 1: High Water is won.", Weight.DECISIVE)]
    assert RULESET.teller.aim(*seen(scribe)) == Aim(
        "Log each hero’s two settlement actions before quest 2", "4 quests left"
    )
    assert RULESET.teller.standing(*seen(scribe)).startswith("The party has won 1 of 1 logged quest.")


def test_the_last_quest_ends_the_campaign():
    scribe = Scribe().muster(quest=5).quest(result="lost")

    verdict = "The last quest is lost, and with it the campaign. The party won 0 of 1 logged quest."
    assert said(scribe) == [(verdict, Weight.DECISIVE)]
    assert RULESET.teller.ending(*seen(scribe), ()).reason == verdict
