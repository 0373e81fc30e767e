"""Materials, the layers that a figure wears them in, and what they weigh."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, get_args

from game.rules.d100.location_keys import read_by_location
from game.rules.ranks.model.gear import Armour
from game.rules.ranks.model.profile import HitLocation, PartKind
from game.schema.keys import Key, number, several
from game.schema.reading import Table, is_name, known, plain, quoted

_SMALLEST, _LARGEST = 6, 25  # the SIZ that the table runs from and to
_POINTS = number("ap", "Armour points", 0, 0, 100)
_COVERS = several("covers", "kind of location", get_args(PartKind))


class Material(NamedTuple):
    name: str | int  # bare points have none
    points: int
    enc: tuple[float, ...]  # of all that it can cover, at SIZ 6-10, 11-15, 16-20 and 21-25
    is_hard: bool = False
    bullets: int | None = None
    covers: tuple[str, ...] = ()  # kinds of location; none for a whole suit

    def fits(self, part: HitLocation) -> bool:
        """Say whether this material can be worn on the hit location."""
        return not self.covers or part.kind in self.covers

    def weight(self, siz: int, part: HitLocation, parts: Sequence[HitLocation]) -> float:
        """Return the ENC of this material on one location. Outside SIZ 6 to 25, it is in proportion to SIZ."""
        tabled = min(max(siz, _SMALLEST), _LARGEST)
        whole = self.enc[(tabled - _SMALLEST) // 5] * siz / tabled
        return whole * _share_of_suit(part) / sum(_share_of_suit(one) for one in parts if self.fits(one))


Layers = tuple[Material, ...]  # innermost first


def _share_of_suit(part: HitLocation) -> int:
    """Return how many shares of a suit's weight fall on this location."""
    return 2 if part.kind in ("chest", "leg") else 1


def read_material(name: str, entry: Table) -> Material:
    material = Material(
        name,
        _POINTS.read(entry, is_needed=True),
        entry.read("enc", _as_weights, (0,) * 4, needed=True),
        entry.flag("hard"),
        _POINTS.read(entry, name="bullets", default=None),
        _COVERS.read(entry),
    )
    entry.finish()
    return material


def as_enc(value: Any) -> float:
    """Check a weight in ENC, which may be a fraction."""
    if isinstance(value, str) and re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,9}", value.strip()):
        value = float(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1000:
        raise ValueError(f"{quoted(value)} should be a number from 0 to 1000")
    return value


def _as_weights(value: Any) -> tuple[float, ...]:
    """Check one weight or four, and return one for each band of SIZ."""
    if not isinstance(value, list):
        return (as_enc(value),) * 4
    if len(value) != 4:
        raise ValueError(f"{quoted(value)} should be one number, or four: for SIZ 6-10, 11-15, 16-20 and 21-25")
    return tuple(map(as_enc, value))


def nearest_suit(materials: Mapping[str, Material], points: int) -> Material:
    """Return the weakest full suit of armour that has at least so many points, or else the strongest."""
    suits = [one for one in materials.values() if not one.covers] or materials.values()
    return min(suits, key=lambda one: (max(points - one.points, 0), one.points, one.enc))


def _as_material(materials: Mapping[str, Material], value: Any) -> Material:
    """Return the material that a value names. A number is its points, and it weighs as the nearest suit does."""
    if is_name(value):
        return materials[known(value, materials, "armour")]
    points = _POINTS.parse(value)
    return nearest_suit(materials, points)._replace(name=points, points=points, bullets=None, covers=())


def read_layers(entry: Table, parts: Sequence[HitLocation], materials: Mapping[str, Material]) -> tuple[Layers, ...]:
    """Read `armour` and `underneath`, and return the layers on each location. A helmet goes only where it fits."""

    def as_layers(value: Any) -> Layers:
        found = (_as_material(materials, one) for one in (value if isinstance(value, list) else [value]))
        return tuple(one for one in found if one.name)

    keys = (Key(name, "", "choice", (), convert=as_layers) for name in ("underneath", "armour"))
    inner, outer = (read_by_location(entry, key, parts) for key in keys)
    given = [sorted(under + over, key=lambda one: one.points) for under, over in zip(inner, outer, strict=True)]
    worn = tuple(tuple(one for one in layers if one.fits(part)) for part, layers in zip(parts, given, strict=True))
    for one in dict.fromkeys(one for layers in given for one in layers):
        if not any(one in layers for layers in worn):
            entry.fault("armour", f"{quoted(one.name)} goes only on the {' and '.join(one.covers)}")
    for fault in dict.fromkeys(filter(None, map(_layering_fault, worn))):
        entry.fault("armour", fault)
    return worn


def _layering_fault(layers: Layers) -> str:
    """Return why these layers cannot be worn together, or "" if they can."""
    if len(layers) > 2:
        return "a location can have two layers at most"
    if len(layers) == 2:
        inner, outer = (quoted(one.name) for one in layers)
        if layers[0].points == layers[1].points:
            return f"{inner} and {outer} have the same points, but the outer layer needs more than the inner"
        if layers[0].is_hard:
            return f"{inner} is hard, so it cannot be worn under {outer}"
    return ""


def combine_layers(layers: Layers) -> Armour:
    """Return the armour that these layers give together."""
    points = sum(one.points for one in layers)
    bullets = sum(one.points if one.bullets is None else one.bullets for one in layers)
    return Armour(points, any(one.is_hard for one in layers), None if bullets == points else bullets, len(layers) > 1)


def total_weight(worn: Sequence[Layers], siz: int, parts: Sequence[HitLocation]) -> float:
    """Return the ENC of all that is worn. An inner layer counts twice."""
    return sum(
        one.weight(siz, part, parts) * (1 if depth == 0 else 2)
        for part, layers in zip(parts, worn, strict=True)
        for depth, one in enumerate(reversed(layers))
    )


def material_names(value: Any) -> set[str]:
    """Return the plain names of the materials in a value of `armour` or `underneath`."""
    if isinstance(value, Mapping | list):
        return {
            name for one in (value.values() if isinstance(value, Mapping) else value) for name in material_names(one)
        }
    return {plain(value)} if isinstance(value, str) else set()
