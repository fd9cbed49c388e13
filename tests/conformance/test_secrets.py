"""Everything that a seat is shown can be put into words, and gives no secret away."""

import re
from random import Random

import msgspec

from domain.kernel.ai.levels import bot_move
from tests.support.probe import NothingHidden

UNFINISHED_WORDS = re.compile(r"\bNone\b|[{}]|^\s*$")


def assert_keeps(secrets, shown) -> None:
    if secrets := list(secrets):
        text = msgspec.json.encode(shown).decode()
        assert [secret for secret in secrets if secret in text] == [], text


def assert_reads_well(*texts: str) -> None:
    assert [text for text in texts if UNFINISHED_WORDS.search(text)] == []


def viewers(played, moment: int):
    """Everybody; but where nothing is hidden they see the same, and take turns to look."""
    everybody = played.viewers
    return [everybody[moment % len(everybody)]] if isinstance(played.probe, NothingHidden) else everybody


def sights(played, state, seat):
    known, pack = played.ruleset.known_to(state, seat), played.pack
    return known, played.ruleset.view(known, pack, seat), played.ruleset.caption(known, pack)


def test_no_view_shows_a_secret_or_depends_on_one(played):
    rng = Random(played.seed)
    for at, state in enumerate(played.states):
        for seat in viewers(played, at):
            known, view, caption = shown = sights(played, state, seat)
            assert_reads_well(caption)
            assert_keeps(played.probe.secrets(state, played.pack, seat), (known, view, caption))
            if (disguised := played.probe.disguise(state, played.pack, seat, rng)) != state:
                assert sights(played, disguised, seat) == shown


def test_every_event_reads_as_a_sentence_and_shows_no_secret(played):
    for number, (before, event, after) in enumerate(played.facts()):
        for seat in viewers(played, number):
            if (seen := event.seen_by(seat)) is not None:
                known = played.ruleset.known_to(before, seat)
                texts = [seen.sentence(known, played.pack), *([seen.heading(known, played.pack)] if seen.opens else [])]
                assert_reads_well(*texts)
                assert_keeps(played.probe.secrets(after, played.pack, seat), (seen, texts))


def test_every_decision_has_a_prompt_and_labels_that_show_no_secret(played):
    for now in played.transitions:
        for decision in now.decisions:
            known = played.ruleset.known_to(now.position.state, decision.seat)
            prompt = decision.step.prompt(known, played.pack)
            labels = {move: decision.label(known, played.pack, move) for move in decision.options}
            assert_reads_well(prompt, *(label.text for label in labels.values()))
            assert_keeps(played.probe.secrets(now.position.state, played.pack, decision.seat), (prompt, labels))


def test_what_others_are_told_of_a_move_shows_no_secret(played):
    for move in played.moves:
        mover = move.decision.seat
        label = move.decision.label(played.ruleset.known_to(move.before.position.state, mover), played.pack, move.id)
        for seat in set(played.viewers) - {mover}:
            assert_keeps(played.probe.secrets(move.after.position.state, played.pack, seat), label.public or label.text)


def test_a_bot_makes_a_legal_move_that_depends_on_no_secret(played):
    for move in played.moves:
        state, decision = move.before.position.state, move.decision
        disguised = played.probe.disguise(state, played.pack, decision.seat, Random(played.seed))
        chosen = {bot_move("standard", played.ruleset, played.pack, s, decision, Random(1)) for s in {state, disguised}}
        assert len(chosen) == 1
        assert chosen <= set(decision.options)


def test_a_game_says_truly_whether_one_seat_knows_more_than_another(played):
    seats = range(played.setup.seats)
    differ = any(len({played.ruleset.known_to(state, seat) for seat in seats}) > 1 for state in played.states)

    assert differ == (played.ruleset.has_secrets and len(seats) > 1)
