"""Phase 5: a second adventurer comes in."""

from collections.abc import Mapping

from domain.games.adventurers.content.schema import Pack
from domain.games.adventurers.content.wording import sun_name
from domain.games.adventurers.events.turns import AdventurerEntered, ReplacementHeldBack
from domain.games.adventurers.rules.base import Ask, GamePlay
from domain.games.adventurers.rules.lava import Unmask
from domain.games.adventurers.state import Player, State, Status
from domain.kernel.steps import Label

WAIT = "wait"


def may_replace(player: Player) -> bool:
    return player.status is Status.LOST and bool(player.reserve)


class Replace(Ask[str | None], frozen=True):
    def options(self, state: State, pack: Pack) -> Mapping[str, str | None]:
        return {**{f"enter:{sun}": sun for sun in state.open_suns}, WAIT: None}

    def prompt(self, state: State, pack: Pack) -> str:
        player = state.players[self.seat]
        return f"{pack.name_of(player.adventurer)} is lost. Send in {pack.name_of(player.reserve[0] or '')}?"

    def label(self, state: State, pack: Pack, option: str | None) -> Label:
        if option is None:
            return Label("Wait", detail="You are asked again next turn")
        return Label(f"Come in by {sun_name(pack, option)}", option, "Acts from the next turn")

    def choose(self, play: GamePlay, option: str | None) -> None:
        if option is None:
            play.emit(ReplacementHeldBack(self.seat))
            return
        play.emit(AdventurerEntered(self.seat, play.state.players[self.seat].reserve[0] or "", option))
        if not play.state.tiles:
            play.then(Unmask(self.seat))
