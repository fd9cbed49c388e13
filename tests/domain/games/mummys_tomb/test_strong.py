from domain.games import RULESETS
from domain.kernel.ai.levels import ranked_moves
from domain.kernel.ruleset import Setup
from tests.support.playthrough import Playthrough


def test_a_search_never_weighs_giving_up_the_right_to_be_asked():
    played = Playthrough(RULESETS["mummys-tomb"], Setup("race", 2), "standard", 3)
    offered = [move for move in played.moves if "pass:always" in move.decision.options]

    assert offered
    for move in offered:
        known = played.ruleset.known_to(move.before.position.state, move.decision.seat)
        searched = ranked_moves(played.ruleset, played.pack, known, move.decision)
        assert set(searched) == set(move.decision.options) - {"pass:always"}
