"""Adventure Land within the page that all games share."""

from tests.support.pages import Reader


def test_a_pick_and_its_field_are_sent_at_once_with_no_script_and_the_fall_is_the_headline(app):
    reader = Reader(app).start("me", "bot:standard", ruleset="adventure-land", variant="king").press(" on C6")

    assert " falls to the " in reader.text("#headline")
