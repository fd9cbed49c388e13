"""The commands that export, import and verify a game."""

import os
from pathlib import Path
from typing import BinaryIO

import click

from events.export.read import BadFile, ExportFile, read_export
from service import limits
from service.cli.hosting import opened_site
from service.people.players import player_called
from service.play.seats import unused_invites
from service.play.table import open_unchecked
from service.text import seat_numbers
from service.timeline import export_import


@click.command()
@click.argument("game_id")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Default: standard output.")
def export(game_id: str, output: Path | None) -> None:
    """Write a game, with all its branches and secrets, as JSON Lines."""
    with opened_site():
        content = b"".join(export_import.exported(open_unchecked(game_id)))
    if output is None:
        click.echo(content, nl=False)
        return
    try:
        with click.open_file(os.fspath(output), "wb", atomic=output.is_file()) as file:
            file.write(content)
    except OSError as error:
        raise click.ClickException(f"Cannot write {output}: {error.strerror}.") from None


@click.command(name="import")
@click.argument("file", type=click.File("rb"))
@click.option("--player", help="The id or name of the player who gets the people's seats. Default: print invites.")
@click.option("--seats", metavar="0,2", help="The seats whose past play is that player's. Default: all but bots'.")
def import_(file: BinaryIO, player: str | None, seats: str | None = None) -> None:
    """Make a new game from an export, and print its id."""
    if seats is not None and player is None:
        raise click.UsageError("--seats needs --player, to say whose they were.")
    content = _read(file)
    with opened_site():
        owner = None if player is None else player_called(player).id
        own = None if seats is None else seat_numbers(seats)
        game = export_import.import_game(content, owner, by_operator=True, own=own)
        invites = sorted((invite.seat, invite.code) for invite in unused_invites(game.id))
    click.echo(game.id)
    if game.copy_of:
        click.echo(f"It is a copy of that player's game {game.copy_of}, and the two count as one.", err=True)
    for seat, code in invites:
        click.echo(f"To take seat {seat}, open /invites/{code} on the site.", err=True)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--head", metavar="HASH", help="A hash that you kept, from the audit or the history.")
def verify(file: BinaryIO, head: str | None) -> None:
    """Check an export, with no server or database."""
    try:
        export_file = read_export(_read(file))
        click.echo(f"Chain: whole, {len(export_file.records):,} records, head {export_file.head}")
        inspection = export_import.inspect(export_file)
        click.echo(f"Events: they make a game of {inspection.ruleset.title}")
        luck = inspection.check_luck().report
    except BadFile as error:
        raise click.ClickException(str(error)) from None
    click.echo(
        f"Dice: {luck.derived:,} rolls and draws follow their seed, "
        f"{luck.sealed:,} cannot be checked while their seed is secret, {luck.typed:,} were typed in"
    )
    if head is not None:
        click.echo(_compared(export_file, head.strip().lower()))


def _compared(file: ExportFile, kept: str) -> str:
    for filed in file.records:
        if filed.link.hash == kept:
            later = len(file.records) - filed.record.no - 1
            return f"Head: your hash vouches for all but the last {later:,} record(s)" if later else "Head: matches"
    raise click.ClickException(
        f"Line {file.records[-1].line}: the head is not the hash that you kept, and no earlier record has it. "
        "This is another game, an older export, or a rewritten one."
    )


def _read(file: BinaryIO) -> bytes:
    content = file.read(limits.FILE_BYTES + 1)
    if len(content) > limits.FILE_BYTES:
        raise click.ClickException(f"The file is larger than the limit of {limits.FILE_BYTES:,} bytes.")
    return content


COMMANDS = [export, import_, verify]
