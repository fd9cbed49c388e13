"""The ruleset of a logbook: a record of play with the real box."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from domain.games.warhammer_quest.common import CommonRules
from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.logbook.annals import LogbookAnnals
from domain.games.warhammer_quest.logbook.comparison import LogbookComparer
from domain.games.warhammer_quest.logbook.corrections import corrections
from domain.games.warhammer_quest.logbook.events import book_of, name_at
from domain.games.warhammer_quest.logbook.sequel import logged_sequel
from domain.games.warhammer_quest.logbook.soundness import flaws
from domain.games.warhammer_quest.logbook.steps import VARIANT, open_logbook
from domain.games.warhammer_quest.logbook.teller import LogbookTeller
from domain.games.warhammer_quest.logbook.view import caption, logbook_view
from domain.games.warhammer_quest.rules.base import AnyStep
from domain.games.warhammer_quest.state import Stage, State
from domain.kernel.forms import Fill
from domain.kernel.ruleset import Result, Setup, Variant
from domain.kernel.sequel import Part, Sequel


class LogbookRules(CommonRules):
    variants = (Variant(VARIANT, "Logbook for the real box", (2, 4), cooperative=True, logged=True),)
    annals = LogbookAnnals()
    teller = LogbookTeller()
    comparer = LogbookComparer()

    def begin(self, setup: Setup, pack: Pack) -> AnyStep:
        return open_logbook(setup)

    def result(self, state: State) -> Result | None:
        if state.stage is not Stage.FINISHED:
            return None
        return Result(tuple(range(state.seats)) if book_of(state).reports[-1].won else ())

    def results(self, state: State) -> Sequence[Result]:
        """Nothing was played here, so there is no contest to review."""
        return []

    def view(self, known: State, pack: Pack, seat: int | None) -> Struct:
        return logbook_view(known, pack)

    def caption(self, known: State, pack: Pack) -> str:
        return caption(known)

    def flaw(self, state: State, pack: Pack) -> str | None:
        return next(flaws(state), None)

    def corrections(self, state: State, pack: Pack) -> Mapping[str, Fill[State, Pack]]:
        return corrections(state)

    def sequel(self, state: State, old: Pack, new: Pack, cast: Sequence[Part] | None = None) -> Sequel | None:
        return logged_sequel(state, new, cast)

    def role_name(self, known: State, pack: Pack, seat: int) -> str | None:
        return name_at(known, seat) if book_of(known).entries else None
