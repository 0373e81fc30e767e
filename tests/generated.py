"""Scenarios made at random from every kind of ground and every stock figure."""

import random
from functools import cache
from pathlib import Path

from game.disk.errors import FileError
from game.scenario.reader import read_scenario
from game.scenario.rulesets import load_ruleset

_FLAGS = ("hidden", "unaware", "surprised", "prone", "turned")
_MOST_TRIES = 500


def random_scenario(seed, rules="grid", more=None, square=2, **keys):
    """`more(chance, entry)` gives a figure further keys, `square` is the map's scale, and `keys` go at the top."""
    chance, ruleset = random.Random(seed), load_ruleset(rules)
    width, height = chance.randint(8, 14), chance.randint(7, 11)
    document = {
        "rules": rules,
        "fog": chance.random() < 0.3,
        "round_limit": 12,
        "map": _map(chance, width, height) | {"square": square},
        "figures": [],
    } | keys
    if options := {field.name: _option(chance, field) for field in ruleset.setup.option_keys}:
        document.setdefault("options", options)
    sides = ["Red", "Blue", "Gold"][: chance.choice([2, 2, 3])]
    wanted, (flags, mounts, tiny) = chance.randint(4, 9), _accepted(rules)
    for _ in range(_MOST_TRIES):
        number = len(document["figures"])
        entry = {
            "name": f"F{number}",
            "side": sides[number % len(sides)],
            "like": chance.choice(list(ruleset.setup.stock)),
            "at": [chance.randrange(width), chance.randrange(height)],
            **{key: chance.random() < 0.08 for key in flags},
        }
        entry |= {"arrives": 2} if chance.random() < 0.08 else {}
        entry |= {"mount": chance.choice(mounts)} if mounts and chance.random() < 0.1 else {}
        entry |= {"count": 5} if entry["like"] in tiny and number > 1 else {}
        entry |= more(chance, entry) if more else {}
        try:
            read_scenario(document | {"figures": [*document["figures"], entry]}, Path("generated"))
        except FileError as error:
            refused = error
            continue
        document["figures"].append(entry)
        if number + 1 == wanted:
            break
    else:
        raise refused
    zone = [0, 0, 4, height]
    aims = [
        {"deploy": zone},
        {"exit": zone, "escape": 2},
        {"hold": zone, "hold_for": 3},
        {"rout": 50},
        {"fell": "F1"},
        {"outlast": True},
        {},
    ]
    document.setdefault("sides", [{"name": "Red", **chance.choice(aims)}])
    return read_scenario(document, Path("generated"))


def odd_figures(rules):
    """A `more` that scatters a stock figure's numbers, and lends it other figures' arms and armour."""
    stock = load_ruleset(rules).setup.stock

    def more(chance, entry):
        if chance.random() < 0.3:
            return {}
        own, keys = stock[entry["like"]], {}
        for table, least, most in (("stats", 0.4, 1.8), ("skills", 0, 2.4)):
            numbers = {key: value for key, value in own.get(table, {}).items() if isinstance(value, int)}
            keys[table] = {key: round(value * chance.uniform(least, most)) for key, value in numbers.items()}
        for kit in ("weapons", "spare", "armour", "spells"):
            lender = chance.choice(list(stock.values()))
            keys |= {kit: lender[kit]} if kit in lender and chance.random() < 0.4 else {}
        return keys

    return more


@cache
def _accepted(rules):
    """The flags that the ruleset's figures take, the stock figures that are ridden, and those that share squares."""
    ruleset = load_ruleset(rules)

    def alone(like, **keys):
        entry = {"name": "F", "side": "Red", "like": like, "at": [0, 0]} | keys
        try:
            return read_scenario({"rules": rules, "map": {"rows": ["." * 8] * 8}, "figures": [entry]}, Path("trial"))
        except FileError:
            return None

    stock = ruleset.setup.stock
    ridden = [entry.get("mount") for entry in stock.values()]
    return (
        [flag for flag in _FLAGS if alone(next(iter(stock)), **{flag: True})],
        [name for name, entry in stock.items() if name in ridden or "mount" in str(entry.get("traits"))],
        [name for name in stock if (one := alone(name)) and one.start.figures["F"].to_a_square > 1],
    )


def _option(chance, field):
    if field.kind == "flag":
        return chance.random() < 0.5
    values = range(field.low, field.high + 1) if field.kind == "number" else field.choices
    return chance.choice(values) if values and chance.random() < 0.5 else field.default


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
