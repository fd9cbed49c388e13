"""How beats are picked and joined into paragraphs."""

from domain.kernel.telling.beats import Beat, Feat, Weight
from service.story.chronicle_prose import Happening, chosen, paragraphs


def happening(at, text, heading="", weight=Weight.NOTABLE, feat=None):
    return Happening(at, f"{at}-{at}", Beat(text, weight, (0,), feat=feat and Feat(0, feat)), heading)


def prose(happenings, remark=""):
    told = paragraphs(happenings, {"The"}, lambda at: remark)
    return [" ".join(passage.text for passage in paragraph) for paragraph in told]


def test_time_is_told_as_it_passes_and_only_a_name_keeps_its_capital():
    happenings = [
        happening(1, "Ana sets out.", "Round 1"),
        happening(2, "The wall moves.", "Round 3"),
        happening(3, "Ana waits.", "Round 3"),
        happening(4, "Ana falls.", "Round 9", Weight.DECISIVE),
    ]

    assert prose(happenings) == ["Ana sets out. Two rounds later, the wall moves. Ana waits. In round 9, Ana falls."]


def test_how_things_stand_is_said_between_paragraphs_and_not_twice():
    told = prose([happening(at, f"Ana takes step {at}.") for at in range(12)], "Ana leads")

    assert [paragraph.endswith("By then Ana leads.") for paragraph in told] == [True, False, False]


def test_like_feats_share_a_sentence():
    learnt = [happening(at, f"Ana learns {name}.", feat=f"learned {name}") for at, name in enumerate(("Flare", "Ward"))]

    assert prose(learnt) == ["Ana learns Flare, and Ward."]


def test_a_long_chapter_keeps_its_turns_and_feats_and_little_of_what_repeats():
    happenings = [happening(at, f"The boulder rolls to {at}.", "Turn 1") for at in range(200)]
    happenings[50] = happening(50, "Prof. Lee digs. Prof. Lee finds gold. Dust settles.", "Turn 1", feat="found gold")
    happenings[120] = happening(120, "Ana falls.", "Turn 1", Weight.DECISIVE)

    texts = [one.beat.text for one in chosen(happenings, 2)]

    assert [text for text in texts if "boulder" not in text] == ["Prof. Lee digs. Prof. Lee finds gold.", "Ana falls."]
    assert len(texts) == 4
