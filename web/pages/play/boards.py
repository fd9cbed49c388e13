"""What a game's board is drawn from, and the moves that can be made on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import msgspec
from flask import current_app, render_template, url_for
from jinja2 import TemplateNotFound
from markupsafe import Markup

from service.play.game_view import ShownDecision, ShownGame
from service.play.moves import Answer
from service.story.history import ToldMove
from web.pages.shell.assets import static_file


@dataclass(frozen=True)
class Offer:
    value: str
    """What its button sends."""
    label: str
    detail: str | None
    seat: int
    piece: str | None


def offers_in(decision: ShownDecision) -> list[Offer]:
    return [
        Offer(f"{decision.id} {move.id}", move.label, move.detail, decision.seat, move.piece) for move in decision.moves
    ]


def answer_in(value: str) -> Answer:
    decision, _, move = value.partition(" ")
    return Answer(decision, move)


@dataclass(frozen=True)
class Board:
    game: ShownGame
    decisions: Sequence[ShownDecision] = ()
    id: str = "board"
    """Tells apart two boards on one page."""

    @cached_property
    def _folder(self) -> str:
        """A variant that has a board of its own shares no part with the game's."""
        game, own = f"boards/{self.game.ruleset}", f"boards/{self.game.ruleset}/{self.game.variant}"
        return own if _template(f"{own}/board.html") else game

    @property
    def holds_forms(self) -> bool:
        """Whether the board finds room for the forms to fill in, which else stand in the prompt."""
        return self._part("forms") is not None

    @property
    def stylesheet(self) -> str | None:
        name = f"{self._folder}/board.css"
        return url_for("static", filename=name) if static_file(name).is_file() else None

    def picture(self) -> Markup:
        if self._part("board") is None:
            return Markup(render_template("game/plain_board.html", fields=msgspec.to_builtins(self.game.view)))
        return self._draw("board")

    def guide(self) -> Markup:
        """What the game has to say to a newcomer at this moment, if anything."""
        return self._draw("guide")

    @property
    def has_gist(self) -> bool:
        return self._part("gist") is not None

    def gist(self, move: ToldMove) -> Markup:
        """What came of the move that led to this moment, where the game can show that better than its sentences."""
        return self._draw("gist", move=move)

    def _part(self, part: str) -> str | None:
        return _template(f"{self._folder}/{part}.html")

    def _draw(self, part: str, **more: object) -> Markup:
        if (template := self._part(part)) is None:
            return Markup()
        offers: dict[str, list[Offer]] = {}
        for offer in (offer for decision in self.decisions for offer in offers_in(decision)):
            if offer.piece:
                offers.setdefault(offer.piece, []).append(offer)
        game, forms = self.game, [(one, offers_in(one)) for one in self.decisions if one.kind == "form"]
        drawn = render_template(
            template, view=game.view, game=game, offers=offers, forms=forms, board_id=self.id, **more
        )
        return Markup(drawn.strip())


def _template(name: str) -> str | None:
    try:
        return current_app.jinja_env.get_template(name).name
    except TemplateNotFound:
        return None
