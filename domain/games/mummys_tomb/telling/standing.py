"""What a seat must do next to win, where the race stands, and why it ended."""

from domain.games.mummys_tomb.content.pyramid import CHAMBER, LEVELS
from domain.games.mummys_tomb.content.schema import Pack, Power
from domain.games.mummys_tomb.reckoning import chance_to_pass, character_of, held_with, scores_of
from domain.games.mummys_tomb.state import Explorer, State
from domain.games.mummys_tomb.telling.upshots import last_life
from domain.kernel.telling.teller import Aim, Ending, Score
from domain.kernel.telling.voice import Voice
from domain.kernel.words import count, percent


def aim(known: State, pack: Pack, voice: Voice[State]) -> Aim:
    left = known.rounds - max(known.round, 1) + 1
    own = None if voice.reader is None or not known.explorers else known.explorers[voice.reader]
    return Aim(_next_task(own, known.solo, pack), "Last round" if left == 1 else f"{left} rounds left")


def _next_task(own: Explorer | None, solo: bool, pack: Pack) -> str:
    if own is None or not own.space:
        if solo:
            return "To win, reach the Elixir at the top of the pyramid."
        return "You are out. " * bool(own and not own.lives) + "The first to the Elixir at the top wins."
    space = pack.pyramid.space[own.space]
    if own.space == CHAMBER:
        odds = percent(chance_to_pass(scores_of(own, pack), *character_of(own, pack).starred))
        return f"To win the Elixir, pass all three ★ trials at once ({odds})."
    if held_with(Power.KEY, own, pack):
        way = "climb up" if space.key else "reach a blue Key space"
        return f"You have a Key. To win the Elixir, {way}."
    if space.level < LEVELS and pack.keys.intersection(own.hand):
        return f"To win the Elixir, play your Key on a blue space of level {LEVELS}."
    if space.level < LEVELS:
        return f"To win the Elixir, climb to level {LEVELS} and get a Key there."
    if solo:
        return "To win the Elixir, search the blue spaces for a Key."
    if pack.keys.intersection(own.hand):
        return "To win the Elixir, step on a blue space and play your Key."
    return "To win the Elixir, draw a Key to play on a blue space."


def standing(known: State, pack: Pack, voice: Voice[State]) -> str:
    if not known.round:
        return "The explorers are gathering at the tomb."
    places = []
    for seat in _best_first(known, pack):
        one, who = known.explorers[seat], voice.who(seat, known)
        key = " and the Key" if held_with(Power.KEY, one, pack) and one.space != CHAMBER else ""
        where = "in the chamber" if one.space == CHAMBER else f"on level {_level(one, pack)}"
        how = f"{where} with {count(one.lives, 'life')}{key}" if one.lives else "dead"
        places.append(f"{who.does('be')} {how}.")
    return f"It is round {known.round} of {known.rounds}. {' '.join(places)}"


def ending(known: State, pack: Pack, voice: Voice[State], winners: tuple[int, ...]) -> Ending:
    scores = []
    for seat in sorted(_best_first(known, pack), key=lambda seat: seat not in winners):
        one = known.explorers[seat]
        where = "Chamber" if one.space == CHAMBER else f"Level {_level(one, pack)}" if one.lives else "Dead"
        key = "Yes" if held_with(Power.KEY, one, pack) else "No"
        scores.append(Score(seat, ("Elixir" if seat in winners else where, key, str(one.lives))))
    return Ending(_reason(known, pack, voice, winners), ("Reached", "Key", "Lives"), tuple(scores))


def _reason(known: State, pack: Pack, voice: Voice[State], winners: tuple[int, ...]) -> str:
    if winners:
        who = voice.who(winners[0], known)
        return f"{who.does('pass')} all three trials, {who.verb('take')} the Elixir of Life and {who.verb('win')}."
    if known.living():
        return f"Time runs out: the tomb closes after round {known.rounds}, with the Elixir still inside."
    if not known.roll_open:
        return "Nobody is left alive, and the tomb keeps its Elixir."
    roll = known.rolls[-1]
    who = voice.who(roll.seat, known)
    return f"{last_life(pack, roll.card, who)} {who.does('die')}, and the tomb keeps its Elixir."


def _level(one: Explorer, pack: Pack) -> int:
    return pack.pyramid.space[one.space].level if one.space else 0


def _best_first(known: State, pack: Pack) -> list[int]:
    def progress(seat: int) -> tuple[int, bool, int]:
        one = known.explorers[seat]
        return _level(one, pack), bool(held_with(Power.KEY, one, pack)), one.lives

    return sorted(range(len(known.explorers)), key=progress, reverse=True)
