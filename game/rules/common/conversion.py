"""What any ruleset needs to describe a figure for the others, and to write out one that they have described."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar

from game.engine.description import Description, WeaponDescription
from game.rules.common.creature_import import add_row
from game.rules.common.size import base_size
from game.schema.reading import plain

T = TypeVar("T")
DESCRIBED_KEYS = frozenset(
    ("stats", "skills", "weapons", "spare", "armour", "traits", "species", "shape", "base", "reach", "art")
)
USUAL_POINTS = 2  # of a spell, where the old rules set no limit


def is_own_weapon(name: str, tables: Mapping[str, Any]) -> bool:
    """Say whether the scenario's own [weapons] has a weapon of this name."""
    return plain(name) in map(plain, tables.get("weapons", {}))


def convert_weapons(
    figure: Description,
    stock: Sequence[WeaponDescription],
    row_of: Callable[[WeaponDescription], dict[str, Any]],
    tables: dict[str, dict[str, Any]],
    notes: list[str],
) -> list[WeaponDescription]:
    """Return the figure's weapons, less explosives, as their stock equivalents. One with none is added to `tables`."""
    carried = []
    for weapon in figure.weapons:
        if weapon.kind == "explosive":
            notes.append(f"loses its {weapon.name}")
        elif match := _stock_equivalent(weapon, stock):
            carried.append(match._replace(skill=weapon.skill, is_held=weapon.is_held))
            if _comparable_name(match.name) != _comparable_name(weapon.name):
                notes.append(f"has {match.name} in place of {weapon.name}")
        else:
            name = add_row(tables.setdefault("weapons", {}), weapon.name, row_of(weapon), {one.name for one in stock})
            carried.append(weapon._replace(name=name))
            notes.append(f"keeps its {weapon.name}, but not its special qualities")
    return carried


def _stock_equivalent(weapon: WeaponDescription, stock: Sequence[WeaponDescription]) -> WeaponDescription | None:
    """Return the nearest stock weapon of the same kind, and name or picture, or None. A GM's own weapon has none."""

    def is_namesake(one: WeaponDescription) -> bool:
        return _comparable_name(one.name) == _comparable_name(weapon.name)

    def difference(one: WeaponDescription) -> tuple[bool, bool, float]:
        return not is_namesake(one), one.hands != weapon.hands, abs(one.damage.average - weapon.damage.average)

    kin = [one for one in stock if one.kind == weapon.kind and (is_namesake(one) or one.art == weapon.art != "")]
    return min(kin, key=difference, default=None) if weapon.is_stock else None


def _comparable_name(name: str) -> str:
    """Return the name without what differs between rulesets, such as spaces, a plural or the word "shield"."""
    return plain(name).removesuffix(" shield").replace(" ", "").replace("hooves", "hoof").removesuffix("s")


def write_weapons(weapons: Sequence[WeaponDescription]) -> dict[str, list[str]]:
    """Return the keys `weapons` and `spare` that list these weapons."""
    ready = [one for one in weapons if one.is_held] + [one for one in weapons if one.kind == "natural"]
    spare = [one for one in weapons if not one.is_held and one.kind != "natural"]
    return {"weapons": [one.name for one in ready], "spare": [one.name for one in spare]}


def write_look_and_base(figure: Description, siz: int) -> dict[str, Any]:
    """Return the keys for the figure's look and base, where `siz` is what sets a base under the new rules."""
    keys: dict[str, Any] = {"art": figure.art, "species": figure.species, "shape": figure.shape}
    if figure.base != base_size(siz, figure.shape):
        keys["base"] = list(figure.base)
    return keys | ({"reach": figure.reach} if figure.reach != min(figure.base) else {})


def convert_body(figure: Description, bodies: Mapping[str, Sequence[Any]], kinds: Mapping[str, str]) -> Any:
    """Return the name of a stock body like the figure's, or else rows of locations with kinds renamed by `kinds`."""
    if not figure.locations:
        return "quadruped" if figure.shape == "long" else "humanoid"
    names = {name for name, _, _ in figure.locations}
    same = [body for body, parts in bodies.items() if {part.name for part in parts} == names]
    rows = [[name, kinds.get(kind, kind), highest] for name, kind, highest in figure.locations]
    return figure.body if figure.body in same else next(iter(same), rows)


def write_armour(figure: Description, materials: Collection[str]) -> dict[str, Any]:
    """Return the keys `armour` and `hide`. A material that the new rules lack is written as its points."""
    worn = {name: one.material if one.material in materials else one.points for name, one in figure.armour.items()}
    return {"armour": _one_value_or_table(worn), "hide": _one_value_or_table(figure.hide)}


def _one_value_or_table(values: Mapping[str, T]) -> T | dict[str, T]:
    """Return the one value that all locations share, or else a table of the values that are not 0 or empty."""
    if len(set(values.values())) == 1:
        return next(iter(values.values()))
    return {name: value for name, value in values.items() if value}


def convert_skills(figure: Description, names: Mapping[str, str], notes: list[str]) -> dict[str, int]:
    """Return the figure's skills under the new rules' `names` for them, and note those that are lost."""
    note_lost(notes, "skill", sorted(figure.trained - set(names)))
    return {names[name]: score for name, score in figure.skills.items() if name in names}


def keep_known(what: str, wanted: Collection[str], known: Collection[str], notes: list[str]) -> list[str]:
    """Return those of the wanted names that are known, and note the rest as lost."""
    note_lost(notes, what, [name for name in wanted if name not in known])
    return [name for name in wanted if name in known]


def convert_traits(figure: Description, known: Collection[str], notes: list[str]) -> list[str]:
    """Return those of the figure's traits that the new rules know, and note the rest as lost."""
    wanted = set(figure.traits)
    if "war mount" in wanted:
        wanted = wanted - {"mount"} if "war mount" in known else wanted | {"mount"}
    if "beast" not in known:
        wanted.discard("beast")  # its body says so
    return keep_known("trait", sorted(wanted), known, notes)


def note_lost(notes: list[str], what: str, names: Sequence[str]) -> None:
    """Add a note such as "loses the spells heal, light", if there are any names."""
    if names:
        notes.append(f"loses the {what}{'s' * (len(names) > 1)} {', '.join(names)}")
