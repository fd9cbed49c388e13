"""Release 0.2's one function for the sequel of a played game and of a logbook."""

from collections.abc import Sequence

from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.ruleset import WarhammerQuest
from domain.games.warhammer_quest.state import State
from domain.kernel.sequel import Part, Sequel


def sequel(state: State, old_pack: Pack, new_pack: Pack, cast: Sequence[Part] | None = None) -> Sequel | None:
    return WarhammerQuest().sequel(state, old_pack, new_pack, cast)
