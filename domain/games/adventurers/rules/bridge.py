"""The wooden bridge."""

from domain.games.adventurers.content.schema import Kind, Pack, Plan
from domain.games.adventurers.events.actions import BridgeTested
from domain.games.adventurers.rules.base import Draw, GamePlay, eliminate
from domain.games.adventurers.state import Doom, State
from domain.kernel.chance import Odds
from domain.kernel.dice import roll


def load_on_bridge(state: State, plan: Plan) -> int:
    return sum([player.load for player in state.players if plan.kind.get(player.space) is Kind.BRIDGE])


class StrainBridge(Draw, frozen=True):
    seat: int

    def odds(self, state: State, pack: Pack) -> Odds:
        return roll("bridge-dice", self.seat, state.planks)

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Roll a die for each plank. Each below {load_on_bridge(state, pack.plan)} breaks one."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(BridgeTested(outcomes, self.seat, load_on_bridge(play.state, play.pack.plan)))
        if not play.state.planks:
            eliminate(play, Doom.BRIDGE, play.state.players[self.seat].space)
