from msgspec import Struct
from msgspec.structs import force_setattr, replace

from domain.kernel.event import Event, fold


class Drafting(Struct, frozen=True):
    draft: tuple[str, ...]


class Picked(Event, frozen=True):
    def evolve(self, state):
        return replace(state, draft=state.draft[1:])


def test_a_game_with_a_draft_of_cards_folds_by_evolve_alone():
    assert fold(Drafting(("axe", "bow", "club")), [Picked(), Picked()]) == Drafting(("club",))


class Purse(Struct, frozen=True):
    coins: int = 0
    drafts: int = 0

    def draft_for_fold(self):
        return replace(self, drafts=self.drafts + 1)


class Doubled(Event, frozen=True):
    def evolve(self, state):
        return replace(state, coins=2 * state.coins)


class Earned(Event, frozen=True):
    def amend(self, draft):
        force_setattr(draft, "coins", draft.coins + 1)
        return draft


def test_events_that_amend_share_one_draft_and_leave_the_given_state_alone():
    given = Purse(1)

    assert fold(given, [Earned(), Doubled(), Earned()]) == Purse(5, drafts=1)
    assert fold(given, iter([Doubled(), Earned(), Earned()])) == Purse(4, drafts=1)
    assert given == Purse(1)


def test_no_draft_is_made_where_no_event_amends():
    assert fold(Purse(1), [Doubled(), Doubled()]) == Purse(4, drafts=0)
