"""What a seat may not know: others' swords and herbs, those still face down, and the princess's hiding place."""

from random import Random

from msgspec.structs import replace

from domain.games.adventure_land.content.schema import Pack
from domain.games.adventure_land.state import HIDDEN, State
from domain.kernel.bags import Bag, minus


def known_to(state: State, seat: int | None) -> State:
    players = [
        player if number == seat else replace(player, swords=_backs(player.swords), herbs=_backs(player.herbs))
        for number, player in enumerate(state.players)
    ]
    knows = state.hideout_open or (seat is not None and bool(players) and players[seat].has_looked)
    return replace(
        state,
        players=tuple(players),
        swords=_backs(state.swords),
        herbs=_backs(state.herbs),
        hideout=state.hideout if knows else None,
    )


def sample(known: State, pack: Pack, seat: int, rng: Random) -> State:
    own = known.players[seat]
    swords = list(minus(pack.all_swords, *known.spent, *own.swords))
    herbs = list(minus(pack.all_herbs, *known.spent, *own.herbs))
    rng.shuffle(swords)
    rng.shuffle(herbs)
    players = [
        own if number == seat else replace(one, swords=_dealt(swords, one.swords), herbs=_dealt(herbs, one.herbs))
        for number, one in enumerate(known.players)
    ]
    hideout = known.hideout
    if hideout is None and any(player.has_looked for player in players):
        hideout = rng.choice(known.deck)
    return replace(
        known, players=tuple(players), swords=tuple(sorted(swords)), herbs=tuple(sorted(herbs)), hideout=hideout
    )


def _backs(cards: Bag) -> Bag:
    return (HIDDEN,) * len(cards)


def _dealt(unseen: list[str], backs: Bag) -> Bag:
    return tuple(sorted([unseen.pop() for _ in backs]))
