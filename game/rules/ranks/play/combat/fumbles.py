"""The three fumble tables, and what each entry does."""

from collections.abc import Callable
from typing import NamedTuple

from game.board.sight import in_sight
from game.engine.dice import Dice, Roll
from game.engine.procedure import Procedure, pick, roll
from game.rules.ranks.model.events import Armoured
from game.rules.ranks.model.gear import Armour, Item
from game.rules.ranks.model.rolls import CRITICAL, SPECIAL, SUCCESS
from game.rules.ranks.model.sheet import spells_on
from game.rules.ranks.model.state import Condition, Figure, RankState
from game.rules.ranks.play.combat.blow import Blow, enchantments_of
from game.rules.ranks.play.combat.defence import Exchange
from game.rules.ranks.play.combat.knockback import scatter
from game.rules.ranks.play.combat.landing import Hit, land, roll_damage
from game.rules.ranks.play.combat.wounds import fall, hurt, stop_short
from game.rules.ranks.play.intents.deeds import ATTACKS
from game.rules.ranks.play.movement.melee import in_reach
from game.rules.ranks.play.steps import begin, cancel, drop, note, roll_location, set_guards, wear_down


class Slip(NamedTuple):
    state: RankState
    figure: Figure
    item: Item
    blow: Blow  # its own, or the one that it tried to parry


class Opening(NamedTuple):
    """What a fumbled parry makes of the attack."""

    grade: int
    is_maximum: bool = False


Mishap = Callable[[Slip], Procedure[None]]
Entry = tuple[int, str, tuple[Mishap, ...]]  # the highest roll, what the log says, and what happens
_D3, _D6, _ONE = Dice(1, 3), Dice(1, 6), Dice(plus=1)


def _lose(*kinds: str, times: Dice = _ONE) -> Mishap:
    """One that is declared and still to come goes first; the rest are a round each."""

    def mishap(slip: Slip) -> Procedure[None]:
        figure, count = slip.figure, (yield from roll("rounds", slip.figure, times))
        for kind in kinds:
            tasks, guards = figure.tasks, figure.guards
            if kind == "attack":
                yield from cancel(figure, lambda task: task.deed.verb in ATTACKS)
            else:
                yield from set_guards(figure, [guard for guard in guards if not guard.kind.startswith(kind)])
            spared = int((tasks, guards) == (figure.tasks, figure.guards))
            yield from begin(figure, _LOST[kind], count=count + max(figure.conditions.get(_LOST[kind], 0), spared))

    return mishap


_LOST: dict[str, Condition] = {"attack": "attack lost", "parry": "parry lost", "dodge": "dodge lost"}


def _suffer(condition: Condition, rounds: Dice = _ONE, *, after_this: bool = True) -> Mishap:
    def mishap(slip: Slip) -> Procedure[None]:
        count = yield from roll("rounds", slip.figure, rounds)
        yield from begin(slip.figure, condition, count=count + after_this)
        if condition == "idle":
            yield from stop_short(slip.figure)

    return mishap


def _fall(slip: Slip) -> Procedure[None]:
    return fall(slip.state, slip.figure, "fumble")


def _sprawl(slip: Slip) -> Procedure[None]:
    yield from _fall(slip)
    yield from begin(slip.figure, "parry lost")
    yield from _suffer("floored", _D3, after_this=False)(slip)


def _lose_shield(slip: Slip) -> Procedure[None]:
    for item in slip.figure.held:
        if slip.state.weapon(item).kind == "shield":
            yield from drop(slip.state, slip.figure, item.name)


def _lose_armour(slip: Slip) -> Procedure[None]:
    figure = slip.figure
    part = yield from roll_location(figure, from_afar=False)
    if figure.worn[part].points:
        yield note("fumble", figure, f"'s {figure.profile.parts[part].name} is bare.")
        yield Armoured(figure.name, (*figure.worn[:part], Armour(), *figure.worn[part + 1 :]))


def _throw_away(metres: Dice) -> Mishap:
    def mishap(slip: Slip) -> Procedure[None]:
        state, figure = slip.state, slip.figure
        at = yield from scatter(state, figure, figure.base.corner, (yield from roll("distance", figure, metres)))
        yield from drop(state, figure, slip.item.name, at)

    return mishap


