"""Reads a scenario's figures and tables."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from game.board.board import Board
from game.engine.ruleset import FigureEntry, Tables
from game.engine.terms import Terms
from game.rules.arc.model.numbers import BEST_SCORE, MAIN_STATS, PARENTS, STATS, Numbers, read_numbers, read_options
from game.rules.arc.model.state import CONDITIONS, SIZ, SIZES, TRAITS, ArcState, Figure, Sheet
from game.rules.arc.model.weapons import BARE_HANDS, OTHER_SKILLS, WEAPON_SKILLS, Weapon, read_weapon
from game.rules.common.figure_reader import (
    check_mounts,
    mark_noncombatants,
    named,
    read_base,
    read_build,
    read_out,
    to_deploy,
)
from game.rules.common.skill_names import use_our_names
from game.schema.reading import Table, as_whole, known

AVERAGE = 5
FREE_LOAD = 3  # items, besides one for each point of Build


def read_tables(tables: Tables, scenario: Table) -> tuple[Numbers, dict[str, Weapon]]:
    """The stock ones, as the scenario changes them."""
    numbers = read_numbers(tables["numbers"], scenario.table("numbers"))
    read = partial(read_weapon, numbers=numbers)
    stock = {name: read(name, Table(row, [])) for name, row in tables["weapons"].items()}
    return numbers, named(scenario.table("weapons"), read, stock)


def set_up(tables: Tables, scenario: Table, board: Board, terms: Terms, recruits: Sequence[FigureEntry]) -> ArcState:
    numbers, weapons = read_tables(tables, scenario)
    figures = {recruit.name: enrol(numbers, weapons, recruit) for recruit in recruits}
    check_mounts(figures, recruits, lambda figure: figure.sheet.size)
    mark_noncombatants(figures, recruits, terms)
    return ArcState(
        board=board,
        terms=terms,
        figures=figures,
        to_deploy=to_deploy(terms, recruits, figures),
        numbers=numbers,
        options=read_options(scenario.table("options")),
        weapons=weapons,
    )


def enrol(numbers: Numbers, weapons: Mapping[str, Weapon], recruit: FigureEntry) -> Figure:
    entry = recruit.entry
    stats, size = _stats(entry.table("stats")), SIZES.index(entry.one_of("size", SIZES, "medium"))
    traits = frozenset(entry.each("traits", partial(known, names=TRAITS, what="trait")))
    ready, spare = (
        [weapons[name] for name in entry.each(key, partial(known, names=weapons, what="weapon"))]
        for key in ("weapons", "spare")
    )
    natural = [weapon.name for weapon in ready if not weapon.hands]
    sheet = Sheet(
        stats=stats,
        skills=_skills(entry.table("skills"), stats, numbers, weapons),
        natural=tuple(natural or [BARE_HANDS]),
        armour=entry.read("armour", partial(_as_armour, numbers), 0),
        size=size,
        build=read_build(entry, SIZ[size]),
        mov=entry.whole("mov", 0, 0, 100),
        traits=traits,
        species=entry.text("species", "human"),
        art=entry.art("swordsman"),
        picture=recruit.picture,
    )
    held = [weapon for weapon in ready if weapon.hands]
    _check_gear(entry, sheet, held, spare)
    conditions = {name for name in CONDITIONS if entry.flag(name)}
    figure = Figure(
        name=recruit.name,
        side=recruit.side,
        base=read_base(entry, recruit.at, sheet.build.size),
        sheet=sheet,
        held=tuple(weapon.name for weapon in held),
        spare=tuple(weapon.name for weapon in spare),
        lost=_wounds(entry.table("wounds"), stats),
        conditions=frozenset(conditions | {"prone"} if "asleep" in conditions else conditions),
    )
    figure.out = read_out(entry, "" if figure.stamina else "incapacitated", ("incapacitated",))
    if not (figure.out or figure.stamina):
        entry.fault("out", "with no Build or no Control left, it cannot be in the fight")
    return figure


def skill_limit(skill: str, stats: Mapping[str, int], numbers: Numbers, weapons: Mapping[str, Weapon]) -> int:
    """No skill tops the main stat that it hangs from. A weapon skill may hang from either of two."""
    pairs = [weapon.pair for weapon in weapons.values() if weapon.skill == skill and not weapon.is_shield]
    return max(stats[PARENTS[numbers.pairs[pair]]] for pair in pairs or [skill if skill in numbers.pairs else "heavy"])


def _stats(table: Table) -> dict[str, int]:
    stats = {name: table.whole(name, AVERAGE, 1, BEST_SCORE) for name in MAIN_STATS}
    for name, parent in PARENTS.items():
        stats[name] = table.whole(name, min(AVERAGE, stats[parent]), 0, BEST_SCORE)
        if stats[name] > stats[parent]:
            table.fault(name, f"{stats[name]} may not top its parent {parent}, which is {stats[parent]}")
    table.finish("stat")
    return stats


def _skills(table: Table, stats: Mapping[str, int], numbers: Numbers, weapons: Mapping[str, Weapon]) -> dict[str, int]:
    use_our_names(table, ("combat", *WEAPON_SKILLS, *OTHER_SKILLS))
    combat, skills = table.whole("combat", 0, 0, BEST_SCORE), {}
    for name in (*WEAPON_SKILLS, *OTHER_SKILLS):
        limit = skill_limit(name, stats, numbers, weapons)
        skills[name] = table.whole(name, min(combat, limit) if name in WEAPON_SKILLS else 0, 0, BEST_SCORE)
        if skills[name] > limit:
            table.fault(name, f"{skills[name]} may not top the main stat that it hangs from, which is {limit}")
    table.finish("skill")
    return skills


def _wounds(table: Table, stats: Mapping[str, int]) -> dict[str, int]:
    lost = {name: table.whole(name, 0, 0, stats[name]) for name in STATS}
    table.finish("stat")
    return {name: points for name, points in lost.items() if points}


def _as_armour(numbers: Numbers, value: Any) -> int:
    if isinstance(value, str) and not value.strip().isdigit():
        return numbers.armour[known(value, numbers.armour, "armour")]
    return as_whole(value, 0, BEST_SCORE)


def _check_gear(entry: Table, sheet: Sheet, held: Sequence[Weapon], spare: Sequence[Weapon]) -> None:
    hands = 0 if "beast" in sheet.traits else 2
    if sum(weapon.hands for weapon in held) > hands:
        entry.fault("weapons", 'these need more than two hands; make some "spare"' if hands else "a beast has no hands")
    if not all(weapon.hands and hands for weapon in spare):
        entry.fault("spare", "a spare must be something that it can hold")
    load, most = len(held) + len(spare) + bool(sheet.armour), FREE_LOAD + sheet.stats["BU"]
    if load > most:
        entry.fault("spare", f"with its armour it has {load} items, and can carry {FREE_LOAD} + BU = {most}")
