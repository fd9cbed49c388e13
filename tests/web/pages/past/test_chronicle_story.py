"""The chronicle as a story: its paragraphs, course, deciding moment, honours and side lines."""

from tests.support.api import ME, RANDOM_BOT, body
from tests.support.pages import Reader
from tests.web.pages.play.test_logbook import begin, log_first_quest


def chapters(guest, game, **query):
    return body(guest.get(f"/games/{game['id']}/chronicle", **query))["chapters"]


def passages(chapter):
    return [passage for paragraph in chapter["paragraphs"] for passage in paragraph]


def test_each_quest_runs_from_its_aim_to_its_verdict_with_its_course_and_who_did_most(app, guest, play_bots):
    game = guest.start(RANDOM_BOT, RANDOM_BOT, ruleset="warhammer-quest", seed=4, visibility="link")
    play_bots(game)
    path, history = f"/games/{game['id']}", guest.history(game)
    ends = [move for move in history if any(event["type"] == "QuestEnded" for event in move["events"])]
    body(guest.post(f"{path}/notes", {"at": ends[0]["n"], "text": "So close"}), 201)

    quests = [one for one in chapters(guest, game) if one["title"].startswith("Quest")]
    counted = {one["title"]: one["seats"] for one in body(guest.get(f"{path}/statistics"))["chapters"]}

    assert [quest["deciding"]["moment"] for quest in quests] == [move["moment"] for move in ends]
    assert [note["text"] for note in quests[0]["notes"]] == ["So close"]
    for quest in quests:
        told, readings = passages(quest), quest["course"]["readings"]
        falls = {
            (move["n"], event["data"]["seat"])
            for move in history[quest["first"] + 1 : quest["last"] + 1]
            for event in move["events"]
            if event["type"] == "HeroDefeated"
        }
        dealt = [seat["wounds_dealt"] for seat in counted[quest["title"]]]
        assert f"{quest['title'].partition(': ')[2]} begins" in told[0]["text"]
        assert f"is {'won' if quest['summary']['won'] else 'lost'}" in quest["deciding"]["text"]
        assert {at for at, _ in falls} <= {passage["at"] for passage in told}
        assert {(one["at"], seat) for one in readings for seat, left in enumerate(one["seats"]) if not left} >= falls
        honoured = [(one["seats"], one["amount"]) for one in quest["honours"] if one["measure"] == "wounds_dealt"]
        assert honoured == ([] if dealt[0] == dealt[1] else [([dealt.index(max(dealt))], max(dealt))])
    page = Reader(app).open(f"{path}/chronicle")
    assert len(page.page.select(".chapter-course polyline")) == 2 * len(quests) == 10
    assert page.follow("See it on the board").url == f"{path}/moments/{ends[0]['moment']}"


def test_a_game_under_way_has_no_deciding_moment(guest, toy):
    assert chapters(guest, guest.play(guest.start(ME, ME), 3))[-1]["deciding"] is None


def test_a_logbook_tells_what_was_written_and_what_was_counted_at_the_table(host):
    log_first_quest(begin(host, "me", "me")).press("Brann: +3 wounds").follow("Chronicle")

    assert host.texts(".deciding p") == ["Quest 1: The Stair is won."]
    assert "Axe" in host.text("#chapter-2 .prose")
    assert "Brann visits the blacksmith, and keeps nothing, twice." in host.text("#chapter-3 .prose")
    assert "Brann takes 3 wounds" in host.text(".chapter:last-child .prose")
    assert "Brann from 0 to 3" in host.page.select_one(".chapter:last-child .chapter-course > svg")["aria-label"]


def test_the_lines_that_left_are_listed_with_a_link_to_where_each_ended(host, played):
    host.open(f"{played}/history?at=8&panel=branches").press("Start the branch", branch_name="side")
    host.open(f"{played}?at=4").press("Undo to here")

    lines = host.open(f"{played}/chronicle").page.select(".side-lines li")

    assert len(lines) == 2
    (side,) = (line for line in lines if "ran for 4 moves" in line.text)
    assert "Host started it from move 8" in side.text
    assert host.open(side.a["href"]).page.find(id="browser")["data-at"] == "8"
    assert "side" in side.a.text
