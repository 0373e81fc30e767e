"""The numbers that a save stores for each figure."""

from dataclasses import replace
from typing import Any

import msgspec

from game.engine.dice import Dice
from game.engine.saving import SavedFigure
from game.rules.grid.model.profile import Profile, StatedNumbers
from game.rules.grid.model.state import Condition, Figure
from game.rules.grid.model.weapons import Item


class SavedGridFigure(SavedFigure, kw_only=True):
    base: tuple[int, int]
    reach: int
    skills: dict[str, int]
    actions: int
    strike_rank: int  # before armour
    damage_modifier: Dice
    max_magic_points: int
    magic_points: int
    hit_points: tuple[int, ...]  # these five by hit location
    wounds: tuple[int, ...]
    armour: tuple[int, ...]
    armour_enc: tuple[int, ...]
    hide: tuple[int, ...]
    hands: tuple[Item | None, Item | None]
    spare: tuple[Item, ...]
    conditions: dict[Condition, int]

    def __post_init__(self) -> None:
        by_location = self.hit_points, self.wounds, self.armour, self.armour_enc, self.hide
        if len(set(map(len, by_location))) > 1 or min(self.hit_points, default=0) < 1:
            raise ValueError("each hit location needs its hit points, wounds, armour and hide")


def derived_numbers(profile: Profile) -> StatedNumbers:
    """Return every number that a figure may state, whether this one states it or the rules work it out."""
    return StatedNumbers(
        profile.hit_points, profile.actions, profile.strike_rank, profile.damage_modifier(), profile.magic_points
    )


def profile_fields(profile: Profile, numbers: StatedNumbers) -> dict[str, Any]:
    """Write a profile out for an event, with these numbers stated in it."""
    return msgspec.json.decode(msgspec.json.encode(replace(profile, stated=numbers)), type=dict[str, Any])


def save_figure(figure: Figure) -> SavedGridFigure:
    """Return the figure's derived numbers and gear, as a save stores them."""
    profile = figure.profile
    return SavedGridFigure(
        at=figure.base,
        out=figure.out,
        base=profile.size,
        reach=profile.reach,
        skills=dict(profile.skills),
        actions=profile.actions,
        strike_rank=profile.strike_rank,
        damage_modifier=profile.damage_modifier(),
        max_magic_points=profile.magic_points,
        magic_points=figure.magic_points,
        hit_points=profile.hit_points,
        wounds=tuple(full - left for full, left in zip(profile.hit_points, figure.hit_points, strict=True)),
        armour=figure.worn,
        armour_enc=profile.armour_enc,
        hide=figure.hide,
        hands=figure.hands,
        spare=figure.spare,
        conditions=dict(figure.conditions),
    )


def restore_figure(figure: Figure, saved: SavedGridFigure) -> None:
    """Give the figure its saved numbers and gear, storing as stated any number that today's rules would not give."""
    profile = figure.profile
    if len(saved.hit_points) != len(profile.parts):
        raise ValueError(f"{figure.name} has {len(profile.parts)} hit locations")
    then = StatedNumbers(
        saved.hit_points, saved.actions, saved.strike_rank, saved.damage_modifier, saved.max_magic_points
    )
    today = derived_numbers(profile)._asdict()
    changed: dict[str, Any] = {name: number for name, number in then._asdict().items() if number != today[name]}
    figure.profile = replace(
        profile,
        size=saved.base,
        reach=saved.reach,
        skills={**profile.skills, **saved.skills},
        armour_enc=saved.armour_enc,
        stated=profile.stated._replace(**changed),
    )
    figure.hit_points = tuple(full - lost for full, lost in zip(saved.hit_points, saved.wounds, strict=True))
    figure.magic_points, figure.worn, figure.hide = saved.magic_points, saved.armour, saved.hide
    figure.hands, figure.spare, figure.conditions = saved.hands, saved.spare, saved.conditions
