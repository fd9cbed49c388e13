"""A comparison in sentences: where two lines parted, how each went, and the differences that matter."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.comparison import Course, Holding, Trait, as_clauses
from domain.kernel.words import capital, count, listed, percent
from events.fold.branches import MAIN
from events.records import MoveMade
from service.play.endings_told import ending_of
from service.story.comparison_pair import Pair, Side
from service.story.digest import told_moves
from service.story.line_names import LineNames
from service.story.win_chance import Chance, chance_to_win

MOST_SENTENCES = 8
_MOST_NAMES = 4


class Account(Struct, frozen=True):
    """How one line went."""

    side: Side
    course: str
    """Clauses, with no capital and no full stop."""
    chance: Chance | None
    odds: str | None
    """The chance, in a clause."""


class Words(Struct, frozen=True):
    parting: str
    accounts: tuple[Account, Account]
    stage: str | None
    """Such as `round 2 of quest 3`, if both moments lie in it."""
    differences: list[str]
    """The weightiest first."""
    summary: list[str]


def in_words(pair: Pair) -> Words:
    a, b = pair.alike
    places = _places(pair)
    accounts = _account(pair, pair.told[0]), _account(pair, pair.told[1])
    stages = [pair.comparer.stage_name(pair.known(side)) for side in (a, b)]
    same_move = f"move {a.at}" if a.at == b.at else None
    stage = stages[0] if stages[0] and stages[0] == stages[1] else same_move
    parting, differences = _parting(pair, places), _differences(pair, places)
    summary = [parting]
    if pair.parting is not None or pair.a.at != pair.b.at:
        for place, account in zip(places, accounts, strict=True):
            summary.append(f"{capital(place)}, {'; '.join(filter(None, (account.course, account.odds)))}.")
    few = differences[: MOST_SENTENCES - len(summary)]
    if not few and pair.parting is not None:
        few = ["nothing else that matters differs."]
    if few and stage and (a, b) != pair.told:
        few[0] = f"as of {stage}, {few[0]}"
    return Words(parting, accounts, stage, list(map(capital, differences)), summary + list(map(capital, few)))


def _places(pair: Pair) -> tuple[str, str]:
    """What follows a clause, to say of which side it is true."""
    if pair.a.branch.id == pair.b.branch.id:
        return f"at move {pair.a.at}", f"at move {pair.b.at}"
    if pair.a.branch.undone and pair.b.branch.undone:
        return "on the first line", "on the second line"
    names = LineNames(pair.table)
    return _place(pair.a, names), _place(pair.b, names)


def _place(side: Side, names: LineNames) -> str:
    if side.branch.undone:
        return "on the undone line"
    return "on the main line" if side.branch.name == MAIN else f"in “{names.name(side.branch)}”"


def _parting(pair: Pair, places: tuple[str, str]) -> str:
    if (at := pair.parting) is None:
        return _following(pair, places)
    sides = replace(pair.a, at=at), replace(pair.b, at=at)
    moves = [next(pair.moves(side, at)) for side in sides]
    before = replace(pair.a, at=at - 1)
    stage = pair.comparer.stage_name(pair.known(before))
    opening = f"The lines parted at move {at}{f', in {stage}' if stage else ''}"
    deeds = [_deed(pair, before, move) for move in moves]
    if deeds[0] != deeds[1]:
        choices = _choices(pair, before, moves, places)
        if moves[0].seat != moves[1].seat and (own := pair.first_other_choice()):
            choices += f"; when the same seat first decided differently, {_choices(pair, before, own, places)}"
        return f"{opening}: {choices}."
    for one, other in zip_longest(*(_upshots(pair, side) for side in sides), fillvalue="nothing more comes of it"):
        if one != other:
            return f"{opening}, where {deeds[0]} on both: {places[0]} {one}, but {places[1]} {other}."
    return f"{opening}: {deeds[0]} on both, and if anything differed, it does not show."


def _choices(pair: Pair, before: Side, moves: Sequence[MoveMade], places: tuple[str, str]) -> str:
    is_one_chooser = moves[0].seat is not None and moves[0].seat == moves[1].seat
    second = _quoted(pair.label(moves[1])) if is_one_chooser else _deed(pair, before, moves[1])
    return f"{_deed(pair, before, moves[0])} {places[0]}, and {second} {places[1]}"


def _following(pair: Pair, places: tuple[str, str]) -> str:
    gap = abs(pair.a.at - pair.b.at)
    if not gap:
        return f"Both are the same game up to move {pair.shared}."
    if pair.a.branch.id == pair.b.branch.id:
        return f"These moments lie on one line of play, {count(gap, 'move')} apart."
    further = places[pair.b.at > pair.a.at]
    return f"The lines are the same up to move {pair.shared}, and {further} play goes {count(gap, 'move')} further."


def _deed(pair: Pair, before: Side, move: MoveMade) -> str:
    if move.seat is None:
        return f"the table was changed by hand ({_quoted(move.reason or move.label)})"
    return f"{pair.name(before, move.seat)} chose {_quoted(pair.label(move))}"


def _quoted(label: str) -> str:
    return f"“{label.rstrip('.')}”"


def _upshots(pair: Pair, side: Side) -> list[str]:
    """What came of one move, sentence by sentence."""
    _, beats = next(told_moves(pair.table, side.branch, pair.listener, side.at, side.at))
    return [clause for beat in beats for clause in as_clauses(beat.text)]


def _account(pair: Pair, side: Side) -> Account:
    table, pack, end = pair.table, pair.pack(side), pair.known(side)
    tip = table.journal.tip(side.branch, side.at)
    winners = tip.winners
    ending = None if winners is None else ending_of(table, pair.listener, tip, pair.state(side.branch, side.at)).reason
    events = (event for move in pair.moves(side, pair.shared + 1) for event in pair.events(move))
    start = pair.known(replace(side, at=pair.shared))
    by_rules = None if tip.cut_short else ending
    course = pair.comparer.went(Course(start, end, events, pack, lambda seat: pair.name(side, seat), by_rules))
    if ending and tip.cut_short:
        course = "; ".join(filter(None, (course, *as_clauses(ending))))
    is_moot = side not in (pair.a, pair.b) or _is_a_quest_ahead(pair, side)
    chance = None if is_moot else chance_to_win(table, side.branch, side.at, pair.seat, sees_all=pair.sees_all)
    if chance is None:
        return Account(side, course, None, None)
    whose = "the party" if chance.seat is None else pair.name(side, chance.seat)
    what = " ".join(filter(None, ("chance to win", pair.comparer.next_win(end))))
    return Account(
        side, course, chance, f"{whose}’s {what} is {'about ' if chance.value else ''}{percent(chance.value)}"
    )


def _is_a_quest_ahead(pair: Pair, side: Side) -> bool:
    """Its chance would be that of another quest, and stand beside the other line's as if it were the same."""
    settled = [len(pair.table.ruleset.results(pair.known(one))) for one in (side, *pair.told)]
    return settled[0] > min(settled)


