"""Battles that the computer has played out."""

from pathlib import Path

from game.bot.players import QuickPlayer
from game.engine.battle import Battle
from game.scenario.reader import parse_scenario
from tests.ui.fights import fight


def played(scenario: str = "", answers: int = 10_000) -> Battle:
    battle = Battle(parse_scenario(scenario or fight(), Path("test.toml")), 4)
    computer = QuickPlayer(battle.rules)
    for _ in range(answers):
        if question := battle.question:
            battle.answer(computer.decide(battle.view(question.side), question))
    return battle
