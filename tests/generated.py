"""Scenarios made at random from every kind of ground and every stock figure."""

import random
from pathlib import Path

from game.files.errors import FileError
from game.files.rulesets import load_ruleset
from game.files.scenarios import read_scenario


def random_scenario(seed):
    chance = random.Random(seed)
    width, height = chance.randint(8, 14), chance.randint(7, 11)
    document = {
        "fog": chance.random() < 0.3,
        "round_limit": 12,
        "map": _map(chance, width, height),
        "options": {key: chance.random() < 0.5 for key in ("squeeze", "mount_actions", "reroll_initiative")}
        | {"areas": chance.choice(["templates", "squares"]), "wind": chance.choice(["none", "none", "light"])},
        "figures": [],
    }
    sides = ["Red", "Blue", "Gold"][: chance.choice([2, 2, 3])]
    stock = list(load_ruleset("grid").stock)
    wanted = chance.randint(4, 9)
    while len(document["figures"]) < wanted:
        number = len(document["figures"])
        entry = {
            "name": f"F{number}",
            "side": sides[number % len(sides)],
            "like": chance.choice(stock),
            "at": [chance.randrange(width), chance.randrange(height)],
            **{key: chance.random() < 0.08 for key in ("hidden", "unaware", "surprised", "prone", "turned")},
        }
        entry |= {"arrives": 2} if chance.random() < 0.08 else {}
        entry |= {"mount": chance.choice(["horse", "warhorse", "griffin", "elephant"])} if chance.random() < 0.1 else {}
        entry |= {"count": 5} if entry["like"] in ("giant rat", "imp") and number > 1 else {}
        try:
            read_scenario(document | {"figures": [*document["figures"], entry]}, Path("generated"))
        except FileError:
            continue
        document["figures"].append(entry)
    zone = [0, 0, 4, height]
    aims = [
        {"deploy": zone},
        {"exit": zone, "escape": 2},
        {"hold": zone, "hold_for": 3},
        {"rout": 50},
        {"fell": "F1"},
        {},
    ]
    document["sides"] = [{"name": "Red", **chance.choice(aims)}]
    return read_scenario(document, Path("generated"))


def _map(chance, width, height):
    def line(length=1):
        x, y = chance.randrange(1, width - length), chance.randrange(1, height - length)
        return chance.choice([[x, y, x + length, y], [x, y, x, y + length]])

    symbols = "." * chance.choice([25, 80]) + "#t:%~wo/"
    found = {
        "rows": ["".join(chance.choices(symbols, k=width)) for _ in range(height)],
        "walls": [line(chance.randint(1, 3)) for _ in range(chance.randint(0, 4))],
        "windows": [line() for _ in range(chance.randint(0, 1))],
        "doors": [{"at": line(), "state": chance.choice(["open", "shut", "locked", "secret"])} for _ in range(3)],
        "light": chance.choice(["lit", "lit", "dim", "dark"]),
        "lights": [{"at": [2, 2]}],
    }
    if chance.random() < 0.3:
        edge = chance.randrange(2, width - 3)
        found["heights"] = ["0" * edge + "11" + "2" * (width - edge - 2)] * height
    return found
