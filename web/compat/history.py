"""What release 0.2's history browser had, before its search had a panel of its own."""

from service.paging import Page
from service.story.history import ToldMove
from service.story.search.hits import Hit
from web.pages.past.browser import Browser


def finds(self: Browser) -> Page[Hit] | None:
    return self.search_panel.finds()


def kinds(self: Browser) -> list[str]:
    return self.search_panel.kinds()


def names(self: Browser) -> list[str]:
    return self.search_panel.names()


def _move(browser: Browser) -> ToldMove:
    return browser.moves[browser.scene.game.at - browser.moves[0].n]


move = property(_move)
search = property(lambda browser: browser.search_panel.asked)
