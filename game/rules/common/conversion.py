"""What any ruleset needs to describe a figure for the others, and to write out one that they have described."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar

from game.engine.description import Description, WeaponDescription
from game.rules.common.creature_import import filed
from game.rules.common.size import base_size
from game.schema.reading import plain

T = TypeVar("T")
DESCRIBED = frozenset(
    ("stats", "skills", "weapons", "spare", "armour", "traits", "species", "shape", "base", "reach", "art")
)
USUAL_POINTS = 2  # of a spell, where the old rules set no limit


def in_weapons_table(name: str, tables: Mapping[str, Any]) -> bool:
    return plain(name) in map(plain, tables.get("weapons", {}))


def carried_weapons(
    figure: Description,
    stock: Sequence[WeaponDescription],
    row_of: Callable[[WeaponDescription], dict[str, Any]],
    tables: dict[str, dict[str, Any]],
    notes: list[str],
) -> list[WeaponDescription]:
    """Its weapons under their new names. One that has no stock equivalent is written into `tables`."""
    carried = []
    for weapon in figure.weapons:
        if weapon.kind == "explosive":
            notes.append(f"loses its {weapon.name}")
        elif match := _equivalent(weapon, stock):
            carried.append(match._replace(skill=weapon.skill, is_held=weapon.is_held))
            if _spelling(match.name) != _spelling(weapon.name):
                notes.append(f"has {match.name} in place of {weapon.name}")
        else:
            name = filed(tables.setdefault("weapons", {}), weapon.name, row_of(weapon), {one.name for one in stock})
            carried.append(weapon._replace(name=name))
            notes.append(f"keeps its {weapon.name}, but not its special qualities")
    return carried


def _equivalent(weapon: WeaponDescription, stock: Sequence[WeaponDescription]) -> WeaponDescription | None:
    """A stock weapon of the same name, or else with the same picture. The GM's own weapons keep their numbers."""

    def is_namesake(one: WeaponDescription) -> bool:
        return _spelling(one.name) == _spelling(weapon.name)

    def difference(one: WeaponDescription) -> tuple[bool, bool, float]:
        return not is_namesake(one), one.hands != weapon.hands, abs(one.damage.average - weapon.damage.average)

    kin = [one for one in stock if one.kind == weapon.kind and (is_namesake(one) or one.art == weapon.art != "")]
    return min(kin, key=difference, default=None) if weapon.is_stock else None


def _spelling(name: str) -> str:
    return plain(name).removesuffix(" shield").replace(" ", "").replace("hooves", "hoof").removesuffix("s")


def gear_keys(weapons: Sequence[WeaponDescription]) -> dict[str, list[str]]:
    ready = [one for one in weapons if one.is_held] + [one for one in weapons if one.kind == "natural"]
    spare = [one for one in weapons if not one.is_held and one.kind != "natural"]
    return {"weapons": [one.name for one in ready], "spare": [one.name for one in spare]}


def build_of(figure: Description, siz: int) -> dict[str, Any]:
    """The keys for its look and its base, where `siz` is what would set that base under the new rules."""
    keys: dict[str, Any] = {"art": figure.art, "species": figure.species, "shape": figure.shape}
    if figure.base != base_size(siz, figure.shape):
        keys["base"] = list(figure.base)
    return keys | ({"reach": figure.reach} if figure.reach != min(figure.base) else {})


def body_of(figure: Description, bodies: Mapping[str, Sequence[Any]], kinds: Mapping[str, str]) -> Any:
    """A stock body with the same locations, or else its own. `kinds` replaces those that the new rules lack."""
    if not figure.locations:
        return "quadruped" if figure.shape == "long" else "humanoid"
    names = {name for name, _, _ in figure.locations}
    same = [body for body, parts in bodies.items() if {part.name for part in parts} == names]
    rows = [[name, kinds.get(kind, kind), highest] for name, kind, highest in figure.locations]
    return figure.body if figure.body in same else next(iter(same), rows)


def armour_keys(figure: Description, materials: Collection[str]) -> dict[str, Any]:
    """A material that the new rules lack is written as its points."""
    worn = {name: one.material if one.material in materials else one.points for name, one in figure.armour.items()}
    return {"armour": _by_location(worn), "hide": _by_location(figure.hide)}


def _by_location(values: Mapping[str, T]) -> T | dict[str, T]:
    if len(set(values.values())) == 1:
        return next(iter(values.values()))
    return {name: value for name, value in values.items() if value}


def shared_skills(figure: Description, names: Mapping[str, str], notes: list[str]) -> dict[str, int]:
    """`names` gives the new rules' name for each skill that they have."""
    note_lost(notes, "skill", sorted(figure.trained - set(names)))
    return {names[name]: score for name, score in figure.skills.items() if name in names}


def shared(what: str, wanted: Collection[str], known: Collection[str], notes: list[str]) -> list[str]:
    note_lost(notes, what, [name for name in wanted if name not in known])
    return [name for name in wanted if name in known]


def traits_of(figure: Description, known: Collection[str], notes: list[str]) -> list[str]:
    wanted = set(figure.traits)
    if "war mount" in wanted:
        wanted = wanted - {"mount"} if "war mount" in known else wanted | {"mount"}
    if "beast" not in known:
        wanted.discard("beast")  # its body says so
    return shared("trait", sorted(wanted), known, notes)


def note_lost(notes: list[str], what: str, names: Sequence[str]) -> None:
    if names:
        notes.append(f"loses the {what}{'s' * (len(names) > 1)} {', '.join(names)}")
