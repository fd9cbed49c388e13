"""Plays on in Chromium by clicking offered moves from inside the page, which spares a round trip for each."""

from tests.support.pages import MOVES, Tab
from tests.support.processes import PATIENCE

_PLAY = """async ({ moves, seed, until, patience }) => {
  const find = (selector) => document.querySelector(selector);
  const once = async (holds) => {
    for (const start = Date.now(); !holds(); await new Promise((go) => setTimeout(go, 5)))
      if (Date.now() - start > patience) throw new Error(`The page is stuck at: ${find("#prompt")?.innerText}`);
  };
  for (let clicks = 0; ; clicks++) {
    await once(() => !find(".is-sending") && find(`${moves}, #prompt .result`));
    const buttons = [...document.querySelectorAll(moves)].filter((one) => !one.value.includes("*"));
    if (!buttons.length || (until && find("#heading .caption").textContent.startsWith(until))) return clicks;
    seed = (seed * 48271) % 2147483647;
    const button = buttons[seed % buttons.length], value = button.value;
    button.form.requestSubmit(button);
    await once(() => ![...document.querySelectorAll(moves)].some((one) => one.value === value));
  }
}"""


def click_on(tab: Tab, until: str | None = None, seed: int = 1, moves: str = MOVES) -> int:
    """Make random moves to the end, or until one is due under a caption that starts with `until`. Counts them."""
    tab.page.emulate_media(reduced_motion="reduce")
    return tab.page.evaluate(_PLAY, {"moves": moves, "seed": seed, "until": until, "patience": PATIENCE * 250})
