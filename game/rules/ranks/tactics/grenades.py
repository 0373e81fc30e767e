"""Throwing grenades, and getting away from them."""

from collections.abc import Iterator

from game.board.base import Base, Square
from game.engine.questions import Advice, Answer, Moves
from game.rules.ranks.model.current_numbers import metres_per_rank
from game.rules.ranks.model.gear import Item, Weapon
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.play.combat.grenades import GrenadeAim, blast_dice, blast_radius
from game.rules.ranks.play.combat.odds import throw_chances
from game.rules.ranks.play.intents.action_limits import cannot_attack, is_melee_attack
from game.rules.ranks.play.intents.question import MOVE
from game.rules.ranks.play.intents.strike_ranks import first_moving_rank
from game.rules.ranks.tactics.values import fighter_value
from game.rules.ranks.tactics.weighing import IntentRater

ASTRAY = 6  # the most metres that a miss lands off
NEAR_MISS = 0.45  # a miss does this share of the harm of a good throw
SECOND = 0.4  # a grenade is worth this share where another is going to burst
DRAWING = 0.75  # a grenade that has still to be drawn is worth this share of one in hand


def _value_lost_to_blast(view: RankState, weapon: Weapon, at: Square, victim: Figure, place: Base) -> float:
    """Estimate the value that a victim at `place` loses to a grenade bursting at `at`, from its mean damage."""
    armour = sum(one.points for one in victim.worn) + sum(victim.profile.hide)
    through = blast_dice(view, weapon, at, place).average - 2.5 * armour / len(victim.worn)
    return fighter_value(view, victim) * min(max(through, 0) / max(victim.total, 1), 0.9)


def _endangers_friends(view: RankState, thrower: Figure, weapon: Weapon, at: Square) -> bool:
    """Say whether a throw could catch friends where they stand or mean to go, even if it goes astray."""
    squares = view.board.squares_within(blast_radius(weapon)) + view.board.squares_to_cover(ASTRAY)
    places = [thrower.base]
    for friend in view.figures.values():
        if friend.side == thrower.side and friend.on_board and friend.out in ("", "unconscious"):
            deed = friend.intent.deed
            quarry = view.figures.get(deed.target or "") if deed and is_melee_attack(view, friend, deed) else None
            places += [friend.base, *friend.path[-1:], *([quarry.base] if quarry else [])]
    return any(place.distance(Base(*at)) <= squares for place in places)


def _best_throw(rater: IntentRater, item: Item) -> tuple[float, Square] | None:
    """Return the score and the square of the best throw of a grenade that endangers no friend, or None."""
    view, thrower, weapon = rater.view, rater.stand_in, rater.view.weapon(item)
    throw, found = GrenadeAim(view, thrower), []
    for at in (enemy.base.corner for enemy in rater.enemies[:6]):
        if not throw.refusal(Answer("throw", squares=(at,))) and not _endangers_friends(view, thrower, weapon, at):
            hits, _ = throw_chances(view, thrower, item, at)
            staying = (one for one in rater.enemies if not one.path)
            harm = sum(_value_lost_to_blast(view, weapon, at, one, one.base) for one in staying)
            harm *= SECOND if rater.is_in_a_blast(Base(*at)) else 1
            found.append((0.7 * harm * (hits + NEAR_MISS * (1 - hits)), at))
    return max(found, default=None)


def grenade_advice(rater: IntentRater) -> Iterator[Advice]:
    """Rate throwing or drawing a grenade, and running from the live ones."""
    view, figure = rater.view, rater.figure
    for answer in (*rater.offers("throw"), *rater.offers("draw")):
        item = figure.item(answer.using)
        if not item or view.weapon(item).kind != "grenade" or rater.foes or cannot_attack(view, figure, item):
            continue
        if (best := _best_throw(rater, item)) and best[0]:
            gain, why = best[0], f"The {item.name} would catch the enemy, and no friend."
            is_drawn = answer.verb == "throw"
            yield Advice(answer.aimed(best[1]), gain, why) if is_drawn else Advice(answer, gain * DRAWING, why)
    if view.grenades and rater.offers("move"):
        yield from _rate_running_from_grenades(rater)


def _rate_running_from_grenades(rater: IntentRater) -> Iterator[Advice]:
    view, figure, moves = rater.view, rater.figure, rater.question.placing[MOVE]
    assert isinstance(moves, Moves)

    def harm(place: Base) -> float:
        return sum(_value_lost_to_blast(view, view.weapons[one.weapon], one.at, figure, place) for one in view.grenades)

    bursts_on = min(one.bursts_at for one in view.grenades) - view.clock + view.rank
    metres = metres_per_rank(view, figure) * (bursts_on - first_moving_rank(view, figure) + 1)
    if metres > 0 and (now := harm(moves.start)):
        stops = [to for to, cost in moves.stops.items() if cost <= metres]
        if stops and (saved := now - harm(to := min(stops, key=lambda one: (harm(one), moves.stops[one])))) > 0:
            yield Advice(MOVE.moving(to), 1.5 * saved, f"{figure.name} runs from the grenade.")
