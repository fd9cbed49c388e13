"""A game's title and house rules, its archive, and the operator's purge."""

from msgspec.structs import asdict
from sqlalchemy import delete, insert

from events import schema
from events.packs import forget_unused, packs_named
from events.projections import lock_game, milliseconds
from events.records import SettingsChanged, Visibility
from events.tree import MAIN
from service import limits, live
from service.database import connection, db, now
from service.errors import Invalid, NotAllowed
from service.models import ChatMessage, FormerPlayer, Invite, Job, Notice
from service.rights import is_host
from service.showing import ShownGame, show
from service.table import Table, change, open_unchecked
from service.text import one_line


def change_settings(
    game_id: str,
    caller: str,
    title: str | None = None,
    visibility: Visibility | None = None,
    anybody_acts: bool | None = None,
    archived: bool | None = None,
) -> ShownGame:
    """None leaves a setting as it is. Any player may rename, archive and restore; the rest is for the host."""
    title = None if title is None else one_line(title, "title", limits.TITLE_LENGTH)
    wanted = asdict(SettingsChanged(title, visibility, anybody_acts, archived))

    def restate(table: Table) -> ShownGame:
        game = table.game
        changes = {name: value for name, value in wanted.items() if value not in (None, getattr(game, name))}
        # Restoring is for those who have lent their seat too, who might otherwise never get back in.
        if not (archived is False and caller in game.members and changes.keys() <= {"archived"}):
            table.require_player(archived_too=archived is False or (archived is True and not changes))
        if changes.keys() & {"visibility", "anybody_acts"} and not is_host(table):
            raise NotAllowed("Only the host can change who may watch, and who may act for whom.")
        if changes.get("anybody_acts"):
            require_shared_play(table)
        if changes:
            table.journal.append(SettingsChanged(**changes), caller, now())
            table.journal.save()
        return show(table, table.branch(MAIN))

    return change(game_id, caller, restate)


def require_shared_play(table: Table) -> None:
    if not table.cooperative or table.ruleset.has_secrets:
        raise Invalid("Only in a co-operative game with no secrets can anybody act for any seat.", "anybody_acts")


def purge(game_id: str) -> None:
    """Remove an archived game for good. Its tombstone is what lets the delete past the log's trigger."""
    lock_game(connection(), game_id)
    purged = open_unchecked(game_id)
    if not purged.game.archived:
        raise NotAllowed("Only an archived game can be purged. Archive it first, or add --live.")
    packs = packs_named(record for record, _ in purged.journal.log.records(purged.game.last))
    connection().execute(insert(schema.tombstones), {"game": game_id, "purged": milliseconds(now())})
    for table in (schema.records, *schema.PROJECTIONS):
        connection().execute(delete(table).where(table.c["id" if table is schema.games else "game"] == game_id))
    for model in (ChatMessage, FormerPlayer, Invite, Job, Notice):
        db.session.execute(delete(model).where(model.game_id == game_id))
    forget_unused(connection(), packs)
    db.session.commit()
    live.announce(game_id)


def archive_as_operator(game_id: str) -> None:
    def archive(table: Table) -> None:
        if not table.game.archived:
            table.journal.append(SettingsChanged(archived=True), None, now())

    change(game_id, None, archive, checked=False)
