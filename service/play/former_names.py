"""The names that seats go by after an import, or once their player has left a finished game."""

from sqlalchemy import select

from events.fold.game import Game
from service.adapters.database import db
from service.adapters.models import FormerPlayer
from service.people.players import FORMER_PLAYER, names_of


def former_names(game: Game) -> dict[int, str]:
    """By seat, for those that somebody else played before the importer came to hold them."""
    players = {seat: player for seat, player in enumerate(game.former or ()) if player}
    if not players:
        return {}
    query = select(FormerPlayer.player_id, FormerPlayer.name).where(FormerPlayer.game_id == game.id)
    names = {row.player_id: row.name for row in db.session.execute(query)}
    if game.departed:
        names |= names_of(one.player for one in game.departed)
    return {seat: names.get(player, FORMER_PLAYER) for seat, player in players.items()}
