"""A guest's recovery link, and the warnings for a guest who could lose their games."""

from tests.support.pages import Reader


def test_a_guest_is_prompted_once_and_the_link_works_until_it_is_revoked(app, newcomer):
    table = newcomer.start("me", "open").url
    link = newcomer.press("Keep a recovery link").page.find(id="recovery-link")["value"]
    assert not newcomer.follow("Back to the table").text("#keep-link")

    for _ in range(2):
        assert not Reader(app).open(link).press("Sign in as Newcomer").open(table).text("#keep-link")

    newcomer.open("/account").press("Revoke the recovery link").open(link, 404)


def test_the_prompt_outlasts_an_update_in_place_but_not_a_second_visit(newcomer):
    table = newcomer.start("me", "open").url

    assert 'id="keep-link"' in newcomer.client.get(table, headers={"HX-Request": "true"}).text
    assert not newcomer.open(table).text("#keep-link")


def test_a_guest_with_an_api_token_who_came_by_a_link_is_still_warned(app, guest):
    guest.start()
    host = Reader.of(app, guest)

    assert "Add a password" in host.open("/").text(".notice")
    assert "lose your way back to 1 game" in host.open("/account").press("Sign out").text()
