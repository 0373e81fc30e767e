"""Materials, the layers that a figure wears them in, and what they weigh."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, get_args

from game.rules.common.bodies import by_part
from game.rules.ranks.model.gear import Armour
from game.rules.ranks.model.profile import Part, PartKind
from game.rules.ranks.setup.reading.rows import as_enc
from game.schema.reading import Table, as_whole, known, plain, quoted

_SMALLEST, _LARGEST = 6, 25  # the SIZ that the table runs from and to


class Material(NamedTuple):
    name: str | int  # bare points have none
    points: int
    enc: tuple[float, ...]  # of all that it can cover, at SIZ 6-10, 11-15, 16-20 and 21-25
    is_hard: bool = False
    bullets: int | None = None
    covers: tuple[str, ...] = ()  # kinds of location; none for a whole suit

    def fits(self, part: Part) -> bool:
        return not self.covers or part.kind in self.covers

    def weight(self, siz: int, part: Part, parts: Sequence[Part]) -> float:
        """Off either end of the table it goes in proportion to SIZ."""
        tabled = min(max(siz, _SMALLEST), _LARGEST)
        whole = self.enc[(tabled - _SMALLEST) // 5] * siz / tabled
        return whole * _share(part) / sum(_share(one) for one in parts if self.fits(one))


Layers = tuple[Material, ...]  # innermost first


def _share(part: Part) -> int:
    return 2 if part.kind in ("chest", "leg") else 1


def read_material(name: str, entry: Table) -> Material:
    material = Material(
        name,
        entry.read("ap", _as_points, 0, needed=True),
        entry.read("enc", _as_weights, (0,) * 4, needed=True),
        entry.flag("hard"),
        entry.read("bullets", _as_points, None),
        tuple(entry.each("covers", lambda value: known(value, get_args(PartKind), "kind of location"))),
    )
    entry.finish()
    return material


def _as_points(value: Any) -> int:
    return as_whole(value, 0, 100)


def _as_weights(value: Any) -> tuple[float, ...]:
    if not isinstance(value, list):
        return (as_enc(value),) * 4
    if len(value) != 4:
        raise ValueError(f"{quoted(value)} should be one number, or four: for SIZ 6-10, 11-15, 16-20 and 21-25")
    return tuple(map(as_enc, value))


def nearest_suit(materials: Mapping[str, Material], points: int) -> Material:
    """The lightest whole suit with at least so many points, or else the strongest."""
    suits = [one for one in materials.values() if not one.covers] or materials.values()
    return min(suits, key=lambda one: (max(points - one.points, 0), one.points, one.enc))


def as_material(materials: Mapping[str, Material], value: Any) -> Material:
    if isinstance(value, str) and not value.strip().isdigit():
        return materials[known(value, materials, "armour")]
    points = _as_points(value)
    return nearest_suit(materials, points)._replace(name=points, points=points, bullets=None, covers=())


def read_layers(entry: Table, parts: Sequence[Part], materials: Mapping[str, Material]) -> tuple[Layers, ...]:
    """By part. A piece such as a helmet goes only where it fits."""

    def as_layers(value: Any) -> Layers:
        found = (as_material(materials, one) for one in (value if isinstance(value, list) else [value]))
        return tuple(one for one in found if one.name)

    none: Layers = ()
    inner, outer = (by_part(entry, key, parts, as_layers, none) for key in ("underneath", "armour"))
    given = [sorted(under + over, key=lambda one: one.points) for under, over in zip(inner, outer, strict=True)]
    worn = tuple(tuple(one for one in layers if one.fits(part)) for part, layers in zip(parts, given, strict=True))
    for one in dict.fromkeys(one for layers in given for one in layers):
        if not any(one in layers for layers in worn):
            entry.fault("armour", f"{quoted(one.name)} goes only on the {' and '.join(one.covers)}")
    for fault in dict.fromkeys(filter(None, map(_misfit, worn))):
        entry.fault("armour", fault)
    return worn


def _misfit(layers: Layers) -> str:
    if len(layers) > 2:
        return "a location can have two layers at most"
    if len(layers) == 2:
        inner, outer = (quoted(one.name) for one in layers)
        if layers[0].points == layers[1].points:
            return f"{inner} and {outer} have the same points, but the outer layer needs more than the inner"
        if layers[0].is_hard:
            return f"{inner} is hard, so it cannot be worn under {outer}"
    return ""


def together(layers: Layers) -> Armour:
    points = sum(one.points for one in layers)
    bullets = sum(one.points if one.bullets is None else one.bullets for one in layers)
    return Armour(points, any(one.is_hard for one in layers), None if bullets == points else bullets, len(layers) > 1)


def weight(worn: Sequence[Layers], siz: int, parts: Sequence[Part]) -> float:
    """An inner layer counts twice."""
    return sum(
        one.weight(siz, part, parts) * (1 if depth == 0 else 2)
        for part, layers in zip(parts, worn, strict=True)
        for depth, one in enumerate(reversed(layers))
    )


def names_in(value: Any) -> set[str]:
    """The materials in a value of `armour` or `underneath`."""
    if isinstance(value, Mapping | list):
        return {name for one in (value.values() if isinstance(value, Mapping) else value) for name in names_in(one)}
    return {plain(value)} if isinstance(value, str) else set()