def _break(slip: Slip) -> Procedure[None]:
    """Each point of magic on a weapon gives it one chance in ten."""
    magic = spells_on(slip.state, slip.figure, *enchantments_of(slip.state.weapon(slip.item)))
    points = sum(points for _, points in magic)
    at_most = min(10 * points, 100)
    if points and (yield Roll("breakage", slip.figure.name, 100, at_most=at_most)) <= at_most:
        yield note("fumble", slip.figure, f"'s {slip.item.name} is saved by its magic.")
    else:
        yield from wear_down(slip.figure, slip.item.name, max(slip.item.armour, 1), "fumble")


def _chip(slip: Slip) -> Procedure[None]:
    yield from wear_down(slip.figure, slip.item.name, (yield from roll("damage", slip.figure, _D6)), "fumble")


def _limb(slip: Slip) -> int:
    profile = slip.figure.profile
    return (*profile.parts_of("arm" if slip.item.weapon == "fist" else "leg"), 0)[0]


def _sprain(slip: Slip) -> Procedure[None]:
    return hurt(slip.state, slip.figure, _limb(slip), 1, "fumble")


def _wrench(slip: Slip) -> Procedure[None]:
    steps = yield from roll_damage(slip.state, slip.blow, SUCCESS, None)
    yield from hurt(slip.state, slip.figure, _limb(slip), sum(step.amount for step in steps), "fumble", steps)


def _strike(victim: Figure, slip: Slip, grade: int, is_maximum: bool) -> Procedure[None]:
    blow = slip.blow._replace(
        target=victim, manner="fumble", aimed_at=None, pips=0, is_maximum=is_maximum, is_declared=grade == SPECIAL
    )
    yield from land(slip.state, blow, Hit(Exchange(grade), roll=1))


def _hit_self(grade: int, *, is_maximum: bool = False) -> Mishap:
    return lambda slip: _strike(slip.figure, slip, grade, is_maximum)


def _hit_friend(grade: int, otherwise: Mishap | None = None, *, is_maximum: bool = False) -> Mishap:
    def mishap(slip: Slip) -> Procedure[None]:
        state, figure = slip.state, slip.figure
        friends = [
            friend
            for friend in state.friends_of(figure)
            if in_sight(state.board, figure.base, friend.base)
            if slip.blow.is_missile or in_reach(state, figure, slip.item, friend.base)
        ]
        if not friends:
            yield from (otherwise or _hit_self(grade, is_maximum=is_maximum))(slip)
            return
        least = min(friend.base.distance(figure.base) for friend in friends)
        nearest = [friend for friend in friends if friend.base.distance(figure.base) == least]
        yield from _strike((yield from pick("victim", figure, nearest)), slip, grade, is_maximum)

    return mishap


