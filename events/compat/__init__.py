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
    "events.store.record_rows": {"Row": "events.store.record_rows:NewRecord"},
}

keep(_MOVED, _RETIRED)
