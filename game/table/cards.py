"""Cuts another side's card down to what could be seen of its figure."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from game.engine.display import Card, Fact, Miniature, Tone
from game.view.position import Position
from game.view.words import capital

_HEALTH_STEPS = 0.0, 0.5  # at or below which a miniature is drawn as worse hurt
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


def with_observed_health(position: Position, sides: Sequence[str]) -> Position:
    """Return the position with the health of other sides' figures rounded to what their miniatures show."""
    rounded = (
        mini if sides == (mini.side,) else dataclasses.replace(mini, health=_rounded_health(mini.health))
        for mini in position.miniatures
    )
    return replace(position, miniatures=tuple(rounded))


def _rounded_health(health: float) -> float:
    return next((step for step in _HEALTH_STEPS if health <= step), 1 if health >= 1 else 0.75)