def _differences(pair: Pair, places: tuple[str, str]) -> list[str]:
    a, b = pair.alike
    theirs = {(trait.subject, trait.topic): trait for trait in _traits(pair, b)}
    found = []
    for one in _traits(pair, a):
        other = theirs.get((one.subject, one.topic))
        if isinstance(one, Trait) and isinstance(other, Trait):
            weight, words = _trait_difference(one, other, places)
        elif isinstance(one, Holding) and isinstance(other, Holding):
            weight, words = _holding_difference(one, other, places)
        else:
            continue
        if weight:
            found.append((weight, f"{_subject(pair, one.subject)} {words}."))
    return [sentence for _, sentence in sorted(found, key=lambda one: -one[0])]


def _traits(pair: Pair, side: Side) -> Iterator[Trait | Holding]:
    known, pack = pair.known(side), pair.pack(side)
    for seat in range(len(pair.table.game.seats)):
        if role := pair.table.ruleset.role_name(known, pack, seat):
            yield Trait(seat, "role", "plays", role, 3)
    yield from pair.comparer.traits(known, pack)


def _subject(pair: Pair, subject: int | str) -> str:
    """A seat whose role differs goes by its holder's name."""
    if isinstance(subject, str):
        return subject
    first, second = (pair.name(side, subject) for side in pair.alike)
    return first if first == second else pair.listener.holders[subject]


def _trait_difference(a: Trait, b: Trait, places: tuple[str, str]) -> tuple[float, str]:
    if (a.verb, a.words) == (b.verb, b.words):
        return 0, ""
    second = b.words if a.verb == b.verb and a.words[0].isdigit() == b.words[0].isdigit() else f"{b.verb} {b.words}"
    return a.weight * max(1, abs(a.amount - b.amount)), f"{a.verb} {a.words} {places[0]}, but {second} {places[1]}"


def _holding_difference(a: Holding, b: Holding, places: tuple[str, str]) -> tuple[float, str]:
    only = Counter(a.names) - Counter(b.names), Counter(b.names) - Counter(a.names)
    weight = a.weight * max(only[0].total(), only[1].total())
    if all(only):
        return weight, f"{a.verb} {_names(only[0])} {places[0]}, but {_names(only[1])} {places[1]}"
    names, place = (only[0], places[0]) if only[0] else (only[1], places[1])
    is_extra = all(name in a.names and name in b.names for name in names)
    return weight, f"{a.verb} {_names(names)} {'once more' if is_extra else 'only'} {place}"


def _names(names: Counter[str]) -> str:
    words = [name if times == 1 else f"{name} ×{times}" for name, times in names.items()]
    if len(words) > _MOST_NAMES:
        words[_MOST_NAMES - 1 :] = [f"{len(words) - _MOST_NAMES + 1} more"]
    return listed(words)
