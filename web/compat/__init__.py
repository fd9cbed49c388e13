"""The names that `web` had in earlier releases. Nothing in the project uses them."""

from domain.compat.finder import keep

_MOVED = {
    "web.api.advising": "web.api.hints_and_review",
    "web.api.annals": "web.api.chronicle_and_statistics",
    "web.api.answers": "web.api.responses",
    "web.api.correcting": "web.api.corrections",
    "web.api.reading": "web.api.requests",
    "web.api.records": "web.api.notes_audit_export",
    "web.api.rewinding": "web.api.undo_and_branches",
    "web.api.searching": "web.api.outline_and_search",
    "web.api.table": "web.api.seats_chat_stream",
    "web.pages.account": "web.pages.lobby.account",
    "web.pages.advising": "web.pages.past.hints_and_review",
    "web.pages.annals": "web.pages.past.chronicle_and_statistics",
    "web.pages.assets": "web.pages.shell.assets",
    "web.pages.boards": "web.pages.play.boards",
    "web.pages.branches": "web.pages.past.branches",
    "web.pages.chances": "web.pages.past.review_graph",
    "web.pages.charts": "web.pages.past.line_chart",
    "web.pages.chat": "web.pages.play.chat",
    "web.pages.comparing": "web.pages.past.compare",
    "web.pages.correcting": "web.pages.play.corrections",
    "web.pages.drafting": "web.pages.lobby.new_game_form",
    "web.pages.filling": "web.pages.play.form_layout",
    "web.pages.forms": "web.pages.shell.forms",
    "web.pages.history": "web.pages.past.history",
    "web.pages.home": "web.pages.lobby.home",
    "web.pages.identity": "web.pages.shell.identity",
    "web.pages.invites": "web.pages.lobby.invites",
    "web.pages.links": "web.pages.shell.links",
    "web.pages.packs": "web.pages.lobby.packs",
    "web.pages.records": "web.pages.past.audit_export_import",
    "web.pages.rewinding": "web.pages.play.undo",
    "web.pages.rolling": "web.pages.play.table_dice",
    "web.pages.safety": "web.pages.shell.csrf_and_headers",
    "web.pages.scene": "web.pages.play.scene",
    "web.pages.seats": "web.pages.play.seats",
    "web.pages.signing": "web.pages.lobby.sign_in",
    "web.pages.starting": "web.pages.lobby.new_game",
    "web.pages.table": "web.pages.play.table",
    "web.pages.tree": "web.pages.past.branch_diagram",
    "web.pages.wording": "web.pages.shell.filters",
    "web.site": "web.flask_app",
    "web.throttling": "web.import_limit",
    "web.watching": "web.request_log",
}

_RETIRED = {
    "web.spreadsheets": {"Row": "web.spreadsheets:CsvRow"},
    "web.pages.lobby.new_game_form": {
        "Draft": "web.pages.lobby.new_game_form:GameDraft",
        "GameDraft.sent_rows": "web.compat.new_game_form:sent_rows",
        "GameDraft.with_variant": "web.compat.new_game_form:with_variant",
    },
    "web.pages.past.history": {
        "MOVES_A_PAGE": "web.pages.past.browser:MOVES_A_PAGE",
        "FINDS_A_PAGE": "web.pages.past.search_panel:FINDS_A_PAGE",
        **{f"Browser.{name}": f"web.compat.history:{name}" for name in ("finds", "kinds", "names", "move", "search")},
    },
    "web.pages.play.scene": {
        "Aftermath": "web.compat.scene:Aftermath",
        "LONG_ABSENCE": "service.story.briefing:LONG_ABSENCE",
        "Scene.unseen": "web.compat.scene:unseen",
        "Scene.aftermath": "web.compat.scene:aftermath",
        "Scene.recap": "web.compat.scene:recap",
        "Scene.was_away": "web.compat.scene:was_away",
    },
    "web.pages.play.boards": {"Board.gist": "web.compat.scene:gist", "Board.has_gist": "web.compat.scene:has_gist"},
}

keep(_MOVED, _RETIRED)
