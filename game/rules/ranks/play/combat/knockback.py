"""Knockback: being thrown back by a blow, and hitting something on the way. Also where flung items land."""

from game.board.base import DIRECTIONS, METRES_PER_SQUARE, Square
from game.engine.dice import Roll
from game.engine.procedure import Procedure, pick
from game.rules.common.arithmetic import divide
from game.rules.common.pushing import push, where_item_lands
from game.rules.d100.skills import Modifier
from game.rules.ranks.model.skills import characteristic_skill, modified_skill
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.play.combat.armour import armour_against_collision
from game.rules.ranks.play.combat.blow import Blow, Effect
from game.rules.ranks.play.combat.wounds import fall_prone, hurt
from game.rules.ranks.play.steps import note, passes_test, roll_location


def knockback_distance(blow: Blow, effect: Effect | None, damage: int) -> tuple[int, int]:
    """Return the metres of knockback, and the multiple of DEX needed to stay up. `damage` is before armour or parry."""
    if effect in ("bash", "chop"):
        return damage // 5, 5
    if blow.aspect == "thrust":
        return 0, 0
    return divide(max(damage - blow.target.profile.stats.SIZ, 0), 5), 3


def knock_back(state: RankState, blow: Blow, effect: Effect | None, damage: int) -> Procedure[bool]:
    """Push the blow's target back and test its footing, or a rider's seat. Return whether it was thrown or unseated."""
    figure, (metres, times) = blow.target, knockback_distance(blow, effect, damage)
    is_fixed = not figure.on_board or figure.out == "dead" or figure.profile.is_vehicle
    if not metres or is_fixed or figure is blow.attacker:
        return False
    if figure.mount:
        yield note("knockback", figure, "reels in the saddle.", "bad")
        if not (yield from passes_test(state, figure, modified_skill(state, figure, "ride"), "ride", "mounted")):
            yield from fall_prone(state, figure, "mounted")
        return not figure.mount
    yield note("knockback", figure, f"is thrown back {metres} m.", "bad")
    pushed = yield from push(state, figure, blow.attacker.base, metres, over_edges=False)
    if pushed.collided:
        yield from _collide(state, figure, metres - pushed.squares * METRES_PER_SQUARE)
    for _ in range(metres):
        if figure.out or figure.is_prone:
            break
        if not (
            yield from passes_test(state, figure, characteristic_skill(figure, "DEX", times), "footing", "knockback")
        ):
            yield from fall_prone(state, figure, "knockback")
    return True


def _collide(state: RankState, figure: Figure, metres: int) -> Procedure[None]:
    """Deal 1D6 to a random location for each metre that the figure had still to go when it hit something solid."""
    yield note("obstacles", figure, "is slammed into something hard.", "bad")
    for _ in range(metres):
        if figure.out == "dead":
            return
        damage = yield Roll("collision", figure.name, 6)
        part = yield from roll_location(figure)
        steps = [Modifier("collision 1D6", damage, "obstacles"), *armour_against_collision(state, figure, part)]
        yield from hurt(state, figure, part, sum(step.amount for step in steps), "obstacles", steps)


def scatter(state: RankState, figure: Figure, start: Square, metres: int) -> Procedure[Square]:
    """Return the square where a thing lands after flying so many metres in a random direction. Walls stop it."""
    if metres <= 0:
        return start
    return where_item_lands(state.board, start, (yield from pick("direction", figure, DIRECTIONS)), metres)
