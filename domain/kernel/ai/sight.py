"""All that a search is given."""

from typing import Generic

from msgspec import Struct

from domain.kernel.event import P, S
from domain.kernel.position import Decision, Position
from domain.kernel.ruleset import Ruleset, Setup


class Sight(Struct, Generic[S, P], frozen=True):
    """One seat's decision, and what it knows. Make one with `sight_of`."""

    ruleset: Ruleset[S, P]
    pack: P
    setup: Setup
    position: Position[S, P]
    decision: Decision[S, P]


def sight_of(
    ruleset: Ruleset[S, P], pack: P, setup: Setup, position: Position[S, P], decision: Decision[S, P]
) -> Sight[S, P]:
    known = ruleset.known_to(position.state, decision.seat)
    return Sight(ruleset, pack, setup, Position(known, position.agenda, {}), decision)
