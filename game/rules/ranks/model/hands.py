"""What a figure holds once it has taken something in hand."""

from msgspec.structs import replace

from game.rules.ranks.model.gear import Item, Place, Weapon
from game.rules.ranks.model.sheet import is_useless
from game.rules.ranks.model.state import Figure, RankState


def good_hands(figure: Figure) -> list[Place]:
    hands: tuple[Place, Place] = ("right", "left")
    return [hand for hand, arm in zip(hands, figure.profile.arms, strict=False) if not is_useless(figure, arm)]


def free_hands(figure: Figure) -> list[Place]:
    used = {item.place for item in figure.held}
    return [hand for hand in good_hands(figure) if used.isdisjoint((hand, "both"))]


def can_hold(state: RankState, figure: Figure, item: Item) -> bool:
    return state.weapon(item).hands <= len(good_hands(figure))


def stowage(weapon: Weapon) -> Place:
    """Two-handed things go on the back, as does a shield that covers more than its arm."""
    return "slung" if weapon.covers or weapon.hands == 2 or "long" in weapon.traits else "spare"


def in_hand(state: RankState, figure: Figure, item: Item) -> tuple[Item, ...]:
    """Its gear, with whatever was in the way put by. A second melee weapon goes to a free left hand."""
    weapon, hands = state.weapon(item), good_hands(figure)
    others = [one for one in figure.gear if one.name != item.name]
    held = {one.place: state.weapon(one) for one in others if one.is_held}
    is_second = weapon.kind == "melee" and list(held) == ["right"] and held["right"].kind == "melee"
    place = "both" if weapon.hands == 2 else hands[-1] if weapon.kind == "shield" or is_second else hands[0]
    if weapon.either_grip and len(hands) == 2 and place == "right" and "left" not in held:
        place = "both"

    def moved(one: Item) -> Item:
        if not one.is_held or (place != "both" and one.place not in (place, "both")):
            return one
        if one.place == "both" and place == "left" and state.weapon(one).hands == 1:
            return replace(one, place="right")
        return replace(one, place=stowage(state.weapon(one)))

    rest, taken = [moved(one) for one in others], replace(item, place=place, is_ready=True)
    return (*rest, taken) if place == "left" else (taken, *rest)
