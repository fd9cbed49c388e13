"""Methods that the new-game form had in release 0.2."""

from dataclasses import replace

from flask import request

from domain.kernel.ruleset import Variant
from events.fold.branches import MAIN
from web.pages.lobby.new_game_form import GameDraft, SeatRow


def with_variant(self: GameDraft, variant: Variant) -> GameDraft:
    return replace(self, variant=variant, after=None, branch=MAIN, at=None)


def sent_rows(self: GameDraft) -> list[SeatRow]:
    return self.rows_in(request.form)[: max(variant.seats[1] for variant in self.ruleset.variants)]
