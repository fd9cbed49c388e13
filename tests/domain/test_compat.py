"""What stands in for the names that `domain` has retired does what they did."""

from domain.games.warhammer_quest.events.drafts import OnHero, put
from msgspec.structs import replace

from domain.games.warhammer_quest.events.heroes import HeroWounded
from domain.games.warhammer_quest.logbook import ruling
from domain.games.warhammer_quest.logbook.annals import CampaignAnnals
from domain.games.warhammer_quest.sequel import sequel
from domain.games.warhammer_quest.state import Hero, State
from domain.kernel.bags import plus_one
from domain.kernel.event import Event, fold
from tests.domain.games.warhammer_quest.logbook.scribe import Scribe


class Scratched(OnHero, Event, frozen=True):
    seat: int

    def amend(self, draft):
        hero = draft.heroes[self.seat]
        put(hero, "wounds", hero.wounds + 1)
        return draft


def test_an_event_that_changes_a_draft_folds_among_the_games_own():
    hero = Hero(0, "warden", 20, ())
    state = State(seats=1, heroes=(hero,))

    assert fold(state, [Scratched(0), HeroWounded(0, 3), Scratched(0)]).heroes == (replace(hero, wounds=5),)
    assert Scratched(0).evolve(state).heroes[0].wounds == 1
    assert hero.wounds == 0


def test_one_card_joins_a_bag_in_its_place():
    assert plus_one(("axe", "club"), "bow") == ("axe", "bow", "club")


def test_the_old_ways_to_ask_a_logbook_still_answer():
    log = Scribe().muster(quests=1).quest()

    assert ruling.is_won(log.state)
    assert ruling.role_name(log.state, 1) == "Ysolde"
    assert sequel(log.state, log.pack, log.pack).seats == 2
    assert CampaignAnnals().retold(log.state, log.pack)[-1].summary.won
