"""Rebuild the icon sprite from the npm package `@iconify-json/game-icons`.

Unpack the package, then run: python scripts/vendor_icons.py package/icons.json [NAME_TO_ADD ...]
"""

import json
import textwrap
from pathlib import Path

import click

FOLDER = Path(__file__).parent.parent / "web" / "static" / "vendor" / "game-icons"
CREDIT = "<!-- Icons from game-icons.net, CC BY 3.0. See LICENSE.txt. -->"


@click.command()
@click.argument("icons_json", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("more", nargs=-1)
def vendor(icons_json: Path, more: tuple[str, ...]) -> None:
    """Write icons.svg with the icons in names.txt, and with MORE."""
    icons = json.loads(icons_json.read_text(encoding="utf-8"))["icons"]
    names = sorted({*(FOLDER / "names.txt").read_text(encoding="utf-8").split(), *more})
    if unknown := [name for name in names if name not in icons]:
        raise click.ClickException(f"The set has no icon named {', '.join(unknown)}.")
    symbols = "".join(f'<symbol id="{name}" viewBox="0 0 512 512">{icons[name]["body"]}</symbol>' for name in names)
    sprite = f'<svg xmlns="http://www.w3.org/2000/svg">{CREDIT}{symbols}</svg>\n'
    (FOLDER / "icons.svg").write_text(sprite, encoding="utf-8")
    listing = textwrap.fill(" ".join(names), 120, break_on_hyphens=False)
    (FOLDER / "names.txt").write_text(f"{listing}\n", encoding="utf-8")
    click.echo(f"Wrote {len(names)} icons.")


if __name__ == "__main__":
    vendor()
