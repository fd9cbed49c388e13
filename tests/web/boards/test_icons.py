"""The icon sprite, and the references to it."""

import re
from xml.etree import ElementTree

from bs4 import BeautifulSoup
from flask import render_template_string

from web import icons


def drawn(source, **context):
    return BeautifulSoup(render_template_string(source, **context), "html.parser").svg


def test_the_sprite_that_is_served_holds_exactly_the_listed_icons(strict, http):
    address, _, name = drawn("{{ icon('torch') }}").use["href"].partition("#")

    sprite = ElementTree.fromstring(http.get(address).text)

    assert name == "torch"
    assert {symbol.get("id") for symbol in sprite if len(symbol)} == icons.names()


def test_every_icon_that_a_template_names_exists(strict):
    env = strict.jinja_env
    sources = "".join(env.loader.get_source(env, name)[0] for name in env.list_templates(extensions=["html"]))
    fallbacks = "".join(re.findall(r"set PICTURES = \{(.*?)\}", sources, re.DOTALL))
    named = {*re.findall(r"\b(?:icon|stat)\([\"']([\w-]+)", sources), *re.findall(r': "([\w-]+)"', fallbacks)}

    assert {"hearts", "clover"} <= named
    assert (named | {icons.FALLBACK}) - icons.names() == set()


def test_an_unknown_name_falls_back(strict):
    assert drawn("{{ icon('no-such-icon') }}").use["href"].endswith(f"#{icons.FALLBACK}")
    assert drawn("{{ icon(none, fallback='torch') }}").use["href"].endswith("#torch")


def test_only_an_icon_with_a_label_is_read_aloud(strict):
    label = 'The "<b>" rune'

    assert drawn("{{ icon('torch') }}")["aria-hidden"] == "true"
    assert drawn("{{ icon('torch', label) }}", label=label)["aria-label"] == label
