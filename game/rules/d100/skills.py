"""A percentile skill, and the labelled modifiers to it."""

from typing import NamedTuple


class Modifier(NamedTuple):
    label: str
    amount: int
    rule: str


class Skill(NamedTuple):
    name: str
    base: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def total(self) -> int:
        """Return the base with every modifier added."""
        total = self.base
        for modifier in self.modifiers:
            total += modifier.amount
        return total

    def plus(self, label: str, amount: int, rule: str) -> "Skill":
        """Return the skill with one more modifier, or unchanged if the amount is 0."""
        return Skill(self.name, self.base, (*self.modifiers, Modifier(label, amount, rule))) if amount else self

    def lowered(self, excess: int) -> "Skill":
        """Return the skill less `excess`, the amount by which the best skill in an opposed test is over 100."""
        return self.plus("skill over 100", -excess, "over-100")
