"""Reads these rules' keys in a scenario and sets up the battle."""

from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.board.base import Base
from game.board.board import Board
from game.engine.dice import as_dice
from game.engine.ruleset import FigureEntry
from game.engine.terms import Terms
from game.rules.common.arithmetic import divide, half
from game.rules.common.bodies import OWN_BODY, by_part, usual_art
from game.rules.common.figure_reader import (
    check_mounts,
    mark_noncombatants,
    named,
    read_base,
    read_build,
    to_deploy,
    write_out,
)
from game.rules.common.skill_names import use_our_names
from game.rules.grid.model.profile import TRAITS, Part, Profile, Stated, Stats, base_skills
from game.rules.grid.model.spells import Spell, read_spell
from game.rules.grid.model.state import Condition, Figure, GridState, Options, siz
from game.rules.grid.model.weapons import Item, Weapon, read_weapon
from game.rules.grid.setup.wear import wear
from game.schema.reading import Fault, Table, as_text, as_whole, known, plain, quoted

WINDS = ("none", "light", "moderate", "strong", "gale")
USUAL_AMMUNITION = 20
_HEAVIEST_ARMOUR = 3  # ENC for one location
_KINDS_OF_PART = ("head", "chest", "abdomen", "arm", "leg", "tail", "wing", "trunk", "swarm")
_STARTING: tuple[Condition, ...] = ("prone", "unaware", "surprised")


class Suit(NamedTuple):
    points: int
    enc: int


class Armoury:
    """The ruleset's tables, read once."""

    def __init__(self, tables: Mapping[str, Mapping[str, Any]]) -> None:
        faults: list[Fault] = []
        top = Table(tables, faults)
        self.tables = tables
        self.weapons = named(top.table("weapons"), read_weapon, {})
        self.spells = named(top.table("spells"), read_spell, {})
        self.materials = named(top.table("armour"), _read_material, {})
        self.bodies = _bodies(top.table("bodies"), {})
        self.doors = named(top.table("doors"), _read_door, {})
        if faults:
            raise ValueError(f"The rule tables are faulty: {faults}")

    def suit(self, value: Any) -> Suit:
        """Points or a material. Points weigh what the core's lightest material of that many does."""
        if isinstance(value, str) and not value.strip().isdigit():
            return self.materials[known(value, self.materials, "armour")]
        points = as_whole(value, 0, 100)
        return Suit(points, min(half(points), _HEAVIEST_ARMOUR))


