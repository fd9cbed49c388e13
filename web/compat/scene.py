"""What release 0.2's table knew of the time since a player's last move."""

from dataclasses import dataclass

from markupsafe import Markup

from service.adapters.database import now
from service.compat.recap import Absence, Recap, absence_of
from service.story.briefing import LONG_ABSENCE
from service.story.history import ToldMove
from web.pages.play.boards import Board
from web.pages.play.scene import LATEST_MOVES, Scene


@dataclass(frozen=True)
class Aftermath:
    moves: list[ToldMove]
    gist: Markup


def gist(self: Board, move: ToldMove) -> Markup:
    """What came of a move."""
    return Markup(" ").join(event.text for event in move.events if event.text)


def _absence(scene: Scene) -> Absence | None:
    if scene.is_past or not scene.game.my_seats:
        return None
    return absence_of(
        scene.table, scene.table.branch(scene.game.branch), scene.game.seat if scene.shares_device else None
    )


def _unseen(scene: Scene) -> int:
    absence = _absence(scene)
    return scene.game.at - absence.at if absence else 0


def _aftermath(scene: Scene) -> Aftermath | None:
    absence, unseen = _absence(scene), _unseen(scene)
    if not (absence and absence.follows_own_move and scene.game.status == "playing"):
        return None
    if unseen >= LATEST_MOVES or now() - absence.began >= LONG_ABSENCE:
        return None
    moves = scene.latest[unseen::-1]
    return Aftermath(moves, gist(scene.board, moves[0]))


def _recap(scene: Scene) -> Recap | None:
    absence = _absence(scene)
    return absence.recap(scene.game.seat) if absence else None


def _was_away(scene: Scene) -> bool:
    recap = _recap(scene)
    return recap is not None and now() - recap.left >= LONG_ABSENCE


has_gist = property(lambda board: True)
unseen = property(_unseen)
aftermath = property(_aftermath)
recap = property(_recap)
was_away = property(_was_away)
