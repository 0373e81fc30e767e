"""Reads what an earlier fight has left on a figure: wounds, dented armour and spent magic."""

from msgspec.structs import replace

from game.engine.reading import Table, as_whole, known
from game.rules.common.bodies import by_part
from game.rules.ranks.model.profile import Part
from game.rules.ranks.model.sheet import has_lost
from game.rules.ranks.model.state import Figure

FEWEST_AWAKE = 3  # hit points


def fewest_awake(part: Part, full: int) -> int:
    """A limb may be useless, but not at double damage."""
    return 1 if part.is_vital else 1 - full


def wear(figure: Figure, entry: Table) -> None:
    profile = figure.profile
    parts, full = profile.parts, profile.total_hit_points
    lost = by_part(entry, "wounds", parts, lambda value: as_whole(value, 0, 1000), 0)
    figure.hit_points = tuple(whole - gone for whole, gone in zip(profile.hit_points, lost, strict=True))
    for part, whole, gone in zip(parts, profile.hit_points, lost, strict=True):
        if gone > (most := whole - fewest_awake(part, whole)):
            entry.fault("wounds", f"the {part.name} can have lost {most} at most, or the figure cannot fight")
    figure.total = full - entry.whole("total_wounds", sum(lost), 0, 1000)
    if figure.total < FEWEST_AWAKE and "wounds" not in entry.faulty:
        cause = f"it can have lost {full - FEWEST_AWAKE} of its {full} hit points at most, or it is unconscious"
        entry.fault("total_wounds" if "total_wounds" in entry else "wounds", cause)
    limbs = [part.name for part in parts if not part.is_vital]
    figure.severed, figure.scarred = (
        tuple(sorted({profile.part_named(name) for name in entry.each(key, lambda one: known(one, limbs, "limb"))}))
        for key in ("severed", "scarred")
    )
    figure.hit_points = tuple(
        min(left, 0 if number in figure.severed else whole - (number in figure.scarred))
        for number, (left, whole) in enumerate(zip(figure.hit_points, profile.hit_points, strict=True))
    )
    if has_lost(figure, "leg") and len(profile.parts_of("leg")) <= 2 and not profile.is_vehicle:
        figure.conditions = figure.conditions | {"prone": 1}
    dents = by_part(entry, "armour_damage", parts, lambda value: as_whole(value, 0, 200), 0)
    figure.worn = tuple(
        replace(one, points=max(one.points - dent, 0), bullets=one.bullets and max(one.bullets - dent, 0))
        for one, dent in zip(figure.worn, dents, strict=True)
    )
    figure.magic_points = entry.whole("magic_points", profile.stats.POW, 0, profile.stats.POW)
    figure.tired = entry.whole("tired", 0, 0, 2 * profile.stamina)
