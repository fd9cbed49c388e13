"""Reading one file by itself, with no manifest to name its encoding."""

import codecs

from domain.packs.encoding import guess_encoding, unicode_form
from domain.packs.text import NotText, text_in


def guess_code_page(data: bytes) -> str | None:
    encoding = guess_encoding([data])
    return encoding and codecs.lookup(encoding).name


def decode(data: bytes) -> str:
    encoding = unicode_form(data) or guess_encoding([data])
    if encoding is None:
        raise NotText
    return text_in(data, encoding)
