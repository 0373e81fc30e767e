"""Getting the right weapon in hand: drawn, picked up, pulled out, or swapped for a bow."""

from collections.abc import Iterator

from game.board.scale import Metres
from game.engine.questions import Advice, Answer, Question
from game.rules.grid.model.rolls import chance_of_success
from game.rules.grid.model.skills import skill
from game.rules.grid.model.state import GridState
from game.rules.grid.model.wielding import free_hands
from game.rules.grid.tactics.values import (
    best_arm,
    shooting_arm,
    weapon_rating,
)


def rearming_advice(view: GridState, question: Question, gap: Metres, wants_melee: bool) -> Iterator[Advice]:
    """Rate the answers that get a better weapon in hand. `gap` is the metres to the nearest enemy."""
    figure = view.figures[question.figure]
    if not figure.profile.has_hands:
        return
    arm, missile = best_arm(view, figure), shooting_arm(view, figure)
    now = weapon_rating(figure, arm.weapon) if arm else 0
    is_close = gap <= 4 or wants_melee
    if missile and not (is_close and missile.weapon.load) and not wants_melee:
        return

    def gain(name: str | None) -> float:
        """Return how many times better the named weapon would be than the one in hand, or 0 if it is of no use now."""
        weapon = view.weapons[name or ""]
        if weapon.range:
            return 0 if is_close or gap <= 8 or weapon.load or (arm and arm.item and not arm.weapon.shield) else 2
        return 0 if weapon.shield else weapon_rating(figure, weapon) / max(now, 1)

    wanted = max((item.name for item in figure.spare), key=gain, default=None)
    if wanted and gain(wanted) > 1.3:
        if draws := [answer for answer in question.answers if answer == Answer("draw", using=wanted)]:
            yield Advice(draws[0], 0.45, f"{figure.name} needs a better weapon in hand.")
        elif question.topic == "turn" and figure.actions and len(free_hands(view, figure)) < view.weapons[wanted].hands:
            useless = [item.name for item in figure.items if view.weapons[item.name].range]
            yield from (Advice(Answer("drop", using=name), 0.45, "It is no use this close.") for name in useless[:1])
        return
    for answer in (answer for answer in question.answers if answer.verb in ("pull-out", "pick-up")):
        weapon = view.weapons[answer.using or ""]
        if (
            not weapon.range
            and gain(answer.using) > 1.3
            and len(free_hands(view, figure)) >= weapon.hands
            and (answer.target or answer.at)
        ):
            chance = chance_of_success(skill(view, figure, "brawn").total) if answer.verb == "pull-out" else 0.6
            yield Advice(answer, 0.5 * chance, f"{figure.name} needs a better weapon.")
