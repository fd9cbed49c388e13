"""Who knows what."""

import msgspec

from tests.domain.games.adventurers.table import GAME, GLYPHS, PACK, Scenario, adventurer


def test_a_treasure_from_a_deck_is_secret_but_the_count_is_public():
    table = Scenario(adventurer("h6")).next("treasure-zone-4", "golden-idol").play("search")
    own, rivals, watchers = (table.view(seat).adventurers[0] for seat in (0, 1, None))

    assert [(one.name, one.value) for one in own.treasures] == [("Golden Idol", 5)]
    assert (rivals.treasure_count, rivals.treasures, watchers.treasures) == (1, None, None)
    assert table.told(1, "TreasureFound").endswith("searches zone 4 and finds a treasure.")


def test_an_alcove_treasure_is_public_and_so_is_dropping_it():
    table = Scenario(adventurer("f2", 3)).next("alcove-dice", "1 4 6 6 6").play("unlock").end_turn()
    assert [(one.name, one.value) for one in table.view(1).adventurers[0].alcove_treasures] == [("Cup of the Dawn", 4)]

    table.play("drop:cup-of-the-dawn")
    assert table.told(1, "TreasureDiscarded").endswith("drops Cup of the Dawn (worth 4).")


def test_a_glyph_that_one_player_deciphers_is_theirs_alone_until_another_looks():
    table = Scenario(adventurer("h4"), adventurer("g4")).next("clues", "owl").play("decipher")
    assert [table.view(seat).clues[1].glyph for seat in (0, 1, None)] == ["Owl", None, None]
    assert table.first.actions == 4

    table.play("stop", "decipher")
    assert [table.view(seat).clues[1].glyph for seat in (0, 1, None)] == ["Owl", "Owl", None]


def test_a_sprung_trap_is_known_to_all():
    table = Scenario(adventurer("f5")).next("lava-tiles", "zone-4").play("move:e5")

    assert table.view(None).clues[3].glyph == PACK.name_of(GLYPHS["e5"])


def test_with_one_look_a_glyph_shows_in_one_decision_and_nowhere_else():
    table = Scenario(adventurer("h4"), one_look=True, tiles=()).next("clues", "owl").play("decipher")
    view, event = table.view(0), table.events[-1]

    assert "Owl" in table.now.decisions[0].step.prompt(GAME.known_to(table.state, 0), PACK)
    assert "Owl" not in table.label("put-back").text + table.told(0, "GlyphDeciphered")
    assert (view.clues[1].glyph, event.seen_by(0).outcomes) == (None, None)
    assert "decipher" in table.play("put-back").moves


def test_with_one_look_neither_the_board_nor_a_move_betrays_a_deciphered_trap():
    def sight(clue, one_look):
        table = Scenario(adventurer("f5", deciphered=(0,)), one_look=one_look, clues=(GLYPHS[clue], None, None, None))
        return msgspec.json.encode(table.view(0)), table.label("move:e5").detail

    assert sight("e5", one_look=True) == sight("b6", one_look=True)
    assert sight("e5", one_look=False)[1] == "A trap: certain death"


def test_a_whole_state_shows_every_hand_and_clue():
    table = Scenario(adventurer("h4"), adventurer("a5", 2)).next("clues", "owl").play("decipher")

    view = GAME.view(table.state, PACK, None)

    assert (view.clues[1].glyph, len(view.adventurers[1].treasures)) == ("Owl", 2)
