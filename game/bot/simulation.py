"""Many battles, played by the computer and counted."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from game.bot.players import LEVELS, Player
from game.engine.battle import Battle
from game.engine.questions import Question
from game.engine.ruleset import Scenario


def play_out(battle: Battle, players: Mapping[str, Player]) -> Battle:
    """Until the battle ends, or asks something that none of these players answers."""
    while isinstance(question := battle.question, Question) and question.side in players:
        battle.answer(players[question.side].decide(battle.view(question.side), question))
    return battle


def play_one(scenario: Scenario, levels: Mapping[str, str], seed: int, number: int) -> Battle:
    """The battle of this number in a batch. It depends on nothing but its arguments."""
    own_seed = seed * 1_000_003 + number
    players = {
        side: LEVELS[level](scenario.rules, own_seed * 101 + n + 1) for n, (side, level) in enumerate(levels.items())
    }
    return play_out(Battle(scenario, own_seed), players)


@dataclass
class Tally:
    battles: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    draws: int = 0
    answers: int = 0
    rules_applied: Counter[str] = field(default_factory=Counter)

    def count(self, battle: Battle) -> None:
        assert battle.outcome
        self.battles += 1
        self.answers += battle.answered
        if battle.outcome.winner:
            self.wins[battle.outcome.winner] += 1
        else:
            self.draws += 1
        self.rules_applied.update(rule for record in battle.history for rule in record.event.rules())


def simulate(scenario: Scenario, levels: Mapping[str, str], battles: int, seed: int) -> Tally:
    tally = Tally()
    for number in range(battles):
        tally.count(play_one(scenario, levels, seed, number))
    return tally
