"""The commands with which the operator looks after people and games."""

from collections import Counter
from typing import get_args

import click
from sqlalchemy import select

from service.adapters.database import db
from service.adapters.models import Player
from service.cli.hosting import opened_site
from service.hosting.purge import archive_as_operator
from service.hosting.purge import purge as purge_game
from service.people import accounts, namesakes, players
from service.people.players import SignUp
from service.play.table import open_unchecked
from service.settings import current_settings

_SIGN_UP = {
    "open": "Anybody can sign up.",
    "invited": "Only an invite signs a person up.",
    "closed": "Sign-up is closed.",
}


@click.command()
@click.argument("mode", type=click.Choice(get_args(SignUp)), required=False)
def signup(mode: SignUp | None) -> None:
    """Show or set who may become a player. It takes effect at once."""
    with opened_site():
        if mode is not None:
            players.set_sign_up(mode)
        click.echo(_SIGN_UP[players.sign_up_is()])


@click.command("players")
def list_players() -> None:
    """List the players: id, sign-in name and name. Those who share a name get their date and latest games too."""
    with opened_site():
        everybody = db.session.scalars(select(Player).order_by(Player.created)).all()
        called = Counter(players.folded(player.name) for player in everybody)
        for player in everybody:
            apart = f"\t{namesakes.describe(player)}" if called[players.folded(player.name)] > 1 else ""
            click.echo(f"{player.id}\t{player.login or '(guest)'}\t{player.name}{apart}")


@click.command()
@click.argument("name")
def add_player(name: str) -> None:
    """Make a player, even while sign-up is closed, and print a link that signs them in."""
    with opened_site():
        _print_link(players.add_player(name))


@click.command()
@click.argument("player")
def sign_in_link(player: str) -> None:
    """Print a one-time link for a player, such as a guest who has lost their device."""
    with opened_site():
        _print_link(players.player_called(player))


def _print_link(player: Player) -> None:
    code = accounts.make_link(player.id, accounts.OPERATOR_LINK_LIFETIME)
    site = current_settings().public_url or "http://YOUR-SITE"
    click.echo(f"{site}/sign-in/{code}")
    click.echo(f"It signs in {player.name} once, within {accounts.OPERATOR_LINK_LIFETIME.days} days.", err=True)


@click.command()
@click.argument("player")
def reset_password(player: str) -> None:
    """Give a player a new password, print it, and sign out all their devices and programs."""
    with opened_site():
        login, password = accounts.reset_password(players.player_called(player))
    click.echo(f"Sign-in name: {login}\nPassword: {password}")


@click.command()
@click.argument("game_id")
@click.option("--live", is_flag=True, help="Purge it even though its players have not archived it.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def purge(game_id: str, live: bool, yes: bool) -> None:
    """Remove an archived game for good, with all its branches, notes and chat."""
    with opened_site():
        game = open_unchecked(game_id).game
        db.session.rollback()
        if not yes and (live or game.archived):
            click.confirm(f"Purge “{game.title}”, with {game.last + 1} records? Nothing brings it back.", abort=True)
        if live:
            archive_as_operator(game_id)
        purge_game(game_id)
    click.echo(f"Purged “{game.title}”.")


COMMANDS = [signup, list_players, add_player, sign_in_link, reset_password, purge]
