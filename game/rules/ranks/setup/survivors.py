"""What lasts beyond a battle: the report on each figure, and its entry for the next scenario."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from game.board.base import Base
from game.engine.display import Fact
from game.rules.common.arithmetic import divide
from game.rules.common.bodies import keyed_by_part
from game.rules.common.figure_reader import Build
from game.rules.common.survivors import Keys, build_keys, entries, has_won, living
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.hands import free_hands, stowage
from game.rules.ranks.model.profile import SKILLS
from game.rules.ranks.model.sheet import has_lost
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.setup.figure_reader import USUAL_MOVE
from game.rules.ranks.setup.reading.armoury import Armoury
from game.rules.ranks.setup.reading.kit import grips, new_item, usual_shots
from game.rules.ranks.setup.reading.wear import is_knocked_out

_A_WEEK = 2  # the average of 1D3


def survivors(
    armoury: Armoury, state: RankState, side: str, past: Mapping[str, Sequence[Figure]]
) -> list[dict[str, Any]]:
    figures, loose = living(state, side, past), _recoverable(state, side)
    for figure in figures:
        # Heroism ends with the battle.
        if not figure.out and is_knocked_out(figure):
            figure.out = "unconscious"
        if has_lost(figure, "chest", "abdomen") and not figure.profile.is_vehicle:
            _part_company(figure, figures)
        for item in _parted_with(state, past.get(figure.name, ())):
            if found := next((one for one in loose if _is_same(one, item)), None):
                loose.remove(found)
                _take_back(state, figure, found)
    return entries(figures, partial(_sheet, armoury, state))


def _part_company(figure: Figure, figures: Sequence[Figure]) -> None:
    for rider in figures:
        if rider.mount and figure.name in (rider.name, rider.mount):
            rider.mount, rider.base = None, Base(*rider.base.corner, *rider.own_size)


def _recoverable(state: RankState, side: str) -> list[Item]:
    """The weapons left in wounds and shields, and for the winners those on the ground."""
    items = [stuck.item for one in state.figures.values() for stuck in one.stuck if stuck.item and not stuck.holder]
    if has_won(state, side):
        items += [dropped.item for dropped in state.dropped]
    return list(_singly(state, items))


def _singly(state: RankState, items: Sequence[Item]) -> Iterator[Item]:
    """A bundle of javelins is one item in a figure's gear, but they are thrown and found one at a time."""
    for item in items:
        yield from [replace(item, shots=1)] * item.shots if state.weapon(item).is_thrown else [item]


def _parted_with(state: RankState, past: Sequence[Figure]) -> list[Item]:
    """What has left its gear and not come back, each as it was when it left."""
    gone: list[Item] = []
    for before, after in pairwise(past):
        if before.gear != after.gear:
            had, has = (list(_singly(state, one.gear)) for one in (before, after))
            change = Counter(item.weapon for item in has)
            change.subtract(item.weapon for item in had)
            for weapon, number in change.items():
                left = sorted((item for item in had if item.weapon == weapon), key=has.__contains__)
                gone += left[: max(-number, 0)]
                for regained in [item for item in gone if item.weapon == weapon][: max(number, 0)]:
                    gone.remove(regained)
    return gone


def _is_same(one: Item, other: Item) -> bool:
    return (one.weapon, one.armour, one.loaded, one.shots) == (other.weapon, other.armour, other.loaded, other.shots)


def _take_back(state: RankState, figure: Figure, item: Item) -> None:
    weapon = state.weapon(item)
    bundle = next((one for one in figure.gear if one.weapon == item.weapon and weapon.is_thrown), None)
    if bundle:
        figure.gear = tuple(replace(one, shots=one.shots + 1) if one is bundle else one for one in figure.gear)
    else:
        place = grips([weapon], free_hands(figure))[0] if free_hands(figure) else stowage(weapon)
        figure.gear += (replace(item, place=place),)


def _scarred(figure: Figure) -> list[int]:
    """Once the battle is over, it is too late for a limb that is still maimed."""
    maimed = (part for part in figure.maimed if figure.hit_points[part] <= 0)
    limbs = (part for part in (*figure.scarred, *maimed) if not figure.profile.parts[part].is_vital)
    return sorted(set(limbs) - set(figure.severed))


