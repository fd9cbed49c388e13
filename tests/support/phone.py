"""Sits somebody at a seeded game beside bots, and checks what their screen shows at each decision.

The moves are made in process, as the `standard` bot would make them, and a real page follows.
"""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from flask import Flask
from playwright.sync_api import Page

from domain.kernel.ai.levels import bot_move
from service.ai import bot_turns
from service.play.decisions import STEPS_AHEAD, my_decisions, open_decisions
from service.play.moves import Answer, make_move
from service.play.table import open_table
from tests.support.api import BOT, ME, Guest
from tests.support.pages import Tab

PHONE = {"width": 375, "height": 667}
LAPTOP = {"width": 1366, "height": 768}

_SENDS_NOTHING = "HTMLFormElement.prototype.requestSubmit = () => {}"
NO_STREAM = "window.EventSource = class extends EventTarget { close() {} }"
"""It would have the page look after each bot's move too."""
_CATCH_UP = """async (version) => {
  const frame = () => new Promise(requestAnimationFrame);
  const isBehind = () => document.getElementById("table").dataset.version !== version;
  if (isBehind()) document.dispatchEvent(new Event("questlog:look"));
  while (isBehind() || document.querySelector(".htmx-settling")) await frame();
  await frame();
  await frame();
}"""
SCREEN_FAULTS = Path(__file__).with_name("screen_faults.js").read_text()


class Sitting:
    """The guest holds the first seat, and bots the rest."""

    def __init__(self, app: Flask, guest: Guest, ruleset: str, variant: str, seats: int, seed: int = 1, **more) -> None:
        self._app, self._guest, self._rng = app, guest, Random(seed)
        self.id = guest.start(ME, *[BOT] * (seats - 1), ruleset=ruleset, variant=variant, seed=seed, **more)["id"]
        self.version = 0
        self.tapped = ""
        """The label of their last move that took a tap."""

    def decisions(self, level: str = "standard") -> Iterator[bool]:
        """Stops at each of their decisions, and at the end. Yields False where the page would go on with no tap."""
        leads_on = False
        while True:
            with self._app.app_context():
                self._play_bots()
                table = open_table(self.id, self._guest.id)
                main, self.version = table.branch("main"), table.game.last
                position = table.replay.position(main, main.head)
                if not (shown := next(iter(my_decisions(table, main, position, STEPS_AHEAD)), None)):
                    break
                asked = open_decisions(table, main, position)
                decision = next(asked[wait] for wait in asked if main.decision_id(wait) == shown.id)
                move = bot_move(level, table.ruleset, table.pack_of(main.tip), position.state, decision, self._rng)
            takes_a_tap = not (leads_on or shown.only_answer)
            yield takes_a_tap
            chosen = next(one for one in shown.moves if one.id == move)
            self.tapped = chosen.label if takes_a_tap else f"{self.tapped}, {chosen.label}" if leads_on else self.tapped
            leads_on = bool(chosen.then)
            with self._app.app_context():
                make_move(self.id, self._guest.id, Answer(shown.id, move, follows_on=not takes_a_tap))
        yield True

    def watch_in(self, page: Page, site: str) -> Tab:
        page.add_init_script(_SENDS_NOTHING)
        page.add_init_script(NO_STREAM)
        page.emulate_media(reduced_motion="reduce")
        return Tab(page, site).sign_in(self._guest).open(f"/games/{self.id}")

    def faults(self, page: Page, screen: dict[str, int] = PHONE) -> list[str]:
        """Once the page has caught up: what a player needs and cannot see, and what they would have to scroll for."""
        if page.viewport_size != screen:
            page.set_viewport_size(screen)
        page.evaluate(_CATCH_UP, str(self.version))
        return page.evaluate(SCREEN_FAULTS)

    def _play_bots(self) -> None:
        main = open_table(self.id, self._guest.id).branch("main").id
        while answer := bot_turns.think(self.id, main):
            bot_turns.submit(self.id, main, answer)
