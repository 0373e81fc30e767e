"""Random play, with a GM who rules at random."""

import random
from collections import Counter
from pathlib import Path

import pytest

from game.board.base import Base
from game.bot.players import LEVELS
from game.engine.battle import Battle
from game.engine.dice import Roll
from game.engine.fog import apply_event
from game.engine.questions import RefusedError
from game.engine.rulings import Ruling
from game.files import saves
from tests.checker import _check_bases, _check_line, _check_screen, _own_check, facts
from tests.generated import random_scenario


def random_ruling(battle, chance):
    kind = "rewind" if battle.outcome and chance.random() < 0.3 else chance.choice(battle.rulings).name
    ruling, number = Ruling(kind), 0
    board = battle.state.board.map
    while number < len(blanks := battle.blanks(ruling)):
        blank, number = blanks[number], number + 1
        if blank.field == "at":
            value = chance.randint(-1, board.width), chance.randint(-1, board.height)
        elif blank.field == "area":
            value = Base(*(chance.randint(-1, most) for most in (board.width, board.height) * 2))
        elif blank.field == "text":
            figures = (f'like = "{name}"\ncount = 2' for name in battle.rules.setup.stock)
            value = chance.choice(["2D6+1", "d20", "?"] if ruling.ruling == "roll" else [*figures, "?"])
        else:
            value = chance.choice(
                range(blank.low, blank.high + 1) if blank.field == "amount" else blank.choices or [None]
            )
        ruling = ruling.having(blank.field, value)
    return ruling


def play_with_rulings(seed, steps, level="random", rules="grid"):
    battle, chance, made = Battle(random_scenario(seed, rules), seed), random.Random(seed), Counter()
    player = LEVELS[level](battle.rules, seed)
    for _ in range(steps):
        question = battle.question
        if question is None or chance.random() < (0.2 if getattr(question, "at_boundary", True) else 0.4):
            made += rule_at_random(battle, chance)
        elif isinstance(question, Roll):
            battle.answer(chance.randint(question.dice, question.dice * question.sides))
        else:
            view = battle.view(question.side)
            answer = player.decide(view, question)
            if chance.random() < 0.1:
                _check_screen(battle, view, question, answer)
            battle.answer(answer)
        _own_check(battle.rules, "check")(battle.state)
        if not battle.record().answers:
            _check_bases(battle)
    rebuilt = battle.scenario.start.copy()
    for record in battle.history:
        apply_event(rebuilt, record.event)
        _check_line(battle.rules, record.event)
    assert facts(rebuilt) == facts(battle.state)
    return made


def rule_at_random(battle, chance):
    ruling, before = random_ruling(battle, chance), list(battle.history)
    try:
        battle.rule(ruling)
    except RefusedError as error:
        assert error.refusal.reason
        assert battle.history == before
        return Counter()
    since = battle.history[0 if ruling.ruling == "rewind" else len(before) :]
    assert battle.outcome or any(getattr(record.event, "text", "").startswith("GM") for record in since)
    if chance.random() < 0.4:
        twin = saves.decode(saves.encode(battle), Path("ruled"))
        assert not twin.is_rewound
        assert (twin.history, twin.record(), facts(twin.state)) == (
            battle.history,
            battle.record(),
            facts(battle.state),
        )
    return Counter([ruling.ruling])


@pytest.mark.parametrize("seed", range(6))
def test_random_rulings_break_nothing(seed):
    assert play_with_rulings(seed, 100, "quick" if seed % 2 else "random").total() > 3
