"""Reads what an earlier fight has left on a figure: wounds, fatigue, spent magic and battered weapons."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from game.engine.reading import Table, known
from game.rules.grid.model.sheet import FATIGUE, is_lamed, wound
from game.rules.grid.model.state import Figure, Impairment
from game.rules.grid.model.weapons import Item


def wear(figure: Figure, entry: Table, lost: Sequence[int]) -> None:
    """`lost` is the hit points gone from each part."""
    profile = figure.profile
    figure.hit_points = tuple(full - gone for full, gone in zip(profile.hit_points, lost, strict=True))
    for part, left, full in zip(profile.parts, figure.hit_points, profile.hit_points, strict=True):
        if wound(left, full) == "major":
            entry.fault("wounds", f"the {part.name} has a major wound; it can have lost {2 * full - 1} at most")
    limbs = [part.name for part in profile.parts if not part.is_vital]
    useless = entry.each("useless", lambda value: known(value, limbs, "limb"))
    figure.impaired = tuple(Impairment(profile.part_named(name), "wound") for name in dict.fromkeys(useless))
    if is_lamed(figure):
        figure.conditions = figure.conditions | {"prone": 1}
    levels = [level.name for level in FATIGUE]
    figure.fatigue = levels.index(entry.one_of("fatigue", levels, levels[0]))
    figure.magic_points = entry.whole("magic_points", profile.magic_points, 0, profile.magic_points)
    if "weapon_damage" in entry:
        table = entry.table("weapon_damage")
        damage = {one.name: table.whole(one.name, 0, 0, one.hit_points - 1) for one in (*figure.items, *figure.spare)}
        table.finish("weapon")
        right, left_hand = (item and _battered(item, damage) for item in figure.hands)
        figure.hands, figure.spare = (right, left_hand), tuple(_battered(item, damage) for item in figure.spare)


def _battered(item: Item, damage: Mapping[str, int]) -> Item:
    return replace(item, hit_points=item.hit_points - damage[item.name])
