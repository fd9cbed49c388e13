"""Adventure Land within the page that all games share."""

from tests.support.pages import Reader


def test_how_a_players_last_fight_went_stays_above_their_moves(app):
    reader = Reader(app).start("me", "me", ruleset="adventure-land", variant="king")
    reader.open(f"/games/{reader.game['id']}?seat=0").press("Pick the adventurer at start C").press(" on C6")

    assert reader.text(".al-gist").startswith("Red’s adventurer falls to the ")
