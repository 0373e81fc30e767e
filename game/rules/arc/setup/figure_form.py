"""Lays a figure's keys out for the designer, with the defaults that follow from the rest of its entry."""

from game.engine.ruleset import Entry, Tables
from game.rules.arc.model.weapons import OTHER_SKILLS, WEAPON_SKILLS
from game.rules.arc.setup import keys
from game.rules.arc.setup.figure_reader import read_alone
from game.rules.common import figure_keys as common
from game.schema.forms import Form, Section
from game.schema.keys import choice
from game.schema.reading import Table


def figure_form(stock: Tables, entry: Entry, tables: Entry) -> Form:
    """Return the designer's pages for this figure. The entry may be faulty."""
    numbers, _, figure = read_alone(stock, entry, tables)
    sheet, stats, given = figure.sheet, figure.sheet.stats, Table(entry, [])
    level = given.data.get("armour")  # a bare level, such as a hide's, stays among the choices
    body = (
        keys.SIZE,
        common.SHAPE,
        keys.MOV.but(default=numbers.metres[stats["CO"]]),
        choice("armour", "Armour", [*numbers.armour, *[str(level)] * isinstance(level, int)], default="none"),
        common.SPECIES,
        common.mount_key(stock["figures"], ("mount", "war mount")),
        *common.reach_and_base_keys(sheet.build.size),
    )
    combat = keys.COMBAT.read(given.table("skills"))
    points = ", ".join(str(stats["IN"] * age) for age in range(1, 5))
    budget = f"By its Intellect it has {points} points at ages up to 15, 30, 45 and 60. This is only a guide."
    load = f"It can carry {keys.FREE_LOAD + stats['BU']} items, armour and shield among them."
    return {
        "Figure": [
            Section("Main stats", keys.MAIN_STAT_KEYS, 4),
            Section("Lesser stats", keys.lesser_stat_keys(stats), 4),
            Section("Body", body, 4),
            Section("Traits", [keys.TRAITS]),
        ],
        "Skills": [
            Section("Weapon skills", [keys.COMBAT, *(keys.skill_key(one, combat) for one in WEAPON_SKILLS)], 4, budget),
            Section("Other skills", [keys.skill_key(name) for name in OTHER_SKILLS], 4),
        ],
        "Weapons": [Section("Ready", [common.WEAPONS], note=load), Section("Spare", [common.SPARE])],
        **common.look_page(sheet.art),
    }
