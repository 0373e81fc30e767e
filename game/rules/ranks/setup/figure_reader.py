"""Reads these rules' keys in a scenario and sets up the battle."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from math import dist
from typing import Any

from game.board.base import DIRECTIONS, Base
from game.board.board import Board
from game.engine.dice import as_dice
from game.engine.display import COMPASS
from game.engine.ruleset import FigureEntry
from game.engine.terms import Terms
from game.rules.common.bodies import OWN_BODY, by_part, usual_art
from game.rules.common.figure_reader import (
    check_mounts,
    in_use,
    mark_noncombatants,
    names_under,
    read_base,
    read_build,
    to_deploy,
    write_out,
)
from game.rules.common.skill_names import use_our_names
from game.rules.ranks.display.slow_blow import slow_blow
from game.rules.ranks.model.profile import SKILLS, TRAITS, Part, Profile, Stats
from game.rules.ranks.model.state import Condition, Figure, Options, RankState
from game.rules.ranks.setup.reading import armour
from game.rules.ranks.setup.reading.armoury import Armoury
from game.rules.ranks.setup.reading.kit import read_gear
from game.rules.ranks.setup.reading.rows import MOST_POINTS, as_body, as_enc
from game.rules.ranks.setup.reading.wear import wear
from game.schema.reading import Table, as_text, as_whole, known, plain

__all__ = ["Armoury", "FigureReader", "referenced_items", "set_up", "slow_blow", "stock_rows_used"]

USUAL_COMBAT, USUAL_MOVE = 25, 3
STARTING: tuple[Condition, ...] = ("prone", "unaware", "surprised")
_WITH_POINTS = re.compile(r"(.*\S)\s+([0-9]{1,9})")


def set_up(armoury: Armoury, scenario: Table, board: Board, terms: Terms, recruits: Sequence[FigureEntry]) -> RankState:
    muster = FigureReader(armoury, scenario)
    figures = {recruit.name: muster.enrol(recruit) for recruit in recruits}
    check_mounts(figures, recruits, lambda figure: figure.profile.stats.SIZ)
    mark_noncombatants(figures, recruits, terms)
    _face(figures, recruits)
    return RankState(
        board=board,
        terms=terms,
        figures=figures,
        edition=armoury.edition,
        options=_options(scenario.table("options")),
        weapons=muster.stores.weapons,
        spells=muster.stores.spells,
        to_deploy=to_deploy(terms, recruits, figures),
    )


def read_figure(armoury: Armoury, state: RankState, recruit: FigureEntry) -> Figure:
    reader = FigureReader(armoury, Table({}, []))
    reader.stores = reader.stores._replace(weapons=state.weapons)
    return reader.enrol(recruit)


class FigureReader:
    def __init__(self, armoury: Armoury, scenario: Table) -> None:
        self._armoury, self._scenario = armoury, scenario
        self.stores = armoury.stores_for(scenario)
        self._first: dict[Table, Figure] = {}  # of each entry
        attacks = [*dict.fromkeys(weapon.name for weapon in self.stores.weapons.values())]
        self._skill_names = [*SKILLS, "combat", "parry", *attacks, *(f"{name} parry" for name in attacks)]

    def enrol(self, recruit: FigureEntry) -> Figure:
        """An entry is read once, however many figures it stands for."""
        if recruit.entry not in self._first:
            self._first[recruit.entry] = self._figure(recruit)
        figure = copy(self._first[recruit.entry])
        figure.name, figure.side, figure.base = recruit.name, recruit.side, Base(*recruit.at, *figure.base[2:])
        return figure

    def _figure(self, recruit: FigureEntry) -> Figure:
        entry = recruit.entry
        stats = _stats(entry.table("stats"))
        build = read_build(entry, stats.SIZ)
        traits = set(entry.each("traits", lambda value: known(value, TRAITS, "trait")))
        usual = "vehicle" if "vehicle" in traits else "quadruped" if build.shape == "long" else "humanoid"
        body, parts = entry.read("body", self._as_body, (usual, self.stores.bodies[usual]))
        worn, pack = armour.read_layers(entry, parts, self.stores.materials), entry.read("enc", as_enc, 0.0)
        stated = by_part(entry, "hit_points", parts, lambda value: as_whole(value, 1, 1000), 0)
        profile = Profile(
            edition=self._armoury.edition,
            stats=stats,
            shape=build.shape,
            size=build.size,
            reach=build.reach,
            move=entry.whole("move", USUAL_MOVE, 0, 30),
            fly=entry.whole("fly", 0, 0, 30),
            skills=self._skills(entry.table("skills")),
            body=body,
            parts=parts,
            hide=by_part(entry, "hide", parts, lambda value: as_whole(value, 0, 100), 0),
            burden=round(armour.weight(worn, stats.SIZ, parts) + pack, 2),
            traits=frozenset(traits | {"mount"} if recruit.rider or "vehicle" in traits else traits),
            spells=self._spells(entry),
            art=entry.art(usual_art(body, build.size)),
            picture=recruit.picture,
            stated_hit_points=stated if any(stated) else (),
            stated_modifier=entry.read("damage_modifier", as_dice, None),
            species=plain(entry.text("species", "human")),
            layers=tuple(tuple(one.name for one in layers) for layers in worn),
            new_armour=tuple(armour.together(layers).points for layers in worn),
            pack=pack,
        )
        figure = Figure(
            name=recruit.name,
            side=recruit.side,
            base=read_base(entry, recruit.at, build.size),
            is_steed=profile.is_vehicle,
            profile=profile,
            total=profile.total_hit_points,
            hit_points=profile.hit_points,
            worn=tuple(map(armour.together, worn)),
            facing=COMPASS.index(entry.one_of("facing", COMPASS, "south")),
            conditions={name: 1 for name in STARTING if entry.flag(name)},
        )
        wear(figure, entry)
        figure.gear = read_gear(entry, self.stores.weapons, figure)
        self._write_out(profile)
        return figure

    def _write_out(self, profile: Profile) -> None:
        """The stock rows that `stock_rows_used` cannot find from the gear."""
        tables = self._armoury.tables
        write_out(self._scenario, "bodies", tables["bodies"], profile.body)
        for name in dict.fromkeys(name for layers in profile.layers for name in layers):
            material = armour.nearest_suit(self.stores.materials, name).name if isinstance(name, int) else name
            write_out(self._scenario, "materials", tables["armour"], str(material))
        for skill in profile.skills:
            write_out(self._scenario, "weapons", tables["weapons"], skill.removesuffix(" parry"))

    def _as_body(self, value: Any) -> tuple[str, tuple[Part, ...]]:
        if isinstance(value, list):
            return OWN_BODY, as_body(value)
        return (name := known(value, self.stores.bodies, "body")), self.stores.bodies[name]

    def _skills(self, table: Table) -> dict[str, int]:
        use_our_names(table, self._skill_names)
        given = {name: table.whole(name, 0, 0, 1000) for name in self._skill_names if name in table}
        table.finish("skill")
        return SKILLS | {"combat": USUAL_COMBAT} | given

    def _spells(self, entry: Table) -> dict[str, int]:
        """A list such as ["heal 3", "disruption"], or a table of points. The designer writes `spell_points`."""
        if isinstance(given := entry.data.get("spells"), dict):
            entry.data["spells"] = [f"{name} {points}" for name, points in given.items()]
        spells, table = dict(entry.each("spells", self._as_spell)), entry.table("spell_points")
        for name, points in spells.items():
            if not self.stores.spells[name].points:
                spells[name] = table.whole(name, points, 1, MOST_POINTS)
        if not entry.faulty & {"like", "spells"}:
            table.finish("spell with points to choose")
        return spells

    def _as_spell(self, value: Any) -> tuple[str, int]:
        spells = self.stores.spells
        found = None if plain(as_text(value)) in map(plain, spells) else _WITH_POINTS.fullmatch(as_text(value))
        spell = spells[known(found[1] if found else value, spells, "spell")]
        points = as_whole(found[2], 1, MOST_POINTS) if found else spell.points or 1
        if spell.points not in (0, points):
            raise ValueError(f"{spell.name} always takes {spell.points}, not {points}")
        return spell.name, points


def _stats(table: Table) -> Stats:
    stats = Stats(*(table.whole(name, score, 1, 1000) for name, score in Stats()._asdict().items()))
    table.finish("characteristic")
    return stats


def _options(table: Table) -> Options:
    options = Options(*(table.flag(name, usual) for name, usual in Options()._asdict().items()))
    table.finish("option")
    return options


def _face(figures: Mapping[str, Figure], recruits: Sequence[FigureEntry]) -> None:
    """Without a `facing`, towards the nearest enemy that is there to be seen. A mount faces as its rider does."""
    present = (one for one in recruits if one.arrives == 1 and not one.hidden and not figures[one.name].out)
    in_sight = {(one.side, figures[one.name].base) for one in present}
    marks = [(side, base.centre, base) for side, base in sorted(in_sight)]
    for recruit in recruits:
        figure = figures[recruit.name]
        if recruit.rider:
            figure.facing = figures[recruit.rider].facing
        elif "facing" not in recruit.entry:
            here = figure.base.centre
            foes = ((dist(here, there), base) for side, there, base in marks if side != figure.side and there != here)
            if nearest := min(foes, default=None):
                figure.facing = DIRECTIONS.index(nearest[1].away_from(figure.base))


def stock_rows_used(armoury: Armoury, state: RankState) -> dict[str, Any]:
    figures = state.figures.values()
    names = [item.weapon for figure in figures for item in figure.gear] + [one.item.weapon for one in state.dropped]
    names += [one.weapon for figure in figures for one in figure.stuck] + [one.weapon for one in state.grenades]
    weapons = {state.weapons[name].name for name in names}
    return in_use(armoury.tables, {"weapons": weapons, "spells": {n for one in figures for n in one.profile.spells}})


def referenced_items(entry: Mapping[str, Any]) -> dict[str, set[str]]:
    keys = {plain(key): value for key, value in entry.items()}
    weapons = names_under(keys, "weapons", "spare", "slung", "skills")
    spells = names_under(keys, "spells")
    found = {
        "weapons": weapons | {re.sub(r"^(barbed|serrated) | (shield|parry)$", "", name) for name in weapons},
        "spells": spells | {match[1] for name in spells if (match := _WITH_POINTS.fullmatch(name))},
        "bodies": names_under(keys, "body"),
        "materials": armour.names_in([keys.get("armour"), keys.get("underneath")]),
    }
    if isinstance(mount := keys.get("mount"), Mapping):
        return {key: names | found[key] for key, names in referenced_items(mount).items()}
    return found
