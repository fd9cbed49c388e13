from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.event import Event, fold


class Drafting(Struct, frozen=True):
    draft: tuple[str, ...]


class Picked(Event, frozen=True):
    def evolve(self, state):
        return replace(state, draft=state.draft[1:])


def test_a_game_with_a_draft_of_cards_folds_by_evolve_alone():
    assert fold(Drafting(("axe", "bow", "club")), [Picked(), Picked()]) == Drafting(("club",))
