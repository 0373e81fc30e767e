"""What the display functions return is sent to a player as JSON, so it must be plain data that tells no secrets."""

import re
from copy import copy

import msgspec
import pytest

from game.bot.players import LEVELS
from game.engine.battle import Battle
from game.engine.display import (
    AreaTemplate,
    Card,
    DeclaredAction,
    DroppedItem,
    Forecast,
    LightArea,
    Line,
    Miniature,
    Track,
    TurnPlace,
    Wording,
)
from game.rules import RULESETS
from tests.generated import random_scenario


def questions(rules, seed, most=80):
    """Yield a battle under fog at each of its first questions, played at random."""
    battle = Battle(random_scenario(seed, rules, fog=True), seed)
    player = LEVELS["random"](battle.rules, seed)
    for _ in range(most):
        if not battle.question:
            return
        yield battle
        battle.answer(player.decide(battle.view(battle.question.side), battle.question))


def about_the_question(display, view, question):
    """Return the prompt, and the wording and forecast of some of the answers, each with its declared type."""
    answers = question.answers[:: len(question.answers) // 6 + 1]
    return [
        (display.prompt(view, question), str),
        ([display.wording(view, question, one) for one in answers], list[Wording]),
        ([display.forecast(view, question, one) for one in answers], list[Forecast | None]),
    ]


def about_the_board(display, view):
    miniatures = display.miniatures(view)
    return [
        (miniatures, list[Miniature]),
        ([display.card(view, one.name) for one in miniatures], list[Card]),
        (display.turn_order(view), list[TurnPlace]),
        (display.track(view), Track | None),
        (display.intentions(view), list[DeclaredAction]),
        (display.dropped_items(view), list[DroppedItem]),
        (display.patches(view), list[LightArea]),
        (display.area_templates(view), list[AreaTemplate]),
    ]


def as_json(value, kind):
    sent = msgspec.json.encode(value)
    assert msgspec.json.decode(sent, type=kind) == value
    return sent.decode()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", RULESETS)
def test_all_that_is_shown_survives_json_and_names_nobody_unseen(rules, seed):
    for battle in questions(rules, seed):
        display, side = battle.rules.display, battle.question.side
        view = battle.view(side)
        shown = about_the_question(display, view, battle.question) + about_the_board(display, view)
        words = set(re.findall(r"F\d+(?: \d+)?", " ".join(as_json(*pair) for pair in shown)))
        assert words <= {word for name in view.figures for word in re.findall(r"F\d+(?: \d+)?", name)}
    for entry in battle.history:
        as_json(display.line(entry.event), Line | None)


@pytest.mark.parametrize("rules", RULESETS)
def test_a_defence_against_an_unseen_attacker_gives_neither_its_name_nor_its_odds(rules):
    battles = (battle for seed in range(30) for battle in questions(rules, seed))
    battle = next(one for one in battles if one.question.topic == "defence")
    display, question = battle.rules.display, battle.question
    view = copy(battle.view(question.side))
    assert display.forecast(view, question, question.answers[0])

    view.figures = {name: figure for name, figure in view.figures.items() if name != question.about}

    assert all(display.forecast(view, question, answer) is None for answer in question.answers)
    assert question.about not in " ".join(as_json(*pair) for pair in about_the_question(display, view, question))
