"""What these rules tell the figure designer and the editor."""

from collections.abc import Mapping
from typing import Any

from game.engine.description import Description
from game.engine.design import Craft, Field, Section
from game.engine.display import Card
from game.engine.ruleset import FigureEntry, Tables
from game.rules.arc.display import panels
from game.rules.arc.model.numbers import BEST_SCORE, MAIN_STATS, PARENTS, Options
from game.rules.arc.model.state import SIZES, TRAITS, ArcState
from game.rules.arc.model.weapons import OTHER_SKILLS, WEAPON_SKILLS, read_weapon
from game.rules.arc.setup import conversion
from game.rules.arc.setup.figure_reader import AVERAGE, FREE_LOAD, enrol, read_tables
from game.rules.common.design import HELD, SPARE, base_field, reach_field, without_blanks
from game.rules.common.forms import as_form_has_it, option_field
from game.rules.common.size import SHAPES
from game.schema.reading import Table, plain

OPTION_FIELDS = (
    option_field(Options(), "heavy_blows", "Heavy blows", "A weapon's level is added to damage twice."),
    option_field(Options(), "strict_defence", "Strict defence", "A figure that attacks has no defence at all."),
)
_TRAITS = {"beast": "Has no hands.", "mount": "A friend may ride it.", "war mount": "A mount that never shies."}
_USES = {
    "Vigour": "Heavy weapons, brawling and wrestling.",
    "Accuracy": "Shooting.",
    "Agility": "Light weapons, dodging and riding, and how late it declares.",
    "Reasoning": "Noticing an enemy.",
}
_PARRYING = "As usual, a held close weapon can, and a shield, a missile or a natural weapon cannot."
_WEAPON = (
    Section(
        "Weapon",
        "The blow",
        (
            Field("level", "Level", "number", 1, high=BEST_SCORE, hint="Comes off the attack and goes on the damage."),
            Field("skill", "Skill", "choice", "blade", WEAPON_SKILLS),
            Field("type", "Type", "choice", "slash", ("impact", "slash", "pierce")),
            Field("hands", "Hands", "number", 1, low=1, high=2),
            Field("range", "Short range, metres", "number", 0, high=1000, hint="Makes it a missile weapon."),
            Field("stun", "Stun chance", "number", None, high=100, hint="If its type's will not do."),
            Field("parries", "Parries blows", "choice", "as usual", ("", "yes", "no"), hint=_PARRYING),
            Field("art", "Picture", "item art", ""),
        ),
        4,
    ),
    Section(
        "Weapon",
        "Qualities",
        (
            Field("thrown", "Thrown", "flag", False, hint="It is gone once it is used."),
            Field("natural", "Natural", "flag", False, hint="Part of the body. It uses Brawl."),
            Field("shield", "Shield", "flag", False, hint="Its level is added to a parry or a dodge."),
            Field("wounds", "Wounds", "flag", True, hint="Without this, it can only stun."),
            Field("stops_missiles", "Parries missiles", "flag", False),
        ),
        5,
    ),
)


