"""Phase 4: the boulder rolls."""

from domain.games.adventurers.content.schema import Pack
from domain.games.adventurers.events.perils import BoulderRolled, ExitSealed, SunOpened
from domain.games.adventurers.odds import BOULDER_MOVES_ON, boulder_dice
from domain.games.adventurers.rules.base import Draw, GamePlay, eliminate
from domain.games.adventurers.rules.ending import CountHauls, end_if_empty
from domain.games.adventurers.state import Doom, State
from domain.kernel.chance import Odds
from domain.kernel.dice import pips, roll
from domain.kernel.words import count


class RollBoulder(Draw, frozen=True):
    def odds(self, state: State, pack: Pack) -> Odds:
        return roll("boulder-dice", state.dicekeeper, boulder_dice(state.turn))

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Roll {count(boulder_dice(state.turn), 'die')} for the boulder."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        plan, start = play.pack.plan, play.state.boulder + 1
        entered = plan.track[start : start + sum(die >= BOULDER_MOVES_ON for die in pips(outcomes))]
        play.emit(BoulderRolled(outcomes, len(entered)))
        eliminate(play, Doom.BOULDER, *entered)
        for sun in plan.suns:
            if plan.space[sun].opened_by in entered:
                play.emit(SunOpened(sun))
        if plan.track[-1] in entered:
            play.emit(ExitSealed())
            eliminate(play, Doom.SEALED, *plan.space)
            play.instead(CountHauls())
        else:
            end_if_empty(play)
