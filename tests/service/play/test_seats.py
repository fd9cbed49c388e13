"""Handing seats on and taking them back, a game's settings, and its archive."""

from service.adapters.models import Invite
from tests.support.api import BOT, ME, OPEN, Guest, body, first_move
from tests.support.pages import Reader
from tests.support.racing import at_once
from tests.support.rows import rows
from tests.support.site import on_both_databases


def reseat(guest, game, seat, holder, status=200):
    return body(guest.request("PUT", f"/games/{game['id']}/seats/{seat}", json=holder), status)


def invite(guest, game, seat) -> str:
    return body(guest.post(f"/games/{game['id']}/invites", {"seat": seat}), 201)["seats"][seat]["invite"]


def settle(guest, game, status=200, **settings):
    return body(guest.request("PATCH", f"/games/{game['id']}", json=settings), status)


def holders(guest, game) -> list[str]:
    return [seat.get("name", seat["kind"]) for seat in guest.look(game)["seats"]]


def play_to_the_friends_turn(guest, game, play_bots) -> None:
    for _ in range(10):
        play_bots(guest.play(game))
    assert guest.look(game)["waiting_for"] == [1]


def seats_page(reader: Reader, game) -> Reader:
    return reader.open(f"/games/{game['id']}/seats")


def press_at(reader: Reader, seat: int, words: str, **typed) -> Reader:
    return reader.press(next(one for one in reader.page.select(f"#seat-{seat} button") if words in one.text), **typed)


def test_a_player_hands_their_seat_to_a_bot_and_takes_it_back_on_the_record(guest, host, other, rivals, play_bots):
    guest.move(rivals, "rest")

    seats_page(other, rivals).press("Hand to a bot", level="random")
    play_bots(rivals)

    assert guest.history(rivals)[2]["by_bot"]
    assert host.open(f"/games/{rivals['id']}").text("#news") == "Friend handed seat 2 to a random bot."
    assert "Random bot is playing your seat" in other.follow("Table").text()
    other.press("Take it back")
    assert holders(guest, rivals) == ["Host", "Friend"]
    assert seats_page(host, rivals).texts("#changes p") == [
        "Friend took seat 2 back.",
        "Friend handed seat 2 to a random bot.",
        "Friend took seat 2.",
    ]


def test_a_seat_passes_from_friend_to_friend_and_back_to_the_first(http, guest, friend, other, newcomer, rivals):
    withdrawn = seats_page(other, rivals).press("Invite a person").page.select_one("#invites input")["value"]
    other.press("Withdraw the invite")
    newcomer.open(withdrawn, 404)
    second, third, code = Guest(http, "Second"), Guest(http, "Third"), invite(friend, rivals, 1)
    assert "invite" not in guest.look(rivals)["seats"][1]

    body(second.post(f"/invites/{code}"))
    assert third.post(f"/invites/{code}").status_code == 409
    body(third.post(f"/invites/{invite(second, rivals, 1)}"))
    assert holders(guest, rivals) == ["Host", "Third"]

    reseat(friend, rivals, 1, ME)
    assert holders(guest, rivals) == ["Host", "Friend"]
    assert [reseat(one, rivals, 1, ME, 404)["code"] for one in (second, third)] == ["not_found"] * 2


def test_the_host_hands_on_an_idle_ally_after_five_minutes(guest, friend, host, allies, play_bots, wait):
    play_to_the_friends_turn(guest, allies, play_bots)
    wait(minutes=4)
    assert "not idle yet" in reseat(guest, allies, 1, BOT, 403)["message"]
    assert "in 1 minute, you can hand it on" in seats_page(host, allies).text("#seat-2")
    assert "Hand the seat on" not in host.follow("Table").text()

    wait(minutes=2)
    press_at(host.open(host.url).follow("Hand the seat on"), 2, "Hand to a bot")

    assert host.texts("#changes p")[0] == "You handed seat 2 from Friend to a standard bot."
    assert reseat(friend, allies, 1, ME)["my_seats"] == [1]


def test_a_rival_is_idle_after_a_day_and_their_hand_stays_secret_from_the_host(http, guest, friend, rivals, wait):
    wait(days=2)
    assert "not yours" in reseat(guest, rivals, 1, BOT, 403)["message"]
    guest.move(rivals, "rest")
    wait(hours=23)
    reseat(guest, rivals, 1, BOT, 403)
    wait(hours=2)

    assert "secrets" in reseat(guest, rivals, 1, ME, 403)["message"]
    code = invite(guest, rivals, 1)
    assert "secrets" in body(guest.post(f"/invites/{code}"), 403)["message"]

    friend.move(rivals, "rest")
    assert "back at the table" in body(Guest(http).post(f"/invites/{code}"), 409)["message"]


