"""What an importer is to the game in a file: which of its seats they played, and whether they have it already."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from events.export.read import ExportFile
from events.fold.game import Game
from events.fold.origin import origin_of
from events.records import GameCreated, Imported, PlayerReplaced, Seat, SeatChanged
from events.store.game_lists import games_with_record
from events.store.record_rows import Log
from service.adapters.database import connection
from service.errors import Invalid


def original_of(file: ExportFile, caller: str | None) -> Game | None:
    """The caller's game that the file repeats, however far either has gone. Of several, one that is no copy."""
    if caller is None or (no := origin_of(filed.record for filed in file.records)) is None:
        return None
    alike = games_with_record(connection(), caller, no, file.records[no].link.hash)
    return min(alike, key=lambda game: (bool(game.copy_of), game.imported, game.id), default=None)


def check_claim(game: Game, own: Sequence[int] | None) -> None:
    if any(seat not in range(len(game.seats)) for seat in own or ()):
        raise Invalid(f"This game has only {len(game.seats)} seats, which count from 0.", "seats")


def require_one_player(game: Game, file: ExportFile) -> None:
    """For an importer who named no seat, and can be asked."""
    players = _players(game)
    if len(set(filter(None, players))) > 1:
        held = (f"seat {n}: {file.people.get(one, 'somebody')[:40]}" for n, one in enumerate(players, 1) if one)
        raise Invalid(
            f"Several people played this game ({', '.join(held)}). Tick your seats, and choose the file again.", "seats"
        )


def with_claim(
    arrival: Imported,
    game: Game,
    file: ExportFile,
    caller: str | None,
    own: Sequence[int] | None,
    original: Game | None,
) -> Imported:
    """`game` is as the file leaves it. A copy for which no seats are named is shared out like its original."""
    as_played = own is None and original is not None and caller in set(people_in(file))
    if own is None and original is not None and not as_played:
        earlier = [record.entry for record in Log(connection(), original.id).of_kinds([Imported], original.imported)]
        own = next((entry.own for entry in earlier if isinstance(entry, Imported)), ())
    return replace(
        arrival,
        own=None if own is None else tuple(sorted(set(own))),
        as_played=as_played,
        copy_of=original.id if original else None,
        played_by=_names_kept(game, caller, own),
    )


def people_in(file: ExportFile) -> Iterator[str]:
    """Every id by which the file could have somebody named."""
    for filed in file.records:
        seats: Sequence[Seat] = ()
        match filed.record.entry:
            case Imported(seats=seats, played_by=played_by):
                yield from filter(None, played_by)
            case GameCreated(seats=first):
                seats = first
            case PlayerReplaced(old=old, helper=helper):
                yield from filter(None, (old, helper))
            case SeatChanged(to=to):
                seats = (to,)
        yield from filter(None, (filed.record.by, *(seat.player for seat in seats)))


def _players(game: Game) -> list[str | None]:
    return [game.played_by(number) or seat.player for number, seat in enumerate(game.seats)]


def _names_kept(game: Game, caller: str | None, own: Sequence[int] | None) -> tuple[str | None, ...]:
    """The importer's name goes on the seats that they claim, unless it would stand for several people."""
    players = _players(game)
    claimed = [seat for seat in (range(len(players)) if own is None else own) if players[seat]]
    is_one_person = caller is not None and len({players[seat] for seat in claimed}) == 1
    kept = tuple(None if one == caller or (is_one_person and n in claimed) else one for n, one in enumerate(players))
    return kept if any(kept) else ()
