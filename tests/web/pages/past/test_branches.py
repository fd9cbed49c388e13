"""Making, naming, comparing and promoting branches."""

import pytest

ODD_NAME = "<b>50% & a/b?#@2"


@pytest.fixture
def branched(host, played) -> str:
    """The host is at the table of a branch from move 4, where they have rested instead of drawing."""
    host.open(f"{played}/history?at=4").follow("Play on from here").press("Start the branch", branch_name=ODD_NAME)
    host.press("Rest")
    return played


def test_a_branch_is_played_and_leaves_the_main_line_alone(host, branched):
    assert (host.at, host.text("#heading .branch-badge").startswith(f"Branch: {ODD_NAME[:10]}")) == (5, True)
    assert host.follow("Go back to it").at == 12


def test_branches_without_a_name_get_one_each(host, played):
    for _ in range(2):
        host.open(f"{played}/history?at=4&panel=branches").press("Start the branch", luck="fresh")

    assert host.follow("Branches").texts(".tree strong") == ["Main line", "From move 4", "From move 4 (2)"]
    assert host.text(".milestones").count("Host started it from move 4 (Round 2 of 20), with fresh luck.") == 2


def test_a_name_that_is_taken_is_refused_and_kept(host, branched):
    host.open(f"{branched}/history?panel=branches").press("Start the branch", 422, branch_name=ODD_NAME)

    assert "already" in host.text("#trouble")
    assert host.page.select_one("[name=branch-name]")["value"] == ODD_NAME


def test_a_branch_is_renamed_archived_and_restored(host, branched):
    assert host.follow("Branches").press("Rename", new_name="Safer").texts(".tree strong") == ["Main line", "Safer"]
    assert "questlog's own" in host.press("Rename", 422, new_name="main").text(".notice.bad")

    host.press("Archive", new_name="")
    assert host.open(f"{branched}/branches").texts(".tree strong") == ["Main line"]

    host.follow("Show undone and archived lines (1)").press("Restore")
    assert host.open(f"{branched}/branches").texts(".tree strong") == ["Main line", "Safer"]


def test_a_branch_becomes_the_main_line_and_the_old_one_hangs_from_it(host, branched):
    host.follow("Branches").press("Make it the main line")

    assert (host.url, host.at) == (branched, 5)
    assert host.follow("Branches").texts(".tree strong") == [f"Main line: {ODD_NAME}", "Former main line"]
    assert host.texts(".tree small:last-child") == ["moves 0–5", f"leaves Main line: {ODD_NAME}; moves 4–12"]
    assert "Host made it the main line." in host.texts(".milestones")[0]


def test_an_undone_line_is_named_by_who_and_where_and_shows_its_notes(host, played):
    host.open(f"{played}/history?at=10&panel=notes").press("Add the note", text="Too bold")
    host.open(f"{played}/history?at=4&panel=branches").press("Undo to here")
    assert host.follow("Branches").text("#hidden-notes") == "Undone and archived lines hold 1 note."

    host.follow("Show undone and archived lines")

    assert host.texts(".tree strong") == ["Main line", "Undone: moves 5–12"]
    assert host.texts(".tree .maker")[1].startswith("Host · ")
    assert "Host took these moves back, to move 4 (Round 2 of 20)." in host.texts(".milestones")[1]
    assert host.texts(".line-notes") == ["1 note, at move 10."]
    assert host.follow("move 10").text("#line") == "Undone: moves 5–12 (Host)"
    assert "Too bold" in host.text("#notes")
    for page in ("", "/history", "/branches", "/audit", "/statistics", "/seats"):
        line = host.open(f"{played}/audit").control("Read the undone line", "a")["href"].partition("?")[2]
        assert "undone-" not in host.open(f"{played}{page}?{line}").text()


def test_a_link_by_a_former_name_leads_to_the_line(host, played):
    host.open(f"{played}/history?at=4&panel=branches").press("Start the branch", branch_name="Scout").press("Rest")
    host.follow("Branches").press("Rename", new_name="Safer")
    assert (host.open(f"{played}?branch=Scout").url, host.at) == (f"{played}?branch=Safer", 5)

    host.follow("Branches").press("Make it the main line")

    for name in ("Scout", "Safer"):
        assert host.open(f"{played}/history?branch={name}&at=5").url == f"{played}/history?at=5"
    host.open(f"{played}?branch=Nobody", 404)


def test_a_former_name_that_another_branch_took_leads_to_that_one(host, played):
    host.open(f"{played}/history?at=4&panel=branches").press("Start the branch", branch_name="Scout")
    host.follow("Branches").press("Rename", new_name="Safer")
    host.open(f"{played}/history?at=8&panel=branches").press("Start the branch", branch_name="Scout")

    assert host.open(f"{played}?branch=Scout").at == 8


def test_a_former_name_tells_a_stranger_nothing(host, other, played):
    host.open(f"{played}/history?at=4&panel=branches").press("Start the branch", branch_name="Scout")
    host.follow("Branches").press("Rename", new_name="Safer")

    assert other.open(f"{played}?branch=Scout", 401).url == f"{played}?branch=Scout"


def test_a_branch_among_rivals_waits_for_consent_and_is_then_offered(host, other, seated):
    table = host.url
    host.open(f"{table}/history?panel=branches").press("Start the branch", branch_name="Scout")
    assert "You ask to start the branch “Scout”" in host.text(".request")

    other.open(table).press("Agree")

    assert "Branch: Scout" in host.open(table).follow("Go there").text("#heading")


def test_two_moments_stand_side_by_side_with_their_differences(host, branched):
    on_branch = host.text(".board")
    on_main = host.open(f"{branched}?at=5").text(".board")

    host.follow("Branches").follow("Compare with main").press("Compare", other_at="5")

    assert host.texts(".board") == [on_branch, on_main]
    assert host.follow("Swap").texts(".board") == [on_main, on_branch]
    assert "are the same" in host.press("Compare", at="4", other_at="4").text()


def test_a_move_past_the_head_compares_the_head(host, branched):
    host.follow("Compare with it").press("Compare", at="900", other_at="900")

    assert host.texts(".pair h2 a") == [f"{ODD_NAME}, move 5", "Main line, move 12"]


def test_the_latest_move_is_compared_with_the_one_before(host, played):
    host.follow("History").follow("Compare with another moment")

    assert host.texts(".pair h2 a") == ["Main line, move 12", "Main line, move 11"]