class FigureReader:
    def __init__(self, armoury: Armoury, scenario: Table) -> None:
        self._armoury, self._numbers = armoury, count(1)
        self.weapons = named(scenario.table("weapons"), read_weapon, armoury.weapons)
        self._spells = named(scenario.table("spells"), read_spell, armoury.spells)
        self._materials = named(scenario.table("materials"), _read_material, armoury.materials)
        self._bodies = _bodies(scenario.table("bodies"), armoury.bodies)
        self._doors = _door_kinds(scenario.table("door_kinds"), armoury.doors)
        self._options = _options(scenario.table("options"))
        self._scenario = scenario
        self._first: dict[Table, Figure] = {}  # of each entry
        shields = {f"{name} shield": name for name, weapon in self.weapons.items() if weapon.shield}
        self._weapon_names = shields | {name: name for name in self.weapons}

    def state(self, board: Board, terms: Terms, recruits: Sequence[FigureEntry]) -> GridState:
        figures = {recruit.name: self.enrol(recruit) for recruit in recruits}
        check_mounts(figures, recruits, siz)
        mark_noncombatants(figures, recruits, terms)
        for kind in dict.fromkeys(door.kind for door in board.map.doors):
            self._write_out("door kinds", "doors", kind)
        return GridState(
            board=board,
            terms=terms,
            figures=figures,
            options=self._options,
            weapons=self.weapons,
            spells=self._spells,
            door_strength=self._doors,
            has_secrets=terms.fog or "secret" in board.doors or any(recruit.hidden for recruit in recruits),
            to_deploy=to_deploy(terms, recruits, figures),
        )

    def _write_out(self, key: str, stock: str, name: str) -> None:
        write_out(self._scenario, key, self._armoury.tables[stock], name)

    def enrol(self, recruit: FigureEntry) -> Figure:
        """An entry is read once, however many figures it stands for."""
        first = self._first.get(recruit.entry)
        if first is None:
            first = self._first[recruit.entry] = self._figure(recruit)
            return first
        right, left = (item and replace(item, number=next(self._numbers)) for item in first.hands)
        return Figure(
            name=recruit.name,
            side=recruit.side,
            base=Base(*recruit.at, *first.base[2:]),
            out=first.out,
            profile=first.profile,
            hit_points=first.hit_points,
            worn=first.worn,
            hide=first.hide,
            magic_points=first.magic_points,
            impaired=first.impaired,
            fatigue=first.fatigue,
            hands=(right, left),
            spare=tuple(replace(item, number=next(self._numbers)) for item in first.spare),
            conditions=dict(first.conditions),
        )

    def _figure(self, recruit: FigureEntry) -> Figure:
        entry = recruit.entry
        stats = _stats(entry.table("stats"))
        species_siz = entry.read("species_siz", _as_siz, stats.SIZ)
        shape, size, reach = read_build(entry, species_siz)
        usual_body = "swarm" if species_siz < 1 else "quadruped" if shape == "long" else "humanoid"
        body, parts = entry.read("body", self._as_body, (usual_body, self._bodies[usual_body]))
        self._write_out("bodies", "bodies", body)
        worn = by_part(entry, "armour", parts, self._as_suit, Suit(0, 0))
        weights = by_part(entry, "armour_enc", parts, lambda value: as_whole(value, 0, 100), None)
        worn = tuple(suit if enc is None else suit._replace(enc=enc) for suit, enc in zip(worn, weights, strict=True))
        weapons = entry.each("weapons", self._as_weapon)
        made = [weapon for weapon in weapons if not weapon.limb]
        natural = [weapon for weapon in weapons if weapon.limb]
        has_hands = bool(made) or any(part.kind == "arm" for part in parts)
        if (has_hands or not natural) and not any(weapon.name == "unarmed" for weapon in natural):
            natural.append(self.weapons["unarmed"])
        traits = set(entry.each("traits", lambda value: known(value, TRAITS, "trait")))
        profile = Profile(
            stats=stats,
            species=plain(entry.text("species", "human")),
            species_siz=species_siz,
            shape=shape,
            size=size,
            reach=reach,
            mov=entry.whole("mov", 8, 0, 60),
            fly=entry.whole("fly", 0, 0, 60),
            skills=self._skills(entry.table("skills"), stats),
            body=body,
            parts=parts,
            armour_enc=tuple(suit.enc for suit in worn),
            natural=tuple(dict.fromkeys(natural)),
            has_hands=has_hands,
            traits=frozenset(traits | {"mount"} if recruit.rider or "war mount" in traits else traits),
            spells=tuple(dict.fromkeys(entry.each("spells", self._as_spell))),
            art=entry.art(usual_art(body, size)),
            stated=_stated(entry, parts, worn),
            picture=recruit.picture,
        )
        hands, spare = self._gear(entry, made)
        conditions = {name: 1 for name in _STARTING if entry.flag(name)}
        figure = Figure(
            name=recruit.name,
            side=recruit.side,
            base=read_base(entry, recruit.at, size),
            profile=profile,
            hit_points=profile.hit_points,
            worn=tuple(suit.points for suit in worn),
            hide=by_part(entry, "hide", parts, lambda value: as_whole(value, 0, 100), 0),
            hands=(hands[1], hands[0]) if entry.flag("swap_hands") else hands,
            spare=spare,
            conditions=conditions | {"flat-footed": 1} if "surprised" in conditions else conditions,
        )
        wear(figure, entry, by_part(entry, "wounds", parts, lambda value: as_whole(value, 0, 1000), 0))
        return figure

    def _gear(self, entry: Table, held: list[Weapon]) -> tuple[tuple[Item | None, Item | None], tuple[Item, ...]]:
        """Whatever does not fit in two hands is carried as a spare."""
        shots = entry.whole("ammunition", USUAL_AMMUNITION, 0, 1000)
        carried = entry.each("spare", self._as_weapon)
        for weapon in carried:
            if weapon.limb:
                entry.fault("spare", f'{quoted(weapon.name)} is a natural weapon; list it under "weapons"')
        items = [
            Item(next(self._numbers), weapon.name, weapon.hit_points, shots=shots if weapon.load else 0)
            for weapon in held + carried
        ]
        return in_hands(held, items)

    def _as_body(self, value: Any) -> tuple[str, tuple[Part, ...]]:
        if isinstance(value, list):
            return OWN_BODY, _as_body(value)
        return (name := known(value, self._bodies, "body")), self._bodies[name]

    def _as_weapon(self, value: Any) -> Weapon:
        return self.weapons[self._weapon_names[known(value, self._weapon_names, "weapon")]]

    def _as_suit(self, value: Any) -> Suit:
        if not isinstance(value, str) or value.strip().isdigit():
            return self._armoury.suit(value)
        name = known(value, self._materials, "armour")
        self._write_out("materials", "armour", name)
        return self._materials[name]

    def _as_spell(self, value: Any) -> Spell:
        return self._spells[known(value, self._spells, "spell")]

    def _skills(self, table: Table, stats: Stats) -> dict[str, int]:
        skills = base_skills(stats)
        use_our_names(table, (*skills, *self.weapons))
        given = {name: table.whole(name, 0, 0, 1000) for name in (*skills, *self.weapons) if name in table}
        table.finish("skill")
        for name in given:
            self._write_out("weapons", "weapons", name)
        return skills | ({"ranged": given["combat"]} if "combat" in given else {}) | given


