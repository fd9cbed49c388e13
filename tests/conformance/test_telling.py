"""Every game tells a seat what it lost, leads with a fall or an ending, and says so in finished words."""

import gzip
import re
from itertools import pairwise
from pathlib import Path

import pytest

from domain.games import RULESETS
from domain.kernel.telling.beats import LONGEST_BEAT, Weight
from domain.kernel.telling.digest import headline
from domain.kernel.telling.kinds import BeatKind
from domain.kernel.telling.moves import sentences
from tests.support.api import body
from tests.support.playthrough import every_table
from tests.support.telling import listener_for, told, vitals_of

KEPT = sorted((Path(__file__).parent.parent / "formats" / "kept" / "0.2").glob("*.jsonl.gz"))
UNFINISHED_WORDS = re.compile(r"\bNone\b|[{}_]|  | [.,]|…$|\b[Yy]ou (is|has|was)\b|^[a-z]|[^.!?”]$")
TYPED_NAME = re.compile(r"hero\d_\w+", re.IGNORECASE)
"""The kept logbook was filled in with its fields' names."""

on_every_table = pytest.mark.parametrize(
    "played", [one for one in every_table() if one.ruleset.id in RULESETS], ids=str
)


def losses(played, seat):
    """The moves in which the seat lost something, each with the weight that the loss has."""
    vitals, state = vitals_of(played), played.states[0]
    for at, move in enumerate(played.moves, 1):
        course = [vitals(state, played.pack, seat)]
        for event in move.after.events:
            course.append(vitals(state := event.evolve(state), played.pack, seat))
        if any(now.lives < was.lives or now.in_play < was.in_play for was, now in pairwise(course)):
            yield at, Weight.DECISIVE
        elif any(now.health < was.health for was, now in pairwise(course)):
            yield at, Weight.NOTABLE


def since_last_move(played, seat, beats, at):
    """The seat's digest as it stands when the seat next decides, or at the end."""
    own = [number for number, move in enumerate(played.moves, 1) if move.decision.seat == seat]
    first = max((number for number in own if number <= at), default=0)
    last = min((number - 1 for number in own if number > at), default=len(played.moves))
    return [one for one in beats if first <= one.at <= last]


@on_every_table
def test_a_loss_of_health_a_life_or_a_place_has_a_beat_of_its_weight_and_a_fall_leads(played):
    for seat in {0, played.setup.seats - 1}:
        beats = list(told(played, seat))
        for at, weight in losses(played, seat):
            own = [one.beat for one in beats if one.at == at and seat in one.beat.touches]

            assert any(beat.weight >= weight for beat in own), (seat, at, own)
            if weight is Weight.DECISIVE:
                lead = headline(since_last_move(played, seat, beats, at), [seat]).beat
                assert (lead.weight, seat in lead.touches) == (Weight.DECISIVE, True)


@on_every_table
def test_beats_are_of_the_games_kinds_and_say_who_fell_and_who_won(played):
    beats, last, seats = list(told(played, None)), played.states[-1], range(played.setup.seats)
    tags = [(at, tag) for at, beat in beats for tag in beat.kinds]
    falls = {(at, seat) for at, tag in tags if tag.kind is BeatKind.FALL for seat in tag.seats}
    set_back = {(at, seat) for at, tag in tags if tag.kind in (BeatKind.CURSE, BeatKind.TRAP) for seat in seats}
    lost = {(at, seat) for seat in seats for at, weight in losses(played, seat) if weight is Weight.DECISIVE}
    ending = {tag.kind: set(tag.seats) for tag in beats[-1].beat.kinds}

    assert {tag.kind for _, tag in tags} <= set(listener_for(played, None).kinds(last))
    assert falls <= lost <= falls | set_back
    assert [at for at, tag in tags if tag.kind is BeatKind.END] == [len(played.moves)]
    assert ending.get(BeatKind.WIN, set()) == set(played.ruleset.result(last).winners)
    assert all(len(tag.who) == len(tag.seats) for _, tag in tags)


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_somebody_loses_something_in_the_games_that_are_checked(ruleset):
    tables = (played for played in every_table() if played.ruleset is ruleset)

    assert any(any(losses(played, seat)) for played in tables for seat in {0, played.setup.seats - 1})


@on_every_table
def test_the_ending_is_the_headline_for_everybody(played):
    last = len(played.moves)
    for seat in (None, 0):
        beats = list(told(played, seat))
        lead = headline(beats, () if seat is None else [seat])

        assert lead is beats[-1]
        assert (lead.at, lead.beat.weight) == (last, Weight.DECISIVE)
        assert set(lead.beat.touches) == set(range(played.setup.seats))


@on_every_table
def test_beats_aims_and_endings_are_whole_sentences_that_hold_no_secret(played):
    teller, pack, seat = played.ruleset.teller, played.pack, played.seed % played.setup.seats
    listener = listener_for(played, seat)
    voice, texts = listener.voice(pack), []
    for at, beat in told(played, seat):
        texts.append(beat.text)
        assert [word for word in played.probe.secrets(played.states[at], pack, seat) if word in repr(beat)] == []
    for state in played.states[:-1:5]:
        texts.append(sentences(teller.standing(listener.known(state), pack, voice)))
        assert 0 < len(teller.aim(listener.known(state), pack, voice).text) <= LONGEST_BEAT
    last = played.states[-1]
    texts.append(
        sentences(teller.ending(listener.known(last), pack, voice, played.ruleset.result(last).winners).reason)
    )

    assert [text for text in texts if UNFINISHED_WORDS.search(text)] == []


@pytest.mark.parametrize("played", [one for one in every_table() if one.ruleset.has_secrets], ids=str)
def test_somebody_who_has_lent_their_seat_is_told_none_of_its_secrets(played):
    for at, beat in told(played, 0, lent=True):
        before, after = (set(played.probe.secrets(played.states[n], played.pack, None)) for n in (max(0, at - 1), at))
        assert [word for word in before & after if word in repr(beat)] == []


@on_every_table
def test_a_move_with_an_event_that_is_listed_as_told_has_a_beat(played):
    told_kinds, with_beats = played.ruleset.teller.told, {at for at, _ in told(played, 0)}
    own = ((at, move) for at, move in enumerate(played.moves, 1) if move.decision.seat == 0)

    silent = {
        type(event).__name__
        for at, move in own
        if at not in with_beats
        for event in move.after.events
        if type(event) in told_kinds
    }

    assert silent == set()


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_kind_of_event_is_told_or_listed_as_bookkeeping(ruleset):
    teller = ruleset.teller

    assert teller.told & teller.bookkeeping == set()
    assert teller.told | teller.bookkeeping == set(ruleset.event_types)


@pytest.mark.parametrize("file", KEPT, ids=lambda file: file.name.split(".")[0])
def test_the_games_of_release_0_2_are_told(guest, file, caplog):
    game = body(guest.post("/imports", content=gzip.decompress(file.read_bytes())), 201)

    digest = body(guest.get(f"/games/{game['id']}/digest", since=-1, seat=0))

    texts = [beat["text"] for beat in digest["beats"]]
    assert "teller" not in caplog.text
    assert digest["headline"] in texts
    assert {beat["weight"] for beat in digest["beats"]} > {"routine"}
    assert [text for text in texts if UNFINISHED_WORDS.search(TYPED_NAME.sub("Name", text))] == []
