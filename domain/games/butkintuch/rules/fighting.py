"""Attacks, and curses that are forced on somebody in place of one."""

from domain.games.butkintuch.content.schema import Kind, Pack
from domain.games.butkintuch.events.base import what, who
from domain.games.butkintuch.events.harm import Attacked, CurseForced
from domain.games.butkintuch.layout import chart_of
from domain.games.butkintuch.rules.base import Deed, GamePlay, seat_piece
from domain.games.butkintuch.rules.health import affect
from domain.games.butkintuch.rules.items import weapon_of
from domain.games.butkintuch.state import BASE_DAMAGE, Archaeologist, State
from domain.kernel.steps import Label


def damage_of(one: Archaeologist, pack: Pack) -> int:
    bare = BASE_DAMAGE if weapon_of(one, pack) is None else 0
    return max(BASE_DAMAGE, bare + sum(pack.item[card].damage for card in one.equipped))


def range_of(one: Archaeologist, pack: Pack) -> int:
    weapon = weapon_of(one, pack)
    return pack.item[weapon].range if weapon else 0


def within(state: State, seat: int, reach: int) -> list[int]:
    """The other living seats that a weapon of this range can hit."""
    places = chart_of(state.layout).in_sight(state.archaeologists[seat].place, reach)
    return [n for n, one in enumerate(state.archaeologists) if one.place in places and one.health and n != seat]


def must_attack(state: State, seat: int) -> bool:
    return not state.archaeologists[seat].sanity and not state.turn.attacked and bool(state.company(seat))


def _cost(state: State, seat: int, target: int) -> str:
    return "ends your turn" if target in state.archaeologists[seat].attackers else "ends your move"


class Attack(Deed, frozen=True):
    target: int

    def label(self, state: State, pack: Pack, seat: int) -> Label:
        one, victim = state.archaeologists[seat], state.archaeologists[self.target]
        verb, damage = "Strike back at" if self.target in one.attackers else "Attack", damage_of(one, pack)
        upshot = f"leaves {victim.health - damage} health" if victim.health > damage else "kills"
        if state.carrier == self.target and victim.health <= damage:
            upshot = "kills, and the treasure falls"
        detail = f"{damage} damage · {upshot} · {_cost(state, seat, self.target)}"
        return Label(f"{verb} {who(state, pack, self.target)}", seat_piece(self.target), detail)

    def do(self, play: GamePlay, seat: int) -> bool:
        one = play.state.archaeologists[seat]
        damage = damage_of(one, play.pack)
        play.emit(Attacked(seat, self.target, weapon_of(one, play.pack), damage))
        affect(play, self.target, -damage)
        return self.target not in one.attackers


class Force(Deed, frozen=True):
    card: str
    target: int

    def label(self, state: State, pack: Pack, seat: int) -> Label:
        text = f"Force {what(pack, self.card)} on {who(state, pack, self.target)}"
        return Label(text, f"equipped:{self.card}", f"In place of an attack · {_cost(state, seat, self.target)}")

    def do(self, play: GamePlay, seat: int) -> bool:
        play.emit(CurseForced(seat, self.target, self.card))
        return self.target not in play.state.archaeologists[seat].attackers


def fighting_deeds(state: State, pack: Pack, seat: int, company: list[int]) -> dict[str, Deed]:
    if state.turn.attacked:
        return {}
    one = state.archaeologists[seat]
    reach = 0 if company and not one.sanity else range_of(one, pack)
    targets = within(state, seat, reach) if reach else company
    deeds: dict[str, Deed] = {f"attack:{target}": Attack(target) for target in targets}
    for card in one.equipped if company and one.sanity else ():
        if pack.item[card].kind is Kind.CURSE:
            deeds |= {f"force:{card}:{target}": Force(card, target) for target in company}
    return deeds
