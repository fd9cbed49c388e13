"""The orders that a player can leave. By default there are none."""

from domain.kernel.essentials import Essentials
from domain.kernel.event import P, S
from domain.kernel.orders import Planner


class OrdersPart(Essentials[S, P]):
    planner: Planner[S, P] = Planner()
