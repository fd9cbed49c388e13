"""A finished game that bots played, for newcomers to browse. The site has one, made when it is first asked for."""

from collections import deque
from random import Random
from typing import Any

from sqlalchemy.exc import IntegrityError

from domain.games import RULESETS
from domain.kernel.ai.bot_games import play_out
from domain.kernel.ai.levels import bot_move
from domain.kernel.chance import chosen_seed, commitment
from domain.kernel.ruleset import Ruleset, Setup
from domain.kernel.steps import Label
from events.codec import encode
from events.fold.branches import MAIN
from events.records import GameCreated, Seat
from events.store.append_move import Made, append_move
from events.store.packs import store_pack
from events.store.projections import read_game
from events.store.stored_ledger import Journal
from service.adapters.database import connection, db, now
from service.adapters.models import SiteValue, new_id
from service.play.table import Table

SEATS = 3
_SEEDS_TRIED = 12
_NAME = "sample_game"


def sample_game() -> str:
    """Its id. Anybody may watch it, and copy it to play on from any moment."""
    stored = db.session.get(SiteValue, _NAME)
    if stored is not None and read_game(connection(), stored.value) is not None:
        return stored.value
    ruleset = next(iter(RULESETS.values()))
    setup = Setup(ruleset.variant(None).id, SEATS)
    seed = next((seed for seed in range(_SEEDS_TRIED) if _is_won(ruleset, setup, seed)), 0)
    try:
        game_id = new_id()
        db.session.merge(SiteValue(name=_NAME, value=game_id))
        db.session.flush()
        _play(game_id, ruleset, setup, seed)
        db.session.commit()
    except IntegrityError:
        db.session.rollback()
    return db.session.get_one(SiteValue, _NAME).value


def is_sample(table: Table) -> bool:
    stored = db.session.get(SiteValue, _NAME) if table.game.host is None else None
    return stored is not None and stored.value == table.game.id


def _is_won(ruleset: Ruleset[Any, Any], setup: Setup, seed: int) -> bool:
    (last,) = deque(play_out(ruleset, ruleset.starter_pack(), setup, ["standard"] * SEATS, seed), maxlen=1)
    result = ruleset.result(last.position.state)
    return result is not None and bool(result.winners)


def _play(game_id: str, ruleset: Ruleset[Any, Any], setup: Setup, seed: int) -> None:
    created = GameCreated(
        ruleset=ruleset.id,
        variant=setup.variant,
        title="A sample campaign",
        pack=store_pack(connection(), encode(ruleset.starter_pack()).decode()),
        seats=(Seat("bot", level="standard"),) * SEATS,
        dice="server",
        visibility="link",
        options={},
        commitment=commitment(chosen_seed(seed)),
        chosen_seed=True,
    )
    table = Table(Journal.create(connection(), game_id, created, None, now(), chosen_seed(seed)), None)
    journal, codec, pack, main = table.journal, table.codec, ruleset.starter_pack(), table.branch(MAIN)
    engine, rng = table.engine(main), Random(f"bots {seed}")
    last = engine.start(setup)
    main = append_move(
        journal, main, codec, pack, Made(None, None, Label("Set-up"), None, now()), (), last, ruleset.blank
    )
    while last.decisions:
        decision, state = last.decisions[0], last.position.state
        move = bot_move("standard", ruleset, pack, state, decision, rng)
        label = decision.label(ruleset.known_to(state, decision.seat), pack, move)
        before, last = last.decisions, engine.decide(last.position, decision, move)
        main = append_move(
            journal, main, codec, pack, Made(decision.seat, move, label, None, now()), before, last, state
        )
    journal.save()
