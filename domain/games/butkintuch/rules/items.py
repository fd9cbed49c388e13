"""Items: found in new rooms, equipped, used, dropped and picked up."""

from domain.games.butkintuch.content.schema import Kind, Pack
from domain.games.butkintuch.content.wording import changes, item_gist
from domain.games.butkintuch.events import items
from domain.games.butkintuch.events.base import what, who
from domain.games.butkintuch.rules.base import Deed, DrawCard, GamePlay, card_piece
from domain.games.butkintuch.rules.health import affect, felt
from domain.games.butkintuch.state import Archaeologist, State
from domain.kernel.bags import draw_from
from domain.kernel.chance import Odds
from domain.kernel.steps import Label


def weapon_of(one: Archaeologist, pack: Pack) -> str | None:
    for card in one.equipped:
        if pack.item[card].kind is Kind.WEAPON:
            return card
    return None


def receive(play: GamePlay, seat: int, card: str) -> None:
    """A curse does not stay in the hand that it has come to."""
    if play.pack.item[card].kind is Kind.CURSE:
        play.emit(items.CurseBound(seat, card))


class FindItem(DrawCard, frozen=True):
    def odds(self, state: State, pack: Pack) -> Odds:
        return draw_from("items", state.items, self.seat)

    def prompt(self, state: State, pack: Pack) -> str:
        return "Draw an item card, and show it to nobody."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(items.ItemFound(outcomes, self.seat))
        receive(play, self.seat, outcomes[0])


class Equip(Deed, frozen=True):
    card: str

    def label(self, state: State, pack: Pack, seat: int) -> Label:
        piece = card_piece(state, seat, self.card)
        return Label(f"Equip {what(pack, self.card)}", piece, item_gist(pack.item[self.card]))

    def do(self, play: GamePlay, seat: int) -> bool:
        is_weapon = play.pack.item[self.card].kind is Kind.WEAPON
        replaced = weapon_of(play.state.archaeologists[seat], play.pack) if is_weapon else None
        play.emit(items.ItemEquipped(seat, self.card, replaced))
        return True


class Use(Deed, frozen=True):
    card: str
    target: int

    def label(self, state: State, pack: Pack, seat: int) -> Label:
        item = pack.item[self.card]
        patient = "" if self.target == seat else f" on {who(state, pack, self.target)}"
        one = state.archaeologists[self.target]
        health, sanity = felt(one, item.health, item.sanity)
        victim, risk = "you" if self.target == seat else who(state, pack, self.target), None
        if not one.health + health:
            risk = f"It is certain to kill {victim}."
        elif sanity and not one.sanity + sanity:
            risk = f"It is certain to drive {victim} insane, and the insane cannot carry the treasure."
        piece = card_piece(state, seat, self.card)
        return Label(f"Use {item.name}{patient}", piece, changes(health, sanity), risk=risk)

    def do(self, play: GamePlay, seat: int) -> bool:
        item = play.pack.item[self.card]
        play.emit(items.ItemUsed(seat, self.card, self.target))
        affect(play, self.target, item.health, item.sanity)
        return play.state.archaeologists[seat].health > 0


class Drop(Deed, frozen=True):
    card: str

    def label(self, state: State, pack: Pack, seat: int) -> Label:
        return Label(f"Drop {what(pack, self.card)}", card_piece(state, seat, self.card), "Anybody may pick it up")

    def do(self, play: GamePlay, seat: int) -> bool:
        play.emit(items.ItemDropped(seat, self.card, self.card not in play.state.archaeologists[seat].hand))
        return True


class PickUp(Deed, frozen=True):
    card: str

    def label(self, state: State, pack: Pack, seat: int) -> Label:
        item = pack.item[self.card]
        detail = f"{'Cursed: ' if item.kind is Kind.CURSE else ''}{item_gist(item)}"
        return Label(f"Pick up {item.name}", f"lying:{self.card}", detail)

    def do(self, play: GamePlay, seat: int) -> bool:
        play.emit(items.ItemPickedUp(seat, self.card))
        receive(play, seat, self.card)
        return True


def item_deeds(state: State, pack: Pack, seat: int, company: list[int]) -> dict[str, Deed]:
    one = state.archaeologists[seat]
    deeds: dict[str, Deed] = {f"take:item:{card}": PickUp(card) for card in state.lying_at(one.place)}
    for card in one.hand:
        item = pack.item[card]
        if item.kind is Kind.REMEDY:
            for target in (seat, *company) if item.shared else (seat,):
                if max(felt(state.archaeologists[target], item.health, item.sanity)) > 0:
                    deeds[f"use:{card}:{target}"] = Use(card, target)
        elif item.kind is Kind.BOOST or card not in one.equipped:
            deeds[f"equip:{card}"] = Equip(card)
    return deeds


def drops(state: State, pack: Pack, seat: int) -> dict[str, Deed]:
    cards = state.archaeologists[seat].cards
    return {f"drop:{card}": Drop(card) for card in cards if pack.item[card].kind is not Kind.CURSE}
