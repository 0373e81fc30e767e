"""What these rules tell the figure designer."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from game.board.board import Board
from game.board.map import Map
from game.engine.description import Description
from game.engine.design import Craft, Section
from game.engine.display import Card
from game.engine.ruleset import FigureEntry
from game.engine.terms import Objectives, Terms
from game.rules.common.bodies import keyed_by_part, spelt_out
from game.rules.common.design import without_blanks
from game.rules.common.forms import as_form_has_it, respelt
from game.rules.ranks.model.hands import stowage
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.setup import conversion, crafts
from game.rules.ranks.setup.figure_form import figure_form
from game.rules.ranks.setup.figure_reader import set_up
from game.rules.ranks.setup.reading.armoury import Armoury
from game.rules.ranks.setup.reading.kit import usual_shots
from game.rules.ranks.setup.reading.rows import as_enc, read_spell, read_weapon
from game.schema.reading import Table, plain

_BY_PART = ("armour", "underneath", "hide", "hit_points", "wounds", "armour_damage")
_BY_ITEM = ("ammunition", "loaded", "weapon_damage")
_OTHERS = ("slung", "unready", "severed", "scarred", "bleeding", "magic_points", "spell_points")


class RankWorkshop:
    def __init__(self, armoury: Armoury, card: Callable[[RankState, str], Card]) -> None:
        self._armoury, self._card = armoury, card
        rows = armoury.tables["weapons"]
        weapons = {
            n: rows.get(n) or crafts.variant_row(rows[one.name], one) for n, one in armoury.stores.weapons.items()
        }
        blank = {"damage": "1D6", "aspects": ["cut"], "art": "sword"}
        self.crafts: Mapping[str, Craft] = {
            "weapons": Craft("weapon", crafts.weapon_form(armoury.edition), blank, weapons),
            "spells": Craft("spell", crafts.SPELL, {"effect": "armour"}, armoury.tables["spells"]),
        }

    def form(self, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> list[Section]:
        return figure_form(self._armoury, *self._read(entry, tables)[:2], entry)

    def tidied(self, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> dict[str, Any]:
        state, figure, faulty = self._read(entry, tables)
        profile = figure.profile
        tidy = as_form_has_it(
            respelt(entry, (*_BY_PART, *_BY_ITEM, *_OTHERS)), figure_form(self._armoury, state, figure, {})
        )
        for key in _BY_PART:
            tidy[key] = spelt_out(tidy.get(key, {}), profile.parts)
        if any(isinstance(one, list) for one in tidy["armour"].values()) and "armour" not in faulty:
            for key, depth in (("armour", 1), ("underneath", 2)):
                tidy[key] = keyed_by_part(
                    profile.parts, [one[-depth] if len(one) >= depth else 0 for one in profile.layers]
                )
        # The form has one list for both, so `slung` stays only where it makes a difference.
        is_telling = any(item.place == "slung" != stowage(state.weapon(item)) for item in figure.gear)
        if not is_telling and (slung := tidy.pop("slung", None)):
            tidy["spare"] = tidy.get("spare", []) + (slung if isinstance(slung, list) else [slung])
        if "spells" not in faulty:
            tidy["spells"] = list(profile.spells)
            chosen = ((name, points) for name, points in profile.spells.items() if not state.spells[name].points)
            tidy["spell_points"] = {name: points for name, points in chosen if points > 1}
        _prune(tidy, state, figure)
        if "magic_points" in tidy:
            tidy["magic_points"] = figure.magic_points
        return without_blanks(tidy)

    def tidied_thing(self, table: str, thing: Mapping[str, Any]) -> dict[str, Any]:
        tidy = as_form_has_it(thing, self.crafts[table].sections)
        if "enc" in tidy:
            with suppress(ValueError):  # a faulty value stays, for the designer to point out
                tidy["enc"] = as_enc(tidy["enc"])
        return tidy

    def summary(self, table: str, thing: Mapping[str, Any]) -> tuple[str, str]:
        if table == "spells":
            return crafts.spell_summary(read_spell("", Table(thing, []))), ""
        weapon = read_weapon(self._armoury.edition, "", Table(thing, []))
        return crafts.weapon_summary(weapon, self._armoury.edition), weapon.art

    def describe(self, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> Description:
        return conversion.describe(*self._read(entry, tables)[:2], tables)

    def figure_from(
        self, figure: Description, like: Mapping[str, Any], tables: dict[str, Any], notes: list[str]
    ) -> dict[str, Any]:
        return conversion.figure_from(self._armoury, figure, like, tables, notes)

    def card(self, state: RankState, name: str) -> Card:
        return self._card(state, name)

    def _read(self, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> tuple[RankState, Figure, set[str]]:
        """The figure by itself, and the keys at fault, each of which is read as its default."""
        table = Table(entry, [])
        recruit = FigureEntry(str(entry.get("name", "")), "", (0, 0), table)
        state = set_up(self._armoury, Table(tables, []), Board(Map((".",))), Terms({"": Objectives()}), [recruit])
        return state, state.figures[recruit.name], {str(fault.path[0]) for fault in table.faults if fault.path}


def _prune(tidy: dict[str, Any], state: RankState, figure: Figure) -> None:
    """Take out what is said of weapons and limbs that it no longer has."""
    if not isinstance(shots := tidy.get("ammunition", {}), dict):
        tidy["ammunition"] = {item.name: shots for item in figure.gear if usual_shots(state.weapon(item))}
    items, limbs = ({plain(one.name) for one in named} for named in (figure.gear, figure.profile.parts))
    known = dict.fromkeys((*_BY_ITEM, "unready"), items) | dict.fromkeys(("severed", "scarred", "bleeding"), limbs)
    for key, names in known.items():
        if isinstance(value := tidy.get(key), dict):
            tidy[key] = {name: one for name, one in value.items() if plain(name) in names}
        elif isinstance(value, list):
            tidy[key] = [name for name in value if plain(str(name)) in names]
