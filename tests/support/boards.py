"""Boards drawn straight from positions, with no game in the database."""

from datetime import UTC, datetime

from domain.kernel.engine import Engine
from domain.kernel.position import Transition
from service.play.decisions import STEPS_AHEAD, ShownDecision, shown_moves
from service.play.game_view import ShownGame, ShownSeat
from tests.support.playthrough import Playthrough
from web.pages.play.boards import Board


def board_at(play: Playthrough, moment: Transition, seats=None, pack=None, board_id="board") -> Board:
    """The board as the holder of `seats` sees it; by default they hold every seat."""
    ruleset, pack, state = play.ruleset, pack or play.pack, moment.position.state
    seats = list(range(play.setup.seats) if seats is None else seats)
    eyes = seats[0] if seats else None
    known = ruleset.known_to(state, eyes)
    engine = Engine(ruleset, pack, play.engine.luck)
    decisions = [
        ShownDecision(f"seat{one.seat}", one.seat, "choice", "", shown_moves(engine, moment.position, one, STEPS_AHEAD))
        for one in moment.decisions
        if one.seat in seats
    ]
    game = ShownGame(
        id="game",
        ruleset=ruleset.id,
        variant=play.setup.variant,
        title=ruleset.title,
        status="playing" if moment.decisions else "finished",
        caption=ruleset.caption(known, pack),
        head=0,
        seats=[ShownSeat("player", f"Player {seat + 1}") for seat in range(play.setup.seats)],
        my_seats=seats,
        waiting_for=[decision.seat for decision in moment.decisions],
        result=ruleset.result(state),
        updated=datetime.now(UTC),
        archived=False,
        my_turn=bool(decisions),
        branch="main",
        at=0,
        seat=eyes,
        dice="server",
        visibility="private",
        seeded=True,
        version=0,
        pending=None,
        can_redo=False,
        playable=True,
        anybody_acts=False,
        hints=False,
        warning=None,
        decisions=decisions,
        view=ruleset.view(known, pack, eyes),
    )
    return Board(game, decisions, board_id)
