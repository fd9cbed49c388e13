"""The names that `domain` had in earlier releases. Nothing in the project uses them."""

from domain.compat.finder import keep

_MOVED = {
    "domain.games.warhammer_quest.events.drafts": "domain.compat.drafts",
    "domain.games.warhammer_quest.logbook.ruling": "domain.compat.logbook_ruling",
    "domain.kernel.bots": "domain.kernel.ai.levels",
    "domain.kernel.futures": "domain.kernel.ai.rollouts",
    "domain.kernel.judging": "domain.kernel.ai.win_chance",
    "domain.kernel.network": "domain.kernel.ai.network",
    "domain.kernel.review": "domain.kernel.ai.review",
    "domain.kernel.search": "domain.kernel.ai.search",
    "domain.kernel.sight": "domain.kernel.ai.sight",
    "domain.kernel.simulation": "domain.kernel.ai.bot_games",
    "domain.packs.codepages": "domain.compat.codepages",
    "domain.kernel.strong": "domain.kernel.ai.strong",
}

_RETIRED = {
    "domain.kernel.ai.review": {"Point": "domain.kernel.ai.review:ChancePoint"},
    "domain.games.adventure_land.rules.base": {"Table": "domain.games.adventure_land.rules.base:GamePlay"},
    "domain.games.adventurers.rules.base": {"Table": "domain.games.adventurers.rules.base:GamePlay"},
    "domain.games.adventurers.rules.moving": {"risk_of_stopping": "domain.compat.temple:risk_of_stopping"},
    "domain.games.butkintuch.rules.base": {"Table": "domain.games.butkintuch.rules.base:GamePlay"},
    "domain.games.mummys_tomb.rules.base": {"Table": "domain.games.mummys_tomb.rules.base:GamePlay"},
    "domain.games.warhammer_quest.rules.base": {"Table": "domain.games.warhammer_quest.rules.base:GamePlay"},
    "domain.games.warhammer_quest.logbook.annals": {
        "CampaignAnnals": "domain.games.warhammer_quest.ruleset:CampaignAnnals"
    },
    "domain.games.warhammer_quest.sequel": {"sequel": "domain.compat.sequel:sequel"},
    "domain.games.warhammer_quest.state": {"State.draft_for_fold": "domain.compat.drafts:draft_for_fold"},
    "domain.kernel.bags": {"plus_one": "domain.compat.bags:plus_one"},
    "domain.packs.entries": {"Entry": "domain.packs.entries:PackEntry"},
    "domain.packs.grids": {"Table": "domain.packs.grids:TableSource", "Sheet": "domain.packs.grids:Worksheet"},
    "domain.packs.tables": {"Row": "domain.packs.tables:NumberedRow"},
    "domain.packs.text": {"decode": "domain.compat.codepages:decode"},
}

keep(_MOVED, _RETIRED)
