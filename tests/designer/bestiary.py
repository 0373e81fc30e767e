"""Creatures of our own, in the Mythras Encounter Generator's form."""

from pathlib import Path

from game.scenario.reader import read_scenario
from game.scenario.rulesets import load_ruleset

RULES = load_ruleset("grid")


def weapon(name, damage, kind="1h-melee", **more):
    usual = {"ap": 5, "hp": 9, "size": "M", "reach": "M", "range": "", "effects": "", "add_damage_modifier": True}
    return usual | {"name": name, "damage": damage, "type": kind} | more


def locations(*rows):
    return [dict(zip(("name", "range", "hp", "ap"), row, strict=True)) for row in rows]


REEVE = {
    "name": "Marsh reeve",
    "stats": [{"STR": 7}, {"CON": 10}, {"SIZ": 15}, {"DEX": 12}, {"INT": 9}, {"POW": 8}, {"CHA": 6}],
    "skills": [{"Endurance": 61}, {"Willpower": 37}, {"Evade": 44}, {"Eel lore": 80}],
    "folk_spells": ["Heal", "Call Eels"],
    "hit_locations": locations(
        ("Right leg", "01-03", 9, 1), ("Left Leg", "04-06", 9, 1), ("Abdomen", "07-09", 10, 3),
        ("Chest", "10-12", 11, 3), ("Right Arm", "13-15", 8, 0), ("Left arm", "16-18", 8, 0), ("Head", "19-20", 9, 4),
    ),
    "combat_styles": [
        {"name": "Reeve", "value": 58, "weapons": [weapon("Dagger", "1d4+2"), weapon("Eel fork", "1d8+1")]},
        {"name": "Fowler", "value": 71, "weapons": [
            weapon("Eel fork", "1d8+1"), weapon("Wicker shield", "1d2", "shield"),
            weapon("Reed bow", "1d6", "ranged", range="10/70/140", reach="-", effects="Impale, Whistle"),
        ]},
    ],
    "attributes": {
        "action_points": 3, "damage_modifier": "+1d4", "magic_points": 13, "strike_rank": "7(10-3)", "movement": "6m",
    },
    "notes": None,
}  # fmt: skip
WYRM = {
    "name": "Peat wyrm",
    "stats": [{"STR": 35}, {"CON": 20}, {"SIZ": 38}, {"DEX": 9}, {"INS": 11}, {"POW": 10}],
    "skills": [],
    "hit_locations": locations(
        ("Tail", "01-06", 11, 5), ("Coil", "07-12", 13, 5), ("Coil", "13-19", 14, 5), ("Head", "20", 12, 6)
    ),
    "combat_styles": [
        {"value": 66, "weapons": [weapon("Bite", "1d10", size="C", ap=0, hp=0), weapon("Stare", "Special")]}
    ],
    "attributes": {"damage_modifier": "+1d8+1d6", "strike_rank": "10", "movement": "4, 12 flying"},
    "natural_armor": True,
}
GHOST = {"name": "Fen light", "stats": [{"INT": 9}, {"POW": 14}], "skills": [], "hit_locations": []}


def staged(entries, tables, folder=Path(), rows=("." * 20,) * 6):
    figures = [
        {"side": ("Red", "Blue")[number % 2], "at": [4 * number, 1]} | entry for number, entry in enumerate(entries)
    ]
    return read_scenario({"map": {"rows": list(rows)}, "figures": figures, **tables}, folder / "test.toml")
