"""What these rules tell the figure designer."""

from collections.abc import Mapping
from typing import Any

from game.engine.description import Description
from game.engine.design import Craft, Section
from game.engine.display import Card
from game.engine.ruleset import FigureEntry
from game.rules.common.bodies import spelt_out
from game.rules.common.design import without_blanks
from game.rules.common.forms import as_form_has_it, respelt
from game.rules.grid.display import panels
from game.rules.grid.model.events import Refreshed
from game.rules.grid.model.spells import read_spell
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.model.weapons import read_weapon
from game.rules.grid.play.rounds import actions_for
from game.rules.grid.setup import conversion, crafts
from game.rules.grid.setup.figure_form import figure_form
from game.rules.grid.setup.figure_reader import Armoury, FigureReader
from game.schema.reading import Table, plain

_BY_PART = ("armour", "hide", "hit_points", "wounds", "armour_enc")
_UNSHOWN = ("wounds", "useless", "weapon_damage", "ammunition_left", "magic_points")


class GridWorkshop:
    def __init__(self, armoury: Armoury) -> None:
        self._armoury = armoury
        self.crafts: Mapping[str, Craft] = {
            "weapons": Craft("weapon", crafts.WEAPON, {"damage": "1D6", "art": "sword"}, armoury.tables["weapons"]),
            "spells": Craft("spell", crafts.SPELL, {}, armoury.tables["spells"]),
        }

    def form(self, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> list[Section]:
        return figure_form(self._armoury, *self._read(entry, tables), entry)

    def tidied(self, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> dict[str, Any]:
        muster, figure = self._read(entry, tables)
        tidy = respelt(entry, _UNSHOWN)
        sections = figure_form(self._armoury, muster, figure, {})
        tidy = as_form_has_it(tidy, sections)
        for key in _BY_PART:
            tidy[key] = spelt_out(tidy.get(key, {}), figure.profile.parts)
        carried = {plain(item.name) for item in (*figure.items, *figure.spare)}
        for key in "weapon_damage", "ammunition_left":
            if isinstance(by_weapon := tidy.get(key), dict):
                tidy[key] = {name: one for name, one in by_weapon.items() if plain(name) in carried}
        if isinstance(useless := tidy.get("useless"), list):
            tidy["useless"] = [
                name for name in useless if any(plain(str(name)) == p.name for p in figure.profile.parts)
            ]
        if "magic_points" in tidy:
            tidy["magic_points"] = figure.magic_points
        return without_blanks(tidy)

    def tidied_thing(self, table: str, thing: Mapping[str, Any]) -> dict[str, Any]:
        tidy = as_form_has_it(thing, self.crafts[table].sections)
        if isinstance(throw := tidy.get("throw"), dict) and "range" not in throw:
            del tidy["throw"]
        return tidy

    def summary(self, table: str, thing: Mapping[str, Any]) -> tuple[str, str]:
        if table == "spells":
            return crafts.spell_summary(read_spell("", Table(thing, []))), ""
        weapon = read_weapon("", Table(thing, []))
        return crafts.weapon_summary(weapon), weapon.art

    def describe(self, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> Description:
        return conversion.describe(*self._read(entry, tables), entry, tables)

    def figure_from(
        self, figure: Description, like: Mapping[str, Any], tables: dict[str, Any], notes: list[str]
    ) -> dict[str, Any]:
        return conversion.figure_from(self._armoury, figure, tables, notes)

    def card(self, state: GridState, name: str) -> Card:
        state = state.copy()
        Refreshed(name, *actions_for(state, state.figures[name])).apply(state)
        return panels.card(state, state.figures[name])

    def _read(self, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> tuple[FigureReader, Figure]:
        """A faulty key is read as its default."""
        muster = FigureReader(self._armoury, Table(tables, []))
        return muster, muster.enrol(FigureEntry("", "", (0, 0), Table(entry, [])))