class ArcWorkshop:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.crafts: Mapping[str, Craft] = {"weapons": Craft("weapon", _WEAPON, {"art": "sword"}, tables["weapons"])}

    def form(self, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> list[Section]:
        numbers, weapons = read_tables(self._tables, Table(tables, []))
        sheet = enrol(numbers, weapons, FigureEntry("", "", (0, 0), Table(entry, []))).sheet
        stats, combat = sheet.stats, Table(entry, []).table("skills").whole("combat", 0, 0, BEST_SCORE)
        mounts = [
            name for name, one in self._tables["figures"].items() if {"mount", "war mount"} & {*one.get("traits", ())}
        ]

        def number(within: str, key: str, usual: int, hint: str = "", low: int = 0, roll: str = "") -> Field:
            return Field(key, key[0].upper() + key[1:], "number", usual, (), low, BEST_SCORE, hint, within, roll)

        # 1D8+2 is a D10 with ones and twos rolled again.
        main = (
            number("stats", key, AVERAGE, "", 1, "1D8+2")._replace(label=f"{name} ({key})")
            for key, name in MAIN_STATS.items()
        )
        lesser = (
            number("stats", key, min(AVERAGE, stats[parent]), f"At most {parent}. {_USES.get(key, '')}".strip())
            for key, parent in PARENTS.items()
        )
        build = (
            Field("size", "Size", "choice", "medium", SIZES, hint="Larger is easier to hit and harder to hurt."),
            Field("shape", "Shape", "choice", SHAPES[0], SHAPES),
            Field("mov", "Move, metres", "number", numbers.metres[stats["CO"]], high=100, hint="If not by Control."),
            Field("armour", "Armour", "choice", "none", _armours(entry, numbers.armour)),
            Field("species", "Species", "text", "human"),
            Field("mount", "Rides", "choice", "", ("", *mounts)),
            reach_field(sheet.build.size),
            base_field(sheet.build.size),
        )
        arms = (
            number("skills", "combat", 0, "For each weapon skill left out."),
            *(number("skills", key, combat) for key in WEAPON_SKILLS),
        )
        points = ", ".join(str(stats["IN"] * age) for age in range(1, 5))
        budget = f"By its Intellect it has {points} points at ages up to 15, 30, 45 and 60. This is only a guide."
        load = f"It can carry {FREE_LOAD + stats['BU']} items, armour and shield among them."
        return [
            Section("Figure", "Main stats", tuple(main), 4),
            Section("Figure", "Lesser stats", tuple(lesser), 4),
            Section("Figure", "Body", build, 4),
            Section("Figure", "Traits", (Field("traits", "", "several", (), TRAITS, glosses=_TRAITS),)),
            Section("Skills", "Weapon skills", arms, 4, budget),
            Section("Skills", "Other skills", tuple(number("skills", key, 0) for key in OTHER_SKILLS), 4),
            Section("Weapons", "Ready", (HELD,), note=load),
            Section("Weapons", "Spare", (SPARE,)),
            Section("Look", "Painted miniature", (Field("art", "", "body art", sheet.art),)),
        ]

    def tidied(self, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> dict[str, Any]:
        return without_blanks(as_form_has_it(entry, self.form(entry, tables)))

    def tidied_thing(self, table: str, thing: Mapping[str, Any]) -> dict[str, Any]:
        return as_form_has_it(thing, _WEAPON)

    def summary(self, table: str, thing: Mapping[str, Any]) -> tuple[str, str]:
        weapon = read_weapon("", Table(thing, []), read_tables(self._tables, Table({}, []))[0])
        return panels.describe(weapon) + ", two hands" * (weapon.hands == 2), weapon.art

    def describe(self, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> Description:
        numbers, weapons = read_tables(self._tables, Table(tables, []))
        figure = enrol(numbers, weapons, FigureEntry("", "", (0, 0), Table(entry, [])))
        return conversion.describe(weapons, figure, tables)

    def figure_from(
        self, figure: Description, like: Mapping[str, Any], tables: dict[str, Any], notes: list[str]
    ) -> dict[str, Any]:
        return conversion.figure_from(self._tables, figure, like, tables, notes)

    def card(self, state: ArcState, name: str) -> Card:
        return panels.card(state, state.figures[name])


def referenced_items(entry: Mapping[str, Any]) -> dict[str, set[str]]:
    table = Table(entry, [])
    names = {plain(str(name)) for key in ("weapons", "spare") for name in table.each(key, str)}
    mount = table.data.get("mount")
    return {"weapons": names | (referenced_items(mount)["weapons"] if isinstance(mount, dict) else set())}


def _armours(entry: Mapping[str, Any], kinds: Mapping[str, int]) -> tuple[str, ...]:
    """A bare level, such as a hide's, stays among the choices."""
    level = Table(entry, []).data.get("armour")
    return (*kinds, str(level)) if isinstance(level, int) else tuple(kinds)
