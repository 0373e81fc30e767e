"""Spoils sound files at random, and uses whatever is still accepted.

For a longer run than the tests make: `python -m tests.files.fuzzing FIRST_SEED COUNT`.
"""

import datetime
import json
import random
import re
import sys
import tomllib
import traceback
from copy import deepcopy
from functools import cache
from pathlib import Path

from game.bot.players import LEVELS
from game.disk.errors import FileError
from game.engine.battle import Battle
from game.engine.seating import Seating
from game.files import saves
from game.render.scene import picture_of
from game.rules import RULESETS
from game.scenario.reader import read_scenario
from game.scenario.rulesets import load_ruleset
from game.table.position import position_of
from tests.files.samples import EVERY_KEY

PLACE = Path("spoilt")
_DOCS = Path(__file__).parents[2] / "docs"
_NUMBERS = [0, 0, 1, 2, -1, -40, 7, 20, 60, 100, 1000, 10**9, 10**30, 0.5, 0.001, 1e300, float("nan"), float("inf")]
_TEXTS = [
    "",
    " ",
    "x",
    "0",
    "1D1",
    "100D100",
    "-1D6",
    "1D6-999",
    "1D6+999999999",
    "\x1b[31m",
    "\0",
    "\u00b2",
    "a" * 300,
]
_OTHERS = [True, False, None, [], [[]], ["x", 1], {}, {"x": {}}, datetime.date(2000, 1, 1)]


def places(value):
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(part, dict | list):
            yield from places(part)


def spoilt(sound, chance, within=None):
    """A copy with a value or two lost, doubled, replaced, or taken from elsewhere in the file."""
    document = deepcopy(sound)
    for _ in range(chance.choice([1, 1, 2])):
        spots = list(places(document[within])) if within and document.get(within) else list(places(document))
        holder, key = chance.choice(spots)
        old, way = holder[key], chance.random()
        if way < 0.12:
            del holder[key]
        elif way < 0.22:
            other, its_key = chance.choice([spot for spot in spots if type(spot[0]) is type(holder)])
            if isinstance(holder, list):
                holder.insert(key, deepcopy(old))
            else:
                holder[its_key] = deepcopy(other[its_key])
        elif way < 0.45:
            holder[key] = deepcopy(chance.choice([one[at] for one, at in spots if type(one[at]) is type(old)]))
        else:
            alike = _TEXTS if isinstance(old, str) else _NUMBERS if type(old) in (int, float) else _OTHERS
            holder[key] = deepcopy(chance.choice(alike if way < 0.85 else _NUMBERS + _TEXTS + _OTHERS))
    return document


@cache
def sound_scenario(rules, number=0):
    """The manual's example or, by number, a brawl of stock figures, with every table that it uses written out."""
    stock = random.Random(number).sample(list(load_ruleset(rules).setup.stock), 3)
    page = {"grid": "scenarios", "ranks": "ranks-scenarios", "arc": "arc-scenarios"}.get(rules)
    if number == 0 and page:
        document = tomllib.loads(re.search(r"```toml\n(.*?)```", (_DOCS / f"{page}.md").read_text("utf-8"), re.S)[1])
    elif number == 1 and rules == "grid":
        document = tomllib.loads(EVERY_KEY)
    else:
        figures = [
            {"name": f"F{n}", "side": ("Red", "Blue")[n % 2], "like": like, "at": [5 * n, 0]}
            for n, like in enumerate(stock)
        ]
        document = {"rules": rules, "map": {"rows": ["." * 18] * 8}, "figures": figures}
    return json.loads(json.dumps(read_scenario(document, PLACE).document))


@cache
def sound_save(rules, number=0):
    battle = Battle(read_scenario(deepcopy(sound_scenario(rules, number)), PLACE), number)
    play(battle, "quick", 25)
    orders = {
        side: {order.name: order.brisk for order in battle.rules.tactics.standing_orders}
        for side in battle.state.terms.sides
    }
    return json.loads(saves.encode(battle, seating=Seating(orders=orders)))


def play(battle, level, answers, seed=0):
    rules, player = battle.rules, LEVELS[level](battle.rules, seed)
    for _ in range(answers):
        if not (question := battle.question):
            return
        if not hasattr(question, "side"):
            battle.answer(question.dice)
            continue
        view = battle.view(question.side)
        answer = saves.seating_of(battle).answer_by_orders(battle) or player.decide(view, question)
        (
            rules.display.prompt(view, question),
            rules.display.wording(view, question, answer),
            rules.display.forecast(view, question, answer),
        )
        battle.answer(answer)


def use(battle, seed, answers=20, draws=False):
    """What the window would do with it: show it, play on, tell the log, and save."""
    rules = battle.rules
    for level in ("quick", "random"):
        for name in battle.state.figures:
            rules.display.card(battle.state, name)
        (
            rules.display.miniatures(battle.state),
            rules.display.turn_order(battle.state),
            rules.display.track(battle.state),
        )
        play(battle, level, answers // 2, seed)
    for record in battle.history:
        rules.display.line(record.event)
    if draws:
        picture_of(position_of(rules, battle.state, list(battle.state.terms.sides)), (160, 90))
    saves.decode(saves.encode(battle), PLACE)


def try_scenario(rules, seed, kinds=2, **how):
    """Whether it was accepted."""
    document = spoilt(sound_scenario(rules, seed % kinds), random.Random(seed))
    try:
        scenario = read_scenario(document, PLACE)
    except FileError:
        return False
    if scenario.is_playable:
        use(Battle(scenario, seed), seed, **how)
    return True


def try_save(rules, seed, kinds=1, **how):
    chance = random.Random(seed)
    document = spoilt(sound_save(rules, seed % kinds), chance, chance.choice(["history", "history", "answers", None]))
    try:
        battle = saves.load_save(json.dumps(document, default=str), PLACE)
    except FileError:
        return False
    use(battle, seed, **how)
    return True


def main(first, count):
    seen = set()
    for attempt in (try_scenario, try_save):
        for rules in RULESETS:
            accepted = 0
            for seed in range(first, first + count):
                try:
                    accepted += attempt(rules, seed, kinds=12, draws=seed % 10 == 0)
                except Exception as error:
                    frame = traceback.extract_tb(error.__traceback__)[-1]
                    if (where := f"{frame.filename}:{frame.lineno}") not in seen:
                        print(f"{attempt.__name__} {rules} {seed}: {error!r:.150} at {where}", flush=True)
                    seen.add(where)
            print(f"{attempt.__name__} {rules}: {accepted} of {count} accepted", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
