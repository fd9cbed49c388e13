"""The bids, and the Mummy's move."""

from tests.domain.games.mummys_tomb.table import PACK, TOMB, Scenario, explorer


def commanding(*explorers, mummy=None):
    """Seat 0 has won the bid."""
    return Scenario(*explorers, mummy=mummy).round().play("bid:1", *["bid:0"] * (len(explorers) - 1))


def test_bids_are_sealed_and_simultaneous_and_none_shows_until_all_are_in():
    tables = [Scenario(explorer("1a1"), explorer("1g7"), explorer("1a7")).round() for _ in range(2)]
    assert tables[0].asked == [(0, "Bid"), (1, "Bid"), (2, "Bid")]

    low, high = (table.play(bid, seat=1) for table, bid in zip(tables, ("bid:0", "bid:6"), strict=True))

    assert low.asked == high.asked == [(0, "Bid"), (2, "Bid")]
    for seat in (None, 0, 2):
        assert TOMB.known_to(low.state, seat) == TOMB.known_to(high.state, seat)
        assert [event.seen_by(seat) for event in low.events] == [event.seen_by(seat) for event in high.events]
    assert TOMB.view(TOMB.known_to(high.state, 1), PACK, 1).explorers[1].bid == 6


def test_a_bid_is_any_number_of_ones_leaves_and_an_empty_purse_is_asked_too():
    table = Scenario(explorer("1a1", leaves=2), explorer("1g7", leaves=0)).round()

    assert [set(one.options) for one in table.now.decisions] == [{"bid:0", "bid:1", "bid:2"}, {"bid:0"}]


def test_the_highest_bid_commands_and_every_bid_is_spent():
    table = Scenario(explorer("1a1"), explorer("1g7"), explorer("1a7")).round().play("bid:2", "bid:5", "bid:2")

    assert table.asked == [(1, "Command")]
    assert [one.leaves for one in table.state.explorers] == [4, 1, 4]


def test_a_tie_moves_nothing_and_is_paid_for_all_the_same():
    table = (
        Scenario(explorer("1a1"), explorer("1g7"), explorer("1a7"), mummy="1d4").round().play("bid:3", "bid:3", "bid:1")
    )

    assert (table.state.mummy, table.asked) == ("1d4", [(0, "Act")])
    assert [one.leaves for one in table.state.explorers] == [3, 3, 5]


def test_the_mummy_moves_once_a_round_before_the_first_player():
    table, order = Scenario(explorer("1a1"), explorer("1g7"), first=1).round(), []
    for moves in [["bid:0"], ["bid:0"], ["swap", "done"], ["swap", "done"]] * 2:
        order.append(table.asked[0])
        table.play(*moves)

    assert order == [(0, "Bid"), (1, "Bid"), (1, "Act"), (0, "Act")] * 2


def test_from_off_the_board_the_mummy_starts_on_any_pharaohs_head():
    table = commanding(explorer("1a1"), explorer("1d1"))

    assert table.moves == {"stay", "wound:1", *(f"mummy:{head}" for head in ("1a4", "1g4", "1d7", "2d2", "2d6", "3d4"))}


def test_the_mummy_goes_one_space_along_or_up_or_down_and_never_onto_its_master():
    table = commanding(explorer("2d3"), explorer("1a1"), mummy="2d4")

    assert table.moves == {"stay", "mummy:2c4", "mummy:2e4", "mummy:2d5", "mummy:1d4", "mummy:3d4"}
    assert table.play("mummy:3d4").state.mummy == "3d4"


def test_the_mummy_enters_the_chamber_from_a_key_space_alone():
    assert "wound:1" in commanding(explorer("1a1"), explorer("chamber"), mummy="3c3").moves
    assert "wound:1" not in commanding(explorer("1a1"), explorer("chamber"), mummy="3d4").moves


def test_after_it_takes_a_life_or_a_discovery_the_mummy_leaves_the_board():
    for move, lives, held in (("wound:1", 3, ("lantern", "map")), ("rob:1:map", 4, ("lantern",))):
        victim = explorer("1b1", "pickaxe", discoveries=("lantern", "map"))
        table = commanding(explorer("1g7"), victim, mummy="1c1")
        assert "rob:1:pickaxe" not in table.moves

        table.play(move)

        assert (table[1].lives, table[1].discoveries, table.state.mummy) == (lives, held, None)
        assert table[0].discoveries == ()


def test_the_last_player_alive_must_still_find_the_elixir():
    table = commanding(explorer("1g7"), explorer("1b1", "north", lives=1), mummy="1c1").play("wound:1", "swap", "done")

    assert (table[1].space, table[1].hand, TOMB.result(table.state)) == (None, (), None)
    assert (table.state.round, table.asked) == (3, [(0, "Act")])


def test_the_last_player_alive_commands_a_mummy_that_is_in_the_pyramid_without_a_bid():
    assert Scenario(explorer("1a1"), explorer(None, lives=0), mummy="chamber").round().asked == [(0, "Command")]
