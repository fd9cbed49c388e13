"""What must hold of every state between two moves."""

from collections.abc import Iterator

from domain.games.mummys_tomb.content.pyramid import CHAMBER
from domain.games.mummys_tomb.content.schema import HAND, SIDES, Attribute, Pack
from domain.games.mummys_tomb.state import Explorer, State


def cards_in(state: State) -> list[str]:
    cards = [*state.deck, *state.encounter_deck, *state.discards, *(laid.card for laid in state.encounter)]
    for one in state.explorers:
        cards += (*one.hand, *one.face_down, *one.trail, *one.discoveries, *one.decoys)
        if one.hold:
            cards.append(one.hold.card)
    return cards


def flaws(state: State, pack: Pack) -> Iterator[str]:
    if tuple(sorted(cards_in(state))) != pack.deck:
        yield "a card is missing, or in two places"
    elif any(pack.cards[laid.card].kind is not laid.kind for laid in state.encounter):
        yield "an encounter card is of the wrong kind"
    spaces = [space for space in (state.mummy, *(one.space for one in state.explorers)) if space]
    if not set(spaces) <= pack.pyramid.space.keys():
        yield "a figure stands outside the pyramid"
    if any(spaces.count(space) > 1 for space in spaces if space != CHAMBER or state.mummy == CHAMBER):
        yield "two figures share a space"
    if not 0 <= state.round <= state.rounds:
        yield "the round is past the last"
    for one in state.explorers:
        if one.character:
            yield from _explorer_flaws(one, pack)


def _explorer_flaws(one: Explorer, pack: Pack) -> Iterator[str]:
    if one.character not in pack.character:
        yield "a character is not in the pack"
    if len(one.scores) != len(Attribute) or not all(1 <= score <= SIDES for score in one.scores):
        yield "an attribute is off its track"
    if one.lives < 0 or one.misses < 0 or bool(one.lives) != bool(one.space):
        yield "an explorer is neither alive nor dead"
    if not 0 <= (one.bid or 0) <= (one.leaves or 0):
        yield "more leaves are spent than were held"
    if len(one.hand) > HAND:
        yield "a hand is too large"
    if not (set(one.discoveries) <= pack.discovery.keys() and set(one.trail) <= pack.movement.keys()):
        yield "a card lies with cards of another kind"
