"""What lasts beyond a battle: the report on each figure, and its entry for the next scenario."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from game.engine.display import Fact
from game.rules.common.arithmetic import divide
from game.rules.common.bodies import keyed_by_part
from game.rules.common.muster import Build, Keys, build_keys, surviving
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.muster import USUAL_MOVE
from game.rules.ranks.model.profile import SKILLS
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.reading.armoury import Armoury
from game.rules.ranks.reading.kit import new_item, usual_shots
from game.rules.ranks.reading.wear import FEWEST_AWAKE, fewest_awake

_A_WEEK = 2  # the average of 1D3


def survivors(armoury: Armoury, state: RankState, side: str) -> list[dict[str, Any]]:
    """The dying are lost. The unconscious come round with the least that lets them fight."""
    return surviving(state, side, partial(_sheet, armoury, state), lambda one: one.dies_at is not None)


def _scarred(figure: Figure) -> list[int]:
    """Once the battle is over, it is too late for a limb that is still maimed."""
    maimed = (part for part in figure.maimed if figure.hit_points[part] <= 0)
    limbs = (part for part in (*figure.scarred, *maimed) if not figure.profile.parts[part].is_vital)
    return sorted(set(limbs) - set(figure.severed))


def _sheet(armoury: Armoury, state: RankState, figure: Figure) -> Keys:
    profile, parts = figure.profile, figure.profile.parts
    by_part = partial(keyed_by_part, parts)
    lost = [
        full - max(left, fewest_awake(part, full))
        for part, full, left in zip(parts, profile.hit_points, figure.hit_points, strict=True)
    ]
    layers = [_layers(armoury, *one) for one in zip(profile.layers, profile.new_armour, strict=True)]
    dents = [max(new - now.points, 0) for new, now in zip(profile.new_armour, figure.worn, strict=True)]
    return {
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
        "body": (profile.body if profile.body in armoury.stores.bodies else [list(part) for part in parts], None),
        "art": (profile.art, None),
        "hit_points": (by_part(profile.stated_hit_points) if profile.stated_hit_points else {}, {}),
        "damage_modifier": (profile.stated_modifier and profile.stated_modifier.signed, None),
        "wounds": (by_part(lost), {}),
        "total_wounds": (profile.total_hit_points - max(figure.total, FEWEST_AWAKE), sum(lost)),
        "severed": ([parts[part].name for part in figure.severed if not parts[part].is_vital], []),
        "scarred": ([parts[part].name for part in _scarred(figure)], []),
        "magic_points": (min(max(figure.magic_points, 0), profile.stats.POW), profile.stats.POW),
        "tired": (min(figure.tired, 2 * profile.stamina), 0),
    }


def _layers(armoury: Armoury, layers: tuple[str | int, ...], points: int) -> Any:
    """The next scenario will not know this one's own materials, so they go by their points."""
    if any(isinstance(name, str) and name not in armoury.stores.materials for name in layers):
        return points
    return layers[0] if len(layers) == 1 else list(layers)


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
    return item.armour > 0 and (item.shots > 0 or not usual_shots(weapon) or weapon.kind in ("bow", "firearm"))


def aftermath(state: RankState, name: str) -> list[Fact]:
    figure = state.figures[name]
    profile = figure.profile
    if figure.out == "dead" or profile.is_vehicle:
        return []
    facts = []
    if figure.dies_at is not None:
        rounds = max(divide(figure.dies_at - state.clock, state.edition.ranks), 1)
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
