"""Pictures from the game-icons set, as references into one sprite that the browser fetches once."""

from functools import cache
from pathlib import Path
from zlib import crc32

from flask import Flask
from markupsafe import Markup

SPRITE = "vendor/game-icons/icons.svg"
FALLBACK = "rune-stone"

_STATIC = Path(__file__).parent / "static"


@cache
def names() -> frozenset[str]:
    """The icons that a template or a pack may name."""
    return frozenset((_STATIC / SPRITE).with_name("names.txt").read_text(encoding="utf-8").split())


def register(app: Flask) -> None:
    sprite = f"{app.static_url_path}/{SPRITE}?v={crc32((_STATIC / SPRITE).read_bytes()):x}"

    def icon(name: str | None, label: str | None = None, fallback: str = FALLBACK) -> Markup:
        """Without a label it is decoration, which a screen reader passes over."""
        meaning = Markup('role="img" aria-label="{}"').format(label) if label else Markup('aria-hidden="true"')
        picture = Markup('<svg class="icon" width="1em" height="1em" {}><use href="{}#{}"/></svg>')
        return picture.format(meaning, sprite, name if name in names() else fallback)

    app.add_template_global(icon)
