"""Undo, redo and requests at the table."""


def test_undo_takes_back_my_last_move_and_redo_brings_it_back(host, played):
    board = host.text(".board")

    assert host.press("Undo").at == 11
    assert host.text("#news") == "You took the game back to move 11."
    assert not host.page.select("#move-12")
    assert (host.press("Redo").at, host.text(".board")) == (12, board)
    assert host.control("Redo").has_attr("disabled")


def test_undo_goes_to_the_start_of_the_round_or_chapter(host, played, play_bots):
    play_bots(host.press("Rest").game)

    assert host.open(played).press("To the start of the round").at == 12
    assert host.press("To the start of Season 2").at == 8


def test_undo_goes_to_any_move_that_is_being_looked_at(host, played):
    assert host.open(f"{played}?at=5").press("Undo to here").at == 5
    assert host.open(f"{played}/history?at=1&panel=branches").press("Undo to here").at == 1


def test_an_undo_that_is_sent_twice_takes_back_one_move(host, played):
    page = host.page
    host.press("Undo").page = page

    assert host.press("Undo", 409).at == 11
    assert "out of date" in host.text("#refusal")


def test_a_tab_that_has_fallen_behind_takes_back_nothing_and_says_so(host, play_bots):
    old = host.start("me", "bot:standard", variant="long", seed="1").press("Rest").page
    for words in ("Bid", "Rest", "Bid"):
        play_bots(host.game)
        host.open(host.url).press(words)
    head, host.page = host.at, old

    assert host.press("Take back your last move", 409).at == head
    assert "out of date" in host.text("#refusal")
    assert host.press("Take back your last move").at == head - 1


def test_a_reply_by_a_bot_does_not_make_a_page_old(host, play_bots):
    play_bots(host.start("me", "bot:standard", seed="1").press("Rest").game)

    assert host.press("Take back your last move").at == 0


def test_taking_back_a_draw_waits_for_the_other_player(host, other, seated):
    host.press("Draw").press("Undo")
    assert host.at == 1
    assert "You ask to take back the last move" in host.text(".request")
    assert "Waiting for Friend" in host.text(".request")
    assert host.texts(".request button") == ["Withdraw", "Nudge"]

    assert "Host asks to take back the last move" in other.open(host.url).text(".request")
    assert other.press("Agree").at == 0
    assert not host.open(host.url).page.select(".request")


def test_the_asker_learns_of_a_refusal(host, other, seated):
    host.press("Draw").press("Undo")
    other.open(f"{host.url}/history").press("Refuse")

    assert (host.open(host.url).at, host.text("#news")) == (1, "Friend refused the request.")


def test_a_request_can_be_withdrawn_and_a_late_answer_is_told_so(host, other, seated):
    host.press("Draw").press("Undo")
    other.open(host.url)

    assert host.press("Withdraw").text("#news") == "You withdrew the request."
    assert "withdrawn" in other.press("Agree", 409).text("#refusal")
    assert other.at == 1


def test_the_asker_learns_that_a_request_lapsed_until_they_move(host, other, seated):
    host.press("Draw").press("Undo")
    other.open(host.url).press("Rest")

    assert "lapsed" in host.open(host.url).text("#news")
    assert host.press("Bid").text("#news") == ""


def test_an_undone_line_is_read_and_branched_from_but_not_played(host, played):
    host.open(f"{played}?at=4").press("Undo to here").follow("Audit").follow("Read the undone line").follow("Table")
    assert (host.at, host.text("#standing .question")) == (12, "This line was undone")
    assert not host.page.select("#prompt .moves, #undoing")

    host.follow("Open it in the history").press("Start the branch")
    assert host.press("Rest").at == 13
