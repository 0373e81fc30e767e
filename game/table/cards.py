"""Cuts another side's card down to what could be seen of its figure."""

from game.engine.display import Card, Fact, Miniature, Tone
from game.view.words import capital

_WOUND_TONES: dict[str, Tone] = {"minor": "plain", "serious": "bad", "major": "grave"}


def observed_card(card: Card, miniature: Miniature) -> Card:
    """Return a card with only the figure's name and side, what is in its hands, and its visible wounds and conditions.

    Held items are named after their pictures, so that the card tells no more than the miniature shows.
    """
    look, known = miniature.look, {fact.label.lower(): fact for fact in card.conditions}
    hands = ("both hands", "") if look.two_handed else ("right hand", "left hand")
    held = [Fact(capital(art.replace("-", " ")), hand) for art, hand in zip(look.hands, hands, strict=True) if art]
    conditions = [
        known.get(name, Fact(name, tone="bad"))._replace(label=capital(name), value="")
        for name in (look.pose, *miniature.badges)
        if name != "standing"
    ]
    wounds = [
        Fact(capital(part.name), f"{part.wound} wound", tone=_WOUND_TONES[part.wound])
        for part in card.parts
        if part.wound != "none"
    ]
    if not card.parts and miniature.health < 1:
        wounds.append(Fact("Wounded" if miniature.health > 0.5 else "Badly wounded", tone="bad"))
    return Card(card.name, card.side, "Only what can be seen", (), "", (), tuple(held), (), (*conditions, *wounds))
