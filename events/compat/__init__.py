"""The names that `events` had in earlier releases. Nothing in the project uses them."""

from domain.compat.finder import keep

_MOVED = {
    "events.analyses": "events.store.analyses",
    "events.exportfile": "events.export.read",
    "events.exporting": "events.export.write",
    "events.game": "events.fold.game",
    "events.inspection": "events.export.check_play",
    "events.journal": "events.store.stored_ledger",
    "events.ledger": "events.fold.ledger",
    "events.log": "events.store.record_rows",
    "events.luck": "events.export.check_luck",
    "events.moves": "events.store.append_move",
    "events.notes": "events.fold.notes",
    "events.packs": "events.store.packs",
    "events.plain_moves": "events.compat.plain_moves",
    "events.projections": "events.store.projections",
    "events.rebuild": "events.store.rebuild",
    "events.replay": "events.store.replay",
    "events.schema": "events.store.schema",
    "events.sense": "events.fold.invariants",
    "events.snapshots": "events.store.snapshots",
    "events.statements": "events.store.statements",
    "events.tree": "events.fold.branches",
}

_RETIRED = {
    "events.store.record_rows": {
        "NewRecord.events_place": "events.compat.store:events_place",
        "Log.events": "events.compat.store:events",
        "Row": "events.store.record_rows:NewRecord",
    },
    "events.store.projections": {
        "claim_overdue": "events.store.bot_turns_due:claim_overdue",
        "GameFilter": "events.store.game_lists:GameFilter",
        "games_of": "events.store.game_lists:games_of",
        "moved_columns": "events.compat.store:moved_columns",
        "read_game_and_main": "events.compat.store:read_game_and_main",
    },
    "events.store.statements": {
        "is_idle": "events.compat.store:is_idle",
        "execute_alone": "events.compat.store:execute_alone",
    },
}

keep(_MOVED, _RETIRED)
