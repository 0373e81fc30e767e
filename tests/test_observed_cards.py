from dataclasses import replace

from game.board.base import Base
from game.engine.display import BodyPart, Card, Fact, Gauge, Look, Miniature
from game.table.cards import observed_card

CARD = Card(
    "Grub",
    "Blue",
    "Goblin, SIZ 8",
    (Fact("MOV", "6 m"),),
    "humanoid",
    (BodyPart("head", 4, 4, 2, "none", "19-20"), BodyPart("left arm", -1, 3, 0, "serious", "16-18")),
    (Fact("Falchion", "55%  1D6"), Fact("Dagger", "spare"), Fact("Fireburst", "spell 3")),
    (Fact("Evade", "40%"),),
    (Fact("Stunned", "2 more turns", "stun", "bad"), Fact("GM: evade", "+20")),
    (Gauge("Hit points", 5, 9),),
)
GRUB = Miniature("Grub", "Blue", Base(0, 0), Look("goblin", ("curved-sword", "buckler"), pose="prone"), health=0.4)


def test_an_observed_card_has_hands_wounds_and_conditions_but_no_numbers():
    card = observed_card(CARD, replace(GRUB, badges=("stunned",)))
    assert [fact.text for fact in card.gear] == ["Curved sword: right hand", "Buckler: left hand"]
    assert [fact.text for fact in card.conditions] == ["Prone", "Stunned", "Left arm: serious wound"]
    assert card.conditions[1].rule == "stun"
    assert (card.name, card.side, card.numbers, card.parts, card.skills, card.gauges) == ("Grub", "Blue", *[()] * 4)
    assert "SIZ" not in card.summary


def test_without_hit_locations_a_wound_is_told_from_the_miniature():
    card = observed_card(replace(CARD, parts=()), replace(GRUB, look=Look("goblin", ("bow", None), two_handed=True)))
    assert [fact.text for fact in (*card.gear, *card.conditions)] == ["Bow: both hands", "Badly wounded"]
