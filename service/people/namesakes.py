"""What tells two players of one name apart, for the operator."""

from events.store.game_lists import GameFilter, games_of
from service.adapters.database import connection
from service.adapters.models import Player
from service.people.players import names_of

_GAMES_NAMED = 3


def describe(player: Player) -> str:
    """When they came, and their latest games, with whom."""
    games = []
    for game in games_of(connection(), player.id, GameFilter(), None, _GAMES_NAMED):
        others = ", ".join(sorted(names_of(game.members - {player.id}).values()))
        company = f" with {others}" if others else ""
        games.append(f"“{game.title}”{company} ({game.id}, changed {game.updated:%Y-%m-%d})")
    return f"since {player.created:%Y-%m-%d %H:%M}; {'; '.join(games) or 'no games'}"
