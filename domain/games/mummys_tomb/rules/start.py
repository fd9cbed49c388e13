"""The start of a game: its options, the characters, the first hands and the first player."""

from collections import Counter

from marshmallow import Schema, ValidationError, fields, validate

from domain.games.mummys_tomb.content.reading import CHOOSE, RANDOM, ROUNDS
from domain.games.mummys_tomb.content.schema import Pack
from domain.games.mummys_tomb.content.wording import named
from domain.games.mummys_tomb.events.base import who
from domain.games.mummys_tomb.events.cards import CardsAdded
from domain.games.mummys_tomb.events.course import CharacterDealt, ExplorerEntered, LeadRolled, RaceBegan, TombOpened
from domain.games.mummys_tomb.reckoning import chance_to_pass
from domain.games.mummys_tomb.rules.base import Ask, Draw, GamePlay, Rule, d12
from domain.games.mummys_tomb.rules.hands import Refill
from domain.games.mummys_tomb.rules.mummy import Rise
from domain.games.mummys_tomb.rules.rounds import BeginRound
from domain.games.mummys_tomb.state import State
from domain.kernel.bags import Bag, draw_from
from domain.kernel.chance import Odds
from domain.kernel.dice import pips
from domain.kernel.errors import IllegalSetup
from domain.kernel.ruleset import Setup
from domain.kernel.seats import leaders
from domain.kernel.steps import Label
from domain.kernel.words import listed, percent


class _Options(Schema):
    characters = fields.List(fields.String())
    rounds = fields.Integer(strict=True, validate=validate.Range(*ROUNDS))


def first_step(setup: Setup, pack: Pack) -> "OpenTomb":
    try:
        options = _Options().load(setup.options)
    except ValidationError as error:
        wrong = ", ".join(f"“{str(name)[:40]}”" for name in list(error.messages)[:5])
        known = f"characters (a list of ids) and rounds (from {ROUNDS[0]} to {ROUNDS[1]})"
        raise IllegalSetup(f"The option {wrong} is unknown or malformed. The options are {known}.") from None
    characters = tuple(options.get("characters", [CHOOSE] * setup.seats))
    if len(characters) != setup.seats:
        raise IllegalSetup(f"Name one character for each seat: {setup.seats}, not {len(characters)}.")
    for character, times in Counter(characters).items():
        if character not in (*pack.character, CHOOSE, RANDOM):
            offered = listed([*pack.character, CHOOSE, RANDOM], "or")
            raise IllegalSetup(f"There is no character “{character[:40]}”. Write {offered}.")
        if times > 1 and character in pack.character:
            raise IllegalSetup(f"Only one seat can play {pack.character[character].name}.")
    return OpenTomb(characters, options.get("rounds", pack.rounds))


def repack(old: Pack, new: Pack) -> "AddCards | None":
    if new.pyramid != old.pyramid:
        raise IllegalSetup("The pyramid cannot change in the middle of a game.")
    for card in old.cards.values():
        revised = new.cards.get(card.id)
        if revised is None or revised.kind is not card.kind or revised.copies < card.copies:
            raise IllegalSetup(f"{card.name} is in play, so it must stay a {card.kind} card with no fewer copies.")
    added = tuple(sorted((Counter(new.deck) - Counter(old.deck)).elements()))
    return AddCards(added) if added else None


class AddCards(Rule, frozen=True):
    cards: Bag

    def run(self, play: GamePlay) -> None:
        play.emit(CardsAdded(self.cards))


class OpenTomb(Rule, frozen=True):
    characters: tuple[str, ...]
    rounds: int

    def run(self, play: GamePlay) -> None:
        pack, seats = play.pack, len(self.characters)
        apart = tuple(card for card in pack.deck if seats == 1 and card not in pack.movement)
        deck = tuple(card for card in pack.deck if card not in apart)
        play.emit(TombOpened(seats, self.rounds, pack.lives, pack.leaves, deck, apart))
        for seat, character in enumerate(self.characters):
            if character in pack.character:
                _enter(play, seat, character)
            else:
                play.then(ChooseCharacter(seat) if character == CHOOSE else DealCharacter(seat))
        if seats == 1:
            play.then(Rise(), SetOut(0))
        else:
            play.then(*map(Refill, range(seats)), RollForLead(tuple(range(seats))))


def _enter(play: GamePlay, seat: int, character: str) -> None:
    play.emit(
        ExplorerEntered(seat, character, play.pack.character[character].scores, play.pack.pyramid.entrances[seat])
    )


def free_characters(state: State, pack: Pack) -> tuple[str, ...]:
    return tuple(one for one in pack.character if all(one != explorer.character for explorer in state.explorers))


class ChooseCharacter(Ask[str], frozen=True):
    def options(self, state: State, pack: Pack) -> dict[str, str]:
        return {f"character:{character}": character for character in free_characters(state, pack)}

    def prompt(self, state: State, pack: Pack) -> str:
        return "Which explorer do you play?"

    def label(self, state: State, pack: Pack, option: str) -> Label:
        one = pack.character[option]
        odds = f"{percent(chance_to_pass(one.scores, *one.starred))} to pass the trials of {named(one.starred)}"
        return Label(f"Play {one.name}", f"character:{option}", odds)

    def choose(self, play: GamePlay, option: str) -> None:
        _enter(play, self.seat, option)


class DealCharacter(Draw, frozen=True):
    seat: int

    def odds(self, state: State, pack: Pack) -> Odds:
        return draw_from("characters", free_characters(state, pack), self.seat)

    def prompt(self, state: State, pack: Pack) -> str:
        return "Draw a character at random."

    def face_name(self, pack: Pack, face: str) -> str:
        return pack.character[face].name

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(CharacterDealt(outcomes, self.seat))
        _enter(play, self.seat, outcomes[0])


class RollForLead(Draw, frozen=True):
    seats: tuple[int, ...]

    def odds(self, state: State, pack: Pack) -> Odds:
        return d12(self.seats[0], len(self.seats))

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Who goes first? Roll for {listed(who(state, pack, seat) for seat in self.seats)}, in that order."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(LeadRolled(outcomes, self.seats))
        highest = leaders(dict(zip(self.seats, pips(outcomes), strict=True)))
        play.then(RollForLead(highest) if len(highest) > 1 else SetOut(highest[0]))


class SetOut(Rule, frozen=True):
    first: int

    def run(self, play: GamePlay) -> None:
        play.emit(RaceBegan(self.first))
        play.then(BeginRound())