def _sheet(armoury: Armoury, state: RankState, figure: Figure) -> Keys:
    profile, parts = figure.profile, figure.profile.parts
    by_part = partial(keyed_by_part, parts)
    lost = [full - left for full, left in zip(profile.hit_points, figure.hit_points, strict=True)]
    layers = [one[0] if len(one) == 1 else list(one) for one in profile.layers]
    is_stock_body = armoury.stores.bodies.get(profile.body) == parts
    dents = [max(new - now.points, 0) for new, now in zip(profile.new_armour, figure.worn, strict=True)]
    return {
        "out": (figure.out, ""),
        "dying": (_rounds_to_live(state, figure), 0),
        "bleeding": ([parts[part].name for part in figure.bleeding], []),
        "stats": (profile.stats._asdict(), None),
        "skills": ({name: score for name, score in profile.skills.items() if score != SKILLS.get(name)}, {}),
        **_gear(state, figure),
        "armour": (by_part(layers), {}),
        "armour_damage": (by_part(dents), {}),
        "hide": (by_part(profile.hide), {}),
        "enc": (profile.pack, 0),
        "spells": ([f"{name} {points}" for name, points in profile.spells.items()], []),
        "traits": (sorted(profile.traits), []),
        "move": (profile.move, USUAL_MOVE),
        "fly": (profile.fly, 0),
        "species": (profile.species, "human"),
        **build_keys(figure, Build(profile.shape, profile.size, profile.reach), profile.stats.SIZ, profile.picture),
        "body": (profile.body if is_stock_body else [list(part) for part in parts], None),
        "art": (profile.art, None),
        "hit_points": (by_part(profile.stated_hit_points) if profile.stated_hit_points else {}, {}),
        "damage_modifier": (profile.stated_modifier and profile.stated_modifier.signed, None),
        "wounds": (by_part(lost), {}),
        "total_wounds": (profile.total_hit_points - figure.total, sum(lost)),
        "severed": ([parts[part].name for part in figure.severed if not parts[part].is_vital], []),
        "scarred": ([parts[part].name for part in _scarred(figure)], []),
        "magic_points": (min(max(figure.magic_points, 0), profile.stats.POW), profile.stats.POW),
        "tired": (min(figure.tired, 2 * profile.stamina), 0),
    }


def _rounds_to_live(state: RankState, figure: Figure) -> int:
    """0 if it is not dying."""
    return 0 if figure.dies_at is None else max(divide(figure.dies_at - max(state.clock, 0), state.edition.ranks), 1)


def _gear(state: RankState, figure: Figure) -> Keys:
    kept = [item for item in figure.gear if _is_of_use(state, figure, item)]
    places = {"weapons": ("right", "both", "left", "natural"), "spare": ("spare",), "slung": ("slung",)}
    lists = {key: [item for place in order for item in kept if item.place == place] for key, order in places.items()}
    fresh: dict[Item, Item] = {}  # what the reader will make of each, under the name that it will give
    for item in (item for items in lists.values() for item in items):
        if new := new_item(item.weapon, state.weapon(item), item.place, fresh):
            fresh[new] = item
    changed = {
        "ammunition": {new.name: old.shots for new, old in fresh.items() if old.shots != new.shots},
        "loaded": {new.name: old.loaded for new, old in fresh.items() if old.loaded != new.loaded},
        "weapon_damage": {new.name: new.armour - old.armour for new, old in fresh.items() if old.armour < new.armour},
    }
    names: Keys = {key: ([item.weapon for item in items], []) for key, items in lists.items()}
    return names | {key: (table, {}) for key, table in changed.items()}


def _is_of_use(state: RankState, figure: Figure, item: Item) -> bool:
    """Fists and feet go without saying."""
    weapon = state.weapon(item)
    if weapon.kind == "natural":
        return item.weapon not in ("fist", "kick") or not figure.profile.arms
    is_whole = item.armour > 0 or not weapon.armour
    return is_whole and (item.shots > 0 or not usual_shots(weapon) or weapon.kind in ("bow", "firearm"))


def aftermath(state: RankState, name: str) -> list[Fact]:
    figure = state.figures[name]
    profile = figure.profile
    if figure.out == "dead" or profile.is_vehicle:
        return []
    facts = []
    if figure.dies_at is not None:
        rounds = _rounds_to_live(state, figure)
        facts.append(Fact("Dying", f"dead in {_counted(rounds, 'round')} unless healed", "dying", "grave"))
    elif figure.bleeding:
        facts.append(Fact("Bleeding", _named(figure, figure.bleeding), "bleeding", "bad"))
    if figure.severed:
        facts.append(Fact("Severed", f"{_named(figure, figure.severed)}, lost for good", "maiming", "grave"))
    if scarred := _scarred(figure):
        facts.append(Fact("Maimed", f"{_named(figure, scarred)}, 1 hit point less for good", "maiming", "bad"))
    lost = [
        full - left - (part in scarred)
        for part, (full, left) in enumerate(zip(profile.hit_points, figure.hit_points, strict=True))
        if part not in figure.severed
    ]
    # Each location mends by itself, and so does what was lost to the total alone.
    unplaced = profile.total_hit_points - figure.total - (sum(profile.hit_points) - sum(figure.hit_points))
    if (worst := max(*lost, unplaced, 0)) > 0:
        weeks = _counted(divide(worst, _A_WEEK), "week")
        facts.append(Fact("Healing", f"about {weeks} of rest: 1D3 a week, or 1D4-2 if active", "natural-healing"))
    if figure.ticks:
        facts.append(Fact("Experience checks", ", ".join(dict.fromkeys(figure.ticks)), "experience", "good"))
    return facts


def _named(figure: Figure, parts: Sequence[int]) -> str:
    return " and ".join(figure.profile.parts[part].name for part in parts)


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