def in_hands(held: Sequence[Weapon], items: Sequence[Item]) -> tuple[tuple[Item | None, Item | None], tuple[Item, ...]]:
    """The right and left hands, and the spares. `items` begins with those that are listed as `held`."""
    if len(held) > 1 and held[0].hands == held[1].hands == 1:
        hands = (items[1], items[0]) if held[0].shield and not held[1].shield else (items[0], items[1])
        return hands, tuple(items[2:])
    if not held:
        return (None, None), tuple(items)
    return (None, items[0]) if held[0].shield else (items[0], None), tuple(items[1:])


def _read_material(name: str, entry: Table) -> Suit:
    points = entry.read("ap", lambda value: as_whole(value, 0, 100), 0, needed=True)
    suit = Suit(points, entry.whole("enc", 1, 0, 100))
    entry.finish()
    return suit


def _read_door(name: str, entry: Table) -> tuple[int, int]:
    points = entry.read("ap", lambda value: as_whole(value, 0, 100), 0, needed=True)
    hit_points = entry.read("hp", lambda value: as_whole(value, 1, 1000), 1, needed=True)
    entry.finish()
    return points, hit_points


def _door_kinds(table: Table, stock: Mapping[str, tuple[int, int]]) -> dict[str, tuple[int, int]]:
    own = {kind: _read_door(kind, table.table(kind)) for kind in stock if kind in table}
    table.finish("kind of door")
    return dict(stock) | own


def _bodies(table: Table, stock: Mapping[str, tuple[Part, ...]]) -> dict[str, tuple[Part, ...]]:
    return dict(stock) | {name: parts for name in table.written if (parts := table.read(name, _as_body, None))}


def _as_body(value: Any) -> tuple[Part, ...]:
    if not isinstance(value, list) or not value or not all(isinstance(row, list) and len(row) == 3 for row in value):
        raise ValueError(f"{quoted(value)} should be a list of [name, kind, highest roll]")
    parts = tuple(
        Part(plain(as_text(name)), known(kind, _KINDS_OF_PART, "kind of location"), as_whole(highest, 1, 20))
        for name, kind, highest in value
    )
    if parts[-1].highest != 20 or any(one.highest >= after.highest for one, after in pairwise(parts)):
        raise ValueError("the highest rolls must rise, and end at 20")
    if len({part.name for part in parts if part.name}) < len(parts) or not any(part.is_vital for part in parts):
        raise ValueError("each location needs a name of its own, and one must be a head, chest or abdomen")
    return parts


def _options(table: Table) -> Options:
    usual = Options()
    options = Options(
        squeeze=table.flag("squeeze", usual.squeeze),
        mount_actions=table.flag("mount_actions", usual.mount_actions),
        areas=table.one_of("areas", ("templates", "squares"), usual.areas),
        stray_blows=table.flag("stray_blows", usual.stray_blows),
        reroll_initiative=table.flag("reroll_initiative", usual.reroll_initiative),
        wind=table.one_of("wind", WINDS, usual.wind),
        indoors=table.flag("indoors", usual.indoors),
    )
    table.finish("option")
    return options


def _stats(table: Table) -> Stats:
    usual = Stats()._asdict()
    stats = Stats(**{name: table.whole(name, score, 1, 1000) for name, score in usual.items() if name != "SIZ"})
    stats = stats._replace(SIZ=table.read("SIZ", _as_siz, stats.SIZ))
    table.finish("characteristic")
    return stats


def _stated(entry: Table, parts: Sequence[Part], worn: Sequence[Suit]) -> Stated:
    """A strike rank is written as a stat block prints it, with the armour already taken off."""
    penalty = divide(sum(suit.points for suit in worn), 5)
    hit_points = by_part(entry, "hit_points", parts, lambda value: as_whole(value, 1, 1000), 0)
    return Stated(
        hit_points=hit_points if any(hit_points) else (),
        actions=entry.whole("actions", 0, 1, 20),
        strike_rank=entry.read("strike_rank", lambda value: as_whole(value, -100, 1000) + penalty, None),
        damage_modifier=entry.read("damage_modifier", as_dice, None),
        magic_points=entry.read("max_magic_points", lambda value: as_whole(value, 0, 1000), None),
    )


def _as_siz(value: Any) -> int:
    return 0 if isinstance(value, float) and 0 < value < 1 else as_whole(value, 0, 1000)