def test_giving_up_ones_own_seat_earns_no_look_at_another(guest, friend, rivals, wait):
    guest.move(rivals, "rest")
    wait(days=2)
    reseat(guest, rivals, 1, BOT)
    reseat(guest, rivals, 0, BOT)

    assert "secrets" in reseat(guest, rivals, 1, ME, 403)["message"]
    assert reseat(guest, rivals, 0, ME)["my_seats"] == [0]


def test_an_absent_host_ends_no_game(http, guest, friend, rivals, wait):
    unfilled = guest.start(ME, OPEN, OPEN)
    friend.join(unfilled)
    reseat(friend, rivals, 0, BOT, 403)
    reseat(friend, unfilled, 2, BOT, 403)

    wait(hours=25)

    assert reseat(friend, rivals, 0, BOT)["seats"][0]["lent_by"] == "Host"
    assert reseat(friend, unfilled, 2, BOT)["status"] == "playing"


def test_the_host_lets_anybody_act_but_only_among_allies(guest, friend, host, other, allies, rivals, play_bots):
    play_to_the_friends_turn(guest, allies, play_bots)
    theirs = first_move(friend.look(allies))
    assert guest.post(f"/games/{allies['id']}/moves", theirs).status_code == 403
    settle(friend, allies, 403, anybody_acts=True)
    assert "no secrets" in settle(guest, rivals, 422, anybody_acts=True)["message"]

    seats_page(host, allies).press("Save the settings", anybody_acts="true")

    assert "Your turn" not in host.follow("Table").text("title")
    assert guest.post(f"/games/{allies['id']}/moves", theirs).status_code == 201


def test_small_choices_go_to_a_bot_and_a_bots_lasting_ones_to_the_people(guest, host, play_bots):
    game = guest.start(ME, BOT, ruleset="warhammer-quest", seed=1)
    seats_page(host, game).press("Make small choices for me").press("We make its lasting choices")
    assert [one["aria-checked"] for one in host.page.select(".switch")] == ["true", "true"]

    while (game := guest.look(game))["view"]["quest_number"] == 1:
        play_bots(guest.move(game) if game["decisions"] else game)

    moves = guest.history(game)
    assert {(move["seat"], move["by_bot"]) for move in moves[1:]} == {(0, False), (0, True), (1, False), (1, True)}
    host.press("Make small choices for me")
    assert "leaves_small_choices" not in guest.look(game)["seats"][0]


def test_any_player_renames_a_game_and_the_host_says_who_may_watch(guest, friend, host, other, newcomer, rivals):
    seats_page(other, rivals).press("Save the settings", 422, title="x" * 121)
    assert other.page.select_one("[name=title]")["value"] == "x" * 121
    other.press("Save the settings", title="Thursdays")
    settle(friend, rivals, 403, visibility="link")
    newcomer.open(f"/games/{rivals['id']}", 401)

    seats_page(host, rivals).press("Save the settings", visibility="link")

    assert newcomer.open(host.page.select_one("#watch-link")["value"]).text("h1") == "Thursdays"
    assert not newcomer.follow("Seats").page.select("main button")


def test_a_shared_game_that_was_deleted_by_accident_comes_back_from_the_archive(guest, friend, host, other, rivals):
    before = guest.move(rivals, "roll")
    answer = first_move(friend.look(rivals))

    assert body(guest.request("DELETE", f"/games/{rivals['id']}"))["archived"]

    assert friend.items("/games") == []
    assert "archived" in body(friend.post(f"/games/{rivals['id']}/moves", answer), 403)["message"]
    other.open("/").follow("Your archive").press("Restore")
    assert guest.look(rivals)["view"] == before["view"]
    assert other.press("Rest").at == 2

    assert seats_page(host, rivals).press("Archive the game").texts(".game-card h3") == [rivals["title"]]
    assert host.follow(rivals["title"]).press("Restore the game").text("#prompt .question") == "Which card do you bid?"


def test_a_change_that_i_have_reversed_is_no_longer_told_as_news(guest, other, rivals):
    body(guest.request("DELETE", f"/games/{rivals['id']}"))
    assert other.open(f"/games/{rivals['id']}").text("#news") == "Host archived the game."

    assert other.press("Restore the game").text("#news") == ""


@on_both_databases
def test_invites_to_one_seat_at_the_same_instant_are_one_invite(app, guest):
    for _ in range(5):
        game = guest.start(ME, BOT)

        answers = at_once(*[lambda game=game: guest.post(f"/games/{game['id']}/invites", {"seat": 1})] * 6)

        assert len({answer.json()["seats"][1]["invite"] for answer in answers}) == 1
    assert len(rows(app, Invite.__table__)) == 5
