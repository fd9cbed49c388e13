"""The commands that write and check a pack."""

import click


@click.group()
def pack() -> None:
    """Write or check a content pack."""
