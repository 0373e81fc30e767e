"""Which hit locations a shield covers against missiles, and the choices that its bearer has."""

from functools import lru_cache

from game.engine.procedure import Procedure
from game.engine.questions import Answer
from game.rules.ranks.model.current_numbers import stuck_shield_divisor
from game.rules.ranks.model.events.combat import ShieldMoved
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.profile import HitLocation
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.play.movement.melee import is_engaged
from game.rules.ranks.play.steps import note, remove_conditions

_ADJOINING = {
    ("chest", "head"), ("arm", "chest"), ("chest", "wing"), ("abdomen", "chest"), ("abdomen", "leg"), ("leg", "leg"),
    ("abdomen", "tail"),
}  # fmt: skip


def shield_cover(state: RankState, figure: Figure) -> tuple[Item, tuple[int, ...]] | None:
    """Return the shield that the figure holds against missiles and the locations that it covers, or None.

    The shield's own arm comes first. Until the bearer chooses the others, they are the chest and then the abdomen.
    """
    shield = next((item for item in figure.held if state.weapon(item).kind == "shield"), None)
    profile = figure.profile
    if not shield or figure.out or len(profile.arms) < 2 or is_engaged(state, figure):
        return None
    if not stuck_shield_divisor(state, figure, shield):
        return None
    arm, count = profile.arms[shield.place != "right"], state.weapon(shield).covers
    if len(figure.shielded) == count and arm not in figure.shielded:
        return shield, (arm, *figure.shielded)
    beside = (*profile.parts_of("chest"), *profile.parts_of("head" if "covering" in figure.conditions else "abdomen"))
    return shield, (arm, *beside[:count])


@lru_cache(maxsize=100)
def _adjoining_groups(parts: tuple[HitLocation, ...], count: int) -> list[tuple[int, ...]]:
    """Return every group of `count` hit locations that adjoin one another."""
    numbers = range(len(parts))
    groups = {frozenset([number]) for number in numbers} if count else set()
    for _ in range(count - 1):
        groups = {
            group | {number}
            for group in groups
            for number in numbers
            if number not in group
            and any(tuple(sorted((parts[number].kind, parts[one].kind))) in _ADJOINING for one in group)
        }
    return sorted((tuple(sorted(group, reverse=True)) for group in groups), reverse=True)


def _choice_name(figure: Figure, group: tuple[int, ...]) -> str:
    """Return what holding a shield over these locations is called, such as "over the head".

    Chest and head are called "high", and chest and abdomen "low".
    """
    kinds = sorted(figure.profile.parts[number].kind for number in group)
    if kinds == ["chest", "head"]:
        return "high"
    return "low" if kinds == ["abdomen", "chest"] else f"over the {part_names(figure, group)}"


def part_names(figure: Figure, parts: tuple[int, ...]) -> str:
    """Return the names of some of the figure's hit locations, such as "head and chest"."""
    return " and ".join(figure.profile.parts[number].name for number in parts)


def cover_answers(state: RankState, figure: Figure) -> list[Answer]:
    """Return an answer for each other way in which the figure could hold its shield against missiles."""
    cover = shield_cover(state, figure)
    if not cover:
        return []
    shield, (arm, *now) = cover
    groups = _adjoining_groups(figure.profile.parts, state.weapon(shield).covers)
    names = (_choice_name(figure, group) for group in groups if arm not in group and set(group) != set(now))
    return [Answer("cover", choice=name) for name in dict.fromkeys(names)]


def move_shield(state: RankState, figure: Figure, answer: Answer) -> Procedure[None]:
    """Hold the shield over the locations that one of `cover_answers` names.

    The figure may have been offered it for a shield that it has yet to draw, or a square that it has yet to reach.
    """
    counts = {state.weapon(item).covers for item in figure.gear}
    groups = (group for count in sorted(counts) for group in _adjoining_groups(figure.profile.parts, count))
    parts = next(group for group in groups if _choice_name(figure, group) == answer.choice)
    yield from remove_conditions(figure, "covering")
    yield note("shield-cover", figure, f"holds the shield over the {part_names(figure, parts)}.", "quiet")
    yield ShieldMoved(figure.name, parts)
