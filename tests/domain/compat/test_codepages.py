"""Release 0.2's ways to read one file."""

import pytest

from domain.compat.codepages import decode, guess_code_page
from domain.packs.text import NotText


@pytest.mark.parametrize(("encoding", "words"), [("cp1252", "Épée très usée"), ("cp932", "とても空腹なネズミです")])
def test_a_code_page_is_guessed(encoding, words):
    data = f"name\r\n{words}\r\n".encode(encoding)

    assert guess_code_page(data) == encoding
    assert decode(data) == f"name\n{words}\n"


def test_what_is_not_text_is_refused():
    with pytest.raises(NotText):
        decode(bytes(range(256)))
