"""Phase 1: dropping treasure, and fixing the load for the turn."""

from collections.abc import Mapping
from typing import ClassVar

from domain.games.adventurers.content.schema import Ability, Pack
from domain.games.adventurers.content.wording import treasure_name
from domain.games.adventurers.events.actions import TreasureDiscarded
from domain.games.adventurers.events.turns import AbilityUsed, LoadChanged, LoadKept
from domain.games.adventurers.odds import mean_actions
from domain.games.adventurers.rules.base import ABILITY, Ask, GamePlay, Rule, ability_of
from domain.games.adventurers.state import ALCOVE, CARDS_A_LEVEL, HEAVIEST, LIGHTEST, Held, Player, State, load_of
from domain.kernel.steps import Label
from domain.kernel.words import count

KEEP, STAMINA = "keep", "stamina"


def pile_of(held: Held, pack: Pack) -> str:
    """Face-down treasures of one worth lie in one pile, since nothing tells them apart in play."""
    return f"card-{held.card}" if held.deck == ALCOVE else f"worth-{pack.worth[held.card or '']}"


def discards(player: Player, pack: Pack) -> dict[str, Held]:
    """One card from each pile, the cheapest first and caskets last."""
    piles: dict[str, Held] = {}
    for held in sorted(player.treasures, key=lambda held: pack.worth[held.card or ""] or 100):
        piles.setdefault(pile_of(held, pack), held)
    return {f"drop:{held.card}": held for held in piles.values()}


def discard_label(held: Held, pack: Pack, detail: str | None = None) -> Label:
    public = None if held.deck == ALCOVE else "Drop a treasure"
    return Label(f"Drop {treasure_name(pack, held.card or '')}", pile_of(held, pack), detail, public)


def _fix_load(play: GamePlay, seat: int, relief: int = 0) -> None:
    player = play.state.players[seat]
    if (load := load_of(len(player.treasures)) - relief) != player.load:
        play.emit(LoadChanged(seat, load))


class Weigh(Rule, frozen=True):
    seat: int

    def run(self, play: GamePlay) -> None:
        player = play.state.players[self.seat]
        if load_of(len(player.treasures)) > LIGHTEST or ability_of(player, play.pack) is Ability.STAMINA:
            play.then(Lighten(self.seat))
        else:
            _fix_load(play, self.seat)


class Lighten(Ask[Held | str], frozen=True):
    always_ask: ClassVar = True

    def options(self, state: State, pack: Pack) -> Mapping[str, Held | str]:
        player = state.players[self.seat]
        options: dict[str, Held | str] = {KEEP: KEEP}
        if ability_of(player, pack) is Ability.STAMINA:
            options[STAMINA] = STAMINA
        return options | discards(player, pack) if load_of(len(player.treasures)) > LIGHTEST else options

    def prompt(self, state: State, pack: Pack) -> str:
        cards = len(state.players[self.seat].treasures)
        question = "Drop any" if load_of(cards) > LIGHTEST else "Use Stamina"
        return f"With {count(cards, 'treasure')} your load is {load_of(cards)}. {question}, to roll more actions?"

    def label(self, state: State, pack: Pack, option: Held | str) -> Label:
        cards = len(state.players[self.seat].treasures)
        load = load_of(cards)
        if isinstance(option, Held):
            over = cards - CARDS_A_LEVEL * (min(load, HEAVIEST) - LIGHTEST)
            return discard_label(option, pack, f"Drop {over} for load {load - 1}")
        if option == STAMINA:
            return Label("Use Stamina", ABILITY, f"Load {load - 1} · {mean_actions(load - 1):.1f} actions on average")
        return Label("Carry on", KEEP, f"Load {load} · {mean_actions(load):.1f} actions on average")

    def choose(self, play: GamePlay, option: Held | str) -> None:
        if isinstance(option, Held):
            play.emit(TreasureDiscarded(self.seat, option.deck, option.card))
            play.then(Weigh(self.seat))
        else:
            play.emit(AbilityUsed(self.seat, Ability.STAMINA) if option == STAMINA else LoadKept(self.seat))
            _fix_load(play, self.seat, relief=option == STAMINA)
