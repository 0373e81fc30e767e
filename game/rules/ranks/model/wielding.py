"""A figure's hands, and where its gear goes when it takes something in hand."""

from msgspec.structs import replace

from game.rules.ranks.model.current_numbers import is_useless
from game.rules.ranks.model.gear import Item, Place, Weapon
from game.rules.ranks.model.state import Figure, RankState


def usable_hands(figure: Figure) -> list[Place]:
    """Return the hands whose arms are not disabled."""
    hands: tuple[Place, Place] = ("right", "left")
    return [hand for hand, arm in zip(hands, figure.profile.arms, strict=False) if not is_useless(figure, arm)]


def free_hands(figure: Figure) -> list[Place]:
    """Return the usable hands that hold nothing."""
    used = {item.place for item in figure.held}
    return [hand for hand in usable_hands(figure) if used.isdisjoint((hand, "both"))]


def can_hold(state: RankState, figure: Figure, item: Item) -> bool:
    """Say whether the figure has enough usable hands for the item."""
    return state.weapon(item).hands <= len(usable_hands(figure))


def place_when_stowed(weapon: Weapon) -> Place:
    """Return where a weapon goes when put away: slung if it is long, two-handed or a large shield, or else spare."""
    return "slung" if weapon.covers or weapon.hands == 2 or "long" in weapon.traits else "spare"


def gear_after_drawing(state: RankState, figure: Figure, item: Item) -> tuple[Item, ...]:
    """Return the figure's gear after it takes this item in hand, and puts away whatever was in the way.

    A second melee weapon goes to a free left hand.
    """
    weapon, hands = state.weapon(item), usable_hands(figure)
    others = [one for one in figure.gear if one.name != item.name]
    held = {one.place: state.weapon(one) for one in others if one.is_held}
    is_second = weapon.kind == "melee" and list(held) == ["right"] and held["right"].kind == "melee"
    place = "both" if weapon.hands == 2 else hands[-1] if weapon.kind == "shield" or is_second else hands[0]
    if weapon.either_grip and len(hands) == 2 and place == "right" and "left" not in held:
        place = "both"

    def moved(one: Item) -> Item:
        """Return another item as it is carried once it has made room for the new one."""
        if not one.is_held or (place != "both" and one.place not in (place, "both")):
            return one
        if one.place == "both" and place == "left" and state.weapon(one).hands == 1:
            return replace(one, place="right")
        return replace(one, place=place_when_stowed(state.weapon(one)))

    rest, taken = [moved(one) for one in others], replace(item, place=place, is_ready=True)
    return (*rest, taken) if place == "left" else (taken, *rest)
