"""The choices that follow from a move that only picks something out, so that a page can offer them at once."""

from typing import Any

from domain.kernel.engine import Engine
from domain.kernel.errors import RulesError
from domain.kernel.position import Decision, Position
from domain.kernel.steps import Choice


def follow_up(
    engine: Engine[Any, Any], position: Position[Any, Any], decision: Decision[Any, Any], move: str
) -> tuple[Position[Any, Any], Decision[Any, Any]] | None:
    """The seat's next choice, unless looking at it would show a roll, a draw or anything else that is hidden."""
    try:
        after = engine.decide(position, decision, move)
    except RulesError:
        return None
    if after.fates or any(event.reveals for event in after.events):
        return None
    own = (one for one in after.decisions if one.seat == decision.seat and isinstance(one.step, Choice))
    return next(((after.position, one) for one in own), None)
