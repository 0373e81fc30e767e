"""Who answers for each side, apart from the people at the table: the computer, and standing orders."""

from dataclasses import dataclass, field

from game.engine.battle import Battle
from game.engine.questions import Answer, Question


@dataclass
class Seating:
    computers: dict[str, str] = field(default_factory=dict)  # the level of each side that the computer plays
    orders: dict[str, dict[str, str]] = field(default_factory=dict)  # by side or figure, then by standing order

    def answer_by_orders(self, battle: Battle) -> Answer | None:
        """Return what the standing orders answer to the open question, or None if they do not cover it."""
        question = battle.question
        if not self.orders or not isinstance(question, Question) or question.side in self.computers:
            return None
        return battle.rules.tactics.by_orders(battle.view(question.side), question, self.orders)
