"""The history browser's search."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask import request

from events.fold.branches import Branch
from service.paging import Page
from service.story.search import hits, offers
from service.story.search.hits import Hit, Order, Search
from web.api.outline_and_search import SearchQuery
from web.pages.play.scene import Scene
from web.pages.shell.forms import read

FINDS_A_PAGE = 40


@dataclass(frozen=True)
class SearchPanel:
    scene: Scene

    @cached_property
    def asked(self) -> dict[str, Any]:
        return read(SearchQuery(), request.args)

    @property
    def order(self) -> Order:
        """A whole kind reads best as it was played."""
        return "best" if self.asked["q"] else "played"

    @property
    def _branch(self) -> Branch:
        return self.scene.table.branch(self.scene.game.branch)

    def finds(self) -> Page[Hit] | None:
        scene, wanted = self.scene, Search(self.asked["q"], self.asked["who"], self.asked["kind"])
        if wanted == Search():
            return None
        after = self.asked["after"]
        return hits.search(scene.table, self._branch, scene.game.seat, wanted, after, FINDS_A_PAGE, self.order)

    def kinds(self) -> list[str]:
        """The types of the game's events, which an address may name."""
        return hits.event_kinds(self.scene.table)

    def plain_kinds(self) -> dict[str, str]:
        return offers.plain_kinds(self.scene.table, self._branch)

    def examples(self) -> list[str]:
        return offers.examples(self.scene.table, self._branch, self.scene.game.seat)

    def names(self) -> list[str]:
        return offers.names_in_pack(self.scene.table)
