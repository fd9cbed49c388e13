"""Every route of the site, with an address for each, so that a test cannot forget a new one."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from flask import Flask


class Route(NamedTuple):
    endpoint: str
    method: str
    rule: str
    path: str
    of_game: bool


def routes_of(app: Flask, game_id: str, **values: object) -> Iterator[Route]:
    """An argument that `values` does not give names nothing that exists, unless it is a number."""
    for rule in sorted(app.url_map.iter_rules(), key=str):
        of_game = "/games/<" in rule.rule
        known: Mapping[str, object] = {"game_id": game_id, **({"id": game_id} if of_game else {}), **values}
        arguments = {name: known.get(name, 0 if f"<int:{name}>" in rule.rule else "unknown") for name in rule.arguments}
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield Route(rule.endpoint, method, rule.rule, rule.build(arguments)[1], of_game)
