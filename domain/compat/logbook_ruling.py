"""All that release 0.2's ruleset asked of a logbook."""

from domain.games.warhammer_quest.logbook.corrections import corrections
from domain.games.warhammer_quest.logbook.events import book_of, name_at
from domain.games.warhammer_quest.logbook.soundness import flaws
from domain.games.warhammer_quest.logbook.steps import VARIANT, Page, open_logbook
from domain.games.warhammer_quest.logbook.view import caption, logbook_view
from domain.games.warhammer_quest.state import State

__all__ = ["VARIANT", "Page", "caption", "corrections", "flaws", "is_won", "logbook_view", "open_logbook", "role_name"]


def is_won(state: State) -> bool:
    return book_of(state).reports[-1].won


def role_name(state: State, seat: int) -> str | None:
    return name_at(state, seat) if book_of(state).entries else None
