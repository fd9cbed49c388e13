"""The history browser's search."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask import request

from service.paging import Page
from service.story import outline_and_search
from service.story.history import ToldMove
from service.story.outline_and_search import Search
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

    def finds(self) -> Page[ToldMove] | None:
        scene, wanted = self.scene, Search(self.asked["q"], self.asked["who"], self.asked["kind"])
        if wanted == Search():
            return None
        branch = scene.table.branch(scene.game.branch)
        return outline_and_search.search(
            scene.table, branch, scene.game.seat, wanted, self.asked["after"], FINDS_A_PAGE
        )

    def kinds(self) -> list[str]:
        return outline_and_search.event_kinds(self.scene.table)

    def names(self) -> list[str]:
        return outline_and_search.names_in_pack(self.scene.table)
