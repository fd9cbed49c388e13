"""Puts the style sheets, fonts and icons that a page would fetch inside it."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path

from markupsafe import Markup

from web.icons import SPRITE
from web.pages.shell.assets import static_file

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_IMPORT = re.compile(r'@import url\("([^"]+)"\);')
_FONT = re.compile(r'url\("([^"]+\.woff2)"\)')
_SYMBOL = re.compile(r'<symbol id="([^"]+)"(.*?</symbol>)', re.DOTALL)
_ICON = re.compile(rf'<use href="[^"#]*{re.escape(SPRITE)}[^"#]*#([^"]+)"')


def styles(*names: str) -> Markup:
    """These static files, with what they import and their fonts."""
    return Markup("\n".join(_sheet(static_file(name)) for name in names))


def data_url(file: Path, kind: str) -> str:
    return f"data:{kind};base64,{b64encode(file.read_bytes()).decode()}"


def with_icons(page: str) -> str:
    """The page, with just those drawings of the sprite that it uses."""
    drawings = _drawings(static_file(SPRITE))
    symbols = "".join(f'<symbol id="icon-{name}"{drawings[name]}' for name in sorted(set(_ICON.findall(page))))
    sprite = f'<svg class="visually-hidden" aria-hidden="true">{symbols}</svg>'
    return _ICON.sub(r'<use href="#icon-\1"', page).replace("</body>", f"{sprite}\n</body>")


def _sheet(file: Path) -> str:
    text = _COMMENT.sub("", file.read_text(encoding="utf-8"))
    text = _FONT.sub(lambda font: f'url("{data_url(file.parent / font[1], "font/woff2")}")', text)
    return _IMPORT.sub(lambda other: _sheet(file.parent / other[1]), text)


@cache
def _drawings(sprite: Path) -> dict[str, str]:
    return dict(_SYMBOL.findall(sprite.read_text(encoding="utf-8")))