_LIMP = _suffer("limping", Dice(5, 10))
_FLING = _throw_away(Dice(1, 6, -1))
MELEE: tuple[Entry, ...] = (
    (5, "loses the next parry", (_lose("parry"),)),
    (10, "loses the next attack", (_lose("attack"),)),
    (15, "loses the next attack and parry", (_lose("attack", "parry"),)),
    (20, "loses the next attack, parry and dodge", (_lose("attack", "parry", "dodge"),)),
    (25, "loses 1D3 attacks", (_lose("attack", times=_D3),)),
    (30, "loses 1D3 attacks and parries", (_lose("attack", "parry", times=_D3),)),
    (35, "loses hold of any shield", (_lose_shield,)),
    (40, "loses any shield, and the next attack", (_lose_shield, _lose("attack"))),
    (45, "bursts a strap", (_lose_armour,)),
    (50, "bursts a strap, and loses the next attack and parry", (_lose_armour, _lose("attack", "parry"))),
    (55, "sprawls, and needs 1D3 rounds to rise", (_sprawl,)),
    (60, "turns an ankle, and moves at half speed", (_LIMP,)),
    (63, "turns an ankle and sprawls", (_sprawl, _LIMP)),
    (67, "can hardly see: -25%", (_suffer("hampered", _D3, after_this=False),)),
    (70, "is half blinded: -50%", (_suffer("half blind", _D6, after_this=False),)),
    (72, "is blinded", (_suffer("blind", _D6, after_this=False),)),
    (74, "is off guard for the next round", (_suffer("exposed"),)),
    (78, "drops the weapon", (_throw_away(Dice()), _suffer("grabbing", _D3, after_this=False))),
    (82, "sends the weapon flying", (_throw_away(_D6),)),
    (86, "shatters the weapon", (_break,)),
    (89, "swings wild", (_hit_friend(SUCCESS),)),
    (91, "swings wild, with full force", (_hit_friend(SUCCESS, is_maximum=True),)),
    (92, "swings wild, and critically", (_hit_friend(CRITICAL),)),
    (95, "is hurt by the swing", (_hit_self(SUCCESS),)),
    (97, "takes the full force of the swing", (_hit_self(SUCCESS, is_maximum=True),)),
    (98, "is critically hurt by the swing", (_hit_self(CRITICAL),)),
)
MISSILE: tuple[Entry, ...] = (
    (15, "loses the next attack", (_lose("attack"),)),
    (25, "loses 1D3 rounds", (_suffer("idle", _D3),)),
    (40, "falls over", (_fall,)),
    (55, "is dazzled: -30%", (_suffer("dazzled", _D3),)),
    (65, "drops the weapon", (_FLING,)),
    (80, "damages the weapon", (_chip,)),
    (85, "breaks the weapon", (_break,)),
    (90, "shoots wild", (_hit_friend(SUCCESS, _FLING),)),
    (95, "shoots wild, and hard", (_hit_friend(SPECIAL, _chip),)),
    (98, "shoots wild, and critically", (_hit_friend(CRITICAL, _break),)),
)
UNARMED: tuple[Entry, ...] = (
    (25, "loses a round", (_suffer("idle"),)),
    (30, "loses 1D3 rounds", (_suffer("idle", _D3),)),
    (50, "falls over", (_fall,)),
    (60, "falls, and is lamed", (_fall, _suffer("lamed", after_this=False))),
    (75, "is dazzled: -30%", (_suffer("dazzled", _D3),)),
    (85, "sprains a limb", (_sprain,)),
    (90, "lashes out wildly", (_hit_friend(SUCCESS, _sprain),)),
    (94, "lashes out wildly, and hard", (_hit_friend(SPECIAL, _sprain),)),
    (98, "wrenches a limb", (_wrench,)),
)
_OPENINGS = ((92, Opening(SUCCESS)), (95, Opening(SUCCESS, is_maximum=True)), (98, Opening(CRITICAL)))
_WIDE_OPEN = 87  # where the melee table turns to wild blows; the unarmed one does so a roll sooner
_AGAIN = 99


def fumble(
    state: RankState, figure: Figure, item: Item, blow: Blow, *, is_first: bool = True
) -> Procedure[Opening | None]:
    """For its own blow, or for its parry of another's."""
    weapon, is_parry = state.weapon(item), figure is not blow.attacker
    table = UNARMED if weapon.kind == "natural" else MELEE if weapon.is_melee or is_parry else MISSILE
    rolled, rule = (yield Roll("fumble", figure.name, 100)), "fumble"
    if weapon.flexible and is_first:
        rolled, rule = min(rolled + weapon.flexible, 100), "flexible-weapons"
    if rolled >= _AGAIN:
        yield note(rule, figure, f"fumbles ({rolled}), and badly: {rolled - _AGAIN + 2} more rolls.", "bad", "Fumble")
        openings = []
        for _ in range(rolled - _AGAIN + 2):
            openings.append((yield from fumble(state, figure, item, blow, is_first=False)))
        return max(filter(None, openings), default=None)
    if is_parry and rolled >= _WIDE_OPEN - (table is UNARMED):
        yield note(rule, figure, f"fumbles ({rolled}), and is wide open.", "bad", "Fumble")
        return next(opening for highest, opening in _OPENINGS if rolled <= highest)
    _, words, mishaps = next(entry for entry in table if rolled <= entry[0])
    yield note(rule, figure, f"fumbles ({rolled}), and {words}.", "bad", "Fumble")
    for mishap in mishaps:
        if not figure.out:
            yield from mishap(Slip(state, figure, item, blow))
    return None
