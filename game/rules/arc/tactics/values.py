"""Turns exact odds into a worth, in figures. The numbers here are judgement, not rules."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.questions import Answer
from game.rules.arc.model.state import ArcState, Figure, copy_declaring
from game.rules.arc.play import blows
from game.rules.arc.play.blows import DEFEND, Blow, Odds
from game.rules.arc.play.declaring import RUN

FELLING = 0.25  # the share of a figure's worth that goes only with its last point
STUNNING = 0.55
HOLDING = 0.3  # the share of a figure's worth for holding it while a friend is at hand to strike it
THROWING = 0.05
HELP_METRES = 6  # how near to a held figure a friend must be to count as at hand


class Danger(NamedTuple):
    """The expected cost of one attack to its target, if the target defends (`met`) and if it does not (`unmet`)."""

    met: float
    unmet: float

    def shared(self, among: int) -> "Danger":
        """Return one target's share of the danger among so many targets, which is larger if it will not defend."""
        return Danger(self.met / among, self.unmet / among**0.5)


def figure_value(view: ArcState, figure: Figure) -> float:
    """Return the score for taking a figure out of the fight: by its stamina, less for a mount, more for one to fell."""
    is_wanted = any(orders.fell == figure.name for orders in view.terms.sides.values())
    return (0.4 + 0.06 * figure.stamina) * (0.4 if figure.is_steed else 2 if is_wanted else 1)


def has_help(view: ArcState, blow: Blow) -> bool:
    """Say whether an attacker has a friend near its target."""
    near = view.enemies_near(blow.target, view.board.squares_within(HELP_METRES))
    return any(one.can_act and one.side == blow.attacker.side and one.name != blow.attacker.name for one in near)


def blow_value(view: ArcState, blow: Blow, odds: Odds) -> float:
    """Return the expected score of a blow with these odds: the share of its target's value that it takes away."""
    target = blow.target
    if not blow.weapon:
        if target.is_helpless:
            return 0
        throwing = THROWING * (blow.verb == "wrestle" and "prone" not in target.conditions)
        return odds.hit * figure_value(view, target) * (HOLDING if has_help(view, blow) else throwing)
    left = max(target.stamina, 1)
    share_lost = sum(
        share * (1 if dealt >= left else (1 - FELLING) * dealt / left) for dealt, share in odds.damage.items()
    )
    return figure_value(view, target) * (share_lost + odds.stun * STUNNING * (not target.is_helpless))


def danger(view: ArcState, blow: Blow) -> Danger:
    """Return what a blow would cost its target, if that defends and if it does not."""
    attack = blows.attack_score(view, blow)

    def cost_at_best_defence(action: Answer) -> float:
        """Return the blow's expected score against the best defence of a target that has declared this action."""
        choices = blows.defences(view, blow._replace(target=copy_declaring(blow.target, action))).values()
        return min(blow_value(view, blow, blows.odds(view, blow, attack, against)) for against in choices)

    return Danger(cost_at_best_defence(DEFEND), cost_at_best_defence(RUN))


def cost_of_attacks(view: ArcState, figure: Figure, dangers: Sequence[Danger]) -> float:
    """Return the expected cost of these attacks to a figure that spends its defences where they save most."""
    savings = sorted((one.unmet - one.met for one in dangers), reverse=True)
    total = sum(one.unmet for one in dangers) - sum(savings[: _defences_expected(view, figure)])
    return min(total, 1.1 * figure_value(view, figure))


def _defences_expected(view: ArcState, figure: Figure) -> int | None:
    """Count a figure's defences, or return None for no limit. One that has yet to declare is expected to attack."""
    if figure.can_act and not figure.turn.action:
        figure = copy_declaring(figure, Answer("attack"))
    return blows.defences_left(view, figure)
