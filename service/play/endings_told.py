"""How a game ended, in words: by its rules, or because people resigned or abandoned it."""

from typing import Any

from domain.kernel.telling.beats import Beat, Weight
from domain.kernel.telling.kinds import BeatKind, Tag
from domain.kernel.telling.moves import Listener, fitted
from domain.kernel.telling.teller import Ending
from domain.kernel.telling.voice import Person
from domain.kernel.words import listed
from events.fold.branches import Tip
from events.records import EarlyEnd
from events.store.record_rows import StoredMove
from service.play.table import Table


def ending_of(table: Table, listener: Listener[Any, Any], tip: Tip, state: Any) -> Ending:
    """Of a line that has ended at `tip`."""
    if ending := tip.cut_short:
        return Ending(_cut_short(table, listener, ending, tip.winners or ()))
    return listener.ending(table.pack_of(tip), state, tip.winners or ())


def early_end_beat(table: Table, listener: Listener[Any, Any], stored: StoredMove, ending: EarlyEnd) -> Beat:
    """Of a move that resigns or abandons."""
    winners, everybody = stored.move.winners, tuple(range(len(listener.holders)))
    if winners is None:
        by = stored.record.by or ""
        who = Person(table.names([by])[by], listener.you in ending.seats and table.caller == by)
        text = f"{who.does('resign')}, and a bot plays on in {'your' if who.is_reader else 'their'} place."
        return Beat(fitted(text), Weight.DECISIVE, everybody)
    losers = tuple(seat for seat in everybody if seat not in winners) if ending.kind == "resigned" else ()
    results = ((BeatKind.WIN, winners), (BeatKind.LOSS, losers))
    tags = [Tag(kind, seats, who=tuple(listener.holders[seat] for seat in seats)) for kind, seats in results if seats]
    text = _cut_short(table, listener, ending, winners)
    return Beat(text, Weight.DECISIVE, everybody, kinds=(*tags, BeatKind.END.of()))


def _cut_short(table: Table, listener: Listener[Any, Any], ending: EarlyEnd, winners: tuple[int, ...]) -> str:
    def do(seats: tuple[int, ...], verb: str) -> str:
        people = [Person(listener.holders[seat], seat == listener.you) for seat in seats]
        return people[0].does(verb) if len(people) == 1 else f"{listed(map(str, people))} {verb}"

    if ending.kind == "abandoned":
        return f"The game is abandoned{' after a week with no objection' if ending.by_silence else ''}. Nobody wins."
    if table.cooperative:
        return "The party resigns, and the game is lost."
    result = do(winners, "win") if winners else "the game ends with no winner"
    return fitted(f"{do(ending.seats, 'resign')}, and {result}.")
