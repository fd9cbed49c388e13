"""Fills a site with games quickly. Their moves are written as the service writes them, but many to a transaction."""

from random import Random

from domain.games import RULESETS
from domain.kernel.ai.levels import bot_move
from events.store.append_move import Made, append_move
from service.adapters.database import now
from service.play import games
from service.play.table import commit, open_table
from service.timeline import undo

SLIPS = 0.05
"""The share of moves that are made at random."""


def new_game(player: str, ruleset: str, seed: int, bots: int = 0) -> str:
    """With the most seats that it can have. Those that no bot takes are the player's."""
    most = RULESETS[ruleset].variants[0].seats[1]
    seats = [games.WantedSeat("me" if seat < most - bots else "bot") for seat in range(most)]
    return games.create_game(player, games.NewGame(ruleset, seats, seed=seed)).id


def play(game: str, player: str, most: int, rng: Random, name: str = "main", slips: float = SLIPS) -> int:
    """Returns how many moves were made, which is fewer if the game ended."""
    table = open_table(game, player)
    branch = table.branch(name)
    engine, position = table.engine(branch), table.replay.position(branch, branch.head)
    decisions, made = engine.decisions(position), 0
    while decisions and made < most:
        decision, state = decisions[0], position.state
        level = "random" if rng.random() < slips else "standard"
        move = bot_move(level, table.ruleset, engine.pack, state, decision, rng)
        after = engine.decide(position, decision, move)
        mover = Made(decision.seat, move, decision.label(state, engine.pack, move), player, now())
        branch = append_move(table.journal, branch, table.codec, engine.pack, mover, decisions, after, state)
        position, decisions, made = after.position, after.decisions, made + 1
    commit(table)
    return made


def grow(game: str, player: str, moves: int, head: int, rng: Random) -> None:
    """Until its log has so many moves, of which the last `head` stand. The rest are played and undone."""
    left = moves - head
    while left:
        left -= play(game, player, left, rng)
        undo.undo(game, player, "main", 0)
    play(game, player, head, rng)
