"""What two rolls come to, and what damage gets through. Pure arithmetic, for the resolver and the forecast alike."""

from typing import NamedTuple

from game.rules.common.arithmetic import half
from game.rules.d100.percentile import FAILURE, FUMBLE, SUCCESS, Test
from game.rules.grid.model.weapons import Weapon


class Exchange(NamedTuple):
    hit: bool
    parried: bool
    manoeuvres: int  # the attacker's above zero, the defender's below


def exchange(attack: Test, guard: Test | None, *, evaded: bool = False) -> Exchange:
    """`guard` is the defender's roll if it made one, and `evaded` whether that was an Evade which won."""
    defence = guard.grade if guard else FAILURE
    manoeuvres = attack.grade - defence if max(attack.grade, defence) >= SUCCESS else 0
    return Exchange(attack.succeeded and not evaded, defence >= SUCCESS, manoeuvres)


def takes_in_full(defence: str, guard: Test | None) -> bool:
    """A fumbled Evade takes the most that the blow can do."""
    return defence == "evade" and guard is not None and guard.grade == FUMBLE


def parry_gap(weapon: Weapon, guard: Weapon) -> int:
    """How many sizes the parrying weapon falls short by."""
    size = guard.size if guard.parries_as is None else guard.parries_as
    return weapon.size - size + weapon.is_flexible + guard.is_flexible


def through_parry(damage: int, gap: int) -> int:
    return 0 if gap <= 0 else half(damage) if gap == 1 else damage


def force(weapon_roll: int, modifier_roll: int, magic: int, *, pulled: bool) -> int:
    """The damage before any parry or armour."""
    damage = max(weapon_roll + modifier_roll + magic, 0)
    return half(damage) if pulled else damage
