"""The numbers that a save stores for each figure."""

from dataclasses import replace
from typing import Annotated, Any

import msgspec

from game.engine.dice import Dice
from game.engine.saving import SavedFigure
from game.rules.ranks.model.gear import Armour, Item
from game.rules.ranks.model.profile import Profile
from game.rules.ranks.model.state import Condition, Figure

_Positive = Annotated[int, msgspec.Meta(ge=1)]


class SavedRankFigure(SavedFigure, kw_only=True):
    base: tuple[int, int]
    reach: int
    facing: Annotated[int, msgspec.Meta(ge=0, le=7)]
    skills: dict[str, int]
    dex_rank: int
    siz_rank: int
    fatigue_points: _Positive  # unladen
    burden: float
    damage_modifier: Dice
    magic_points: int
    total_hit_points: _Positive
    total_wounds: int
    hit_points: tuple[_Positive, ...]  # these four by hit location
    wounds: tuple[int, ...]
    armour: tuple[Armour, ...]
    hide: tuple[int, ...]
    gear: tuple[Item, ...]
    conditions: dict[Condition, int]

    def __post_init__(self) -> None:
        if len(set(map(len, (self.hit_points, self.wounds, self.armour, self.hide)))) > 1:
            raise ValueError("each hit location needs its hit points, wounds, armour and hide")


def derived_numbers(profile: Profile) -> dict[str, Any]:
    """Return every number that a profile may state, by its field, whether it is stated or the rules work it out."""
    return {
        "stated_hit_points": profile.hit_points,
        "stated_total": profile.total_hit_points,
        "stated_modifier": profile.damage_modifier(),
        "stated_ranks": (profile.dex_rank, profile.siz_rank),
        "stated_stamina": profile.stamina,
    }


def profile_fields(profile: Profile) -> dict[str, Any]:
    """Write a profile out for an event, with all its derived numbers stated."""
    stated = replace(profile, **derived_numbers(profile))
    fields = msgspec.json.decode(msgspec.json.encode(stated), type=dict[str, Any])
    del fields["edition"]
    return fields


def save_figure(figure: Figure) -> SavedRankFigure:
    """Return the figure's derived numbers and gear, as a save stores them."""
    profile = figure.profile
    return SavedRankFigure(
        at=figure.base,
        out=figure.out,
        base=profile.size,
        reach=profile.reach,
        facing=figure.facing,
        skills=dict(profile.skills),
        dex_rank=profile.dex_rank,
        siz_rank=profile.siz_rank,
        fatigue_points=profile.stamina,
        burden=profile.burden,
        damage_modifier=profile.damage_modifier(),
        magic_points=figure.magic_points,
        total_hit_points=profile.total_hit_points,
        total_wounds=profile.total_hit_points - figure.total,
        hit_points=profile.hit_points,
        wounds=tuple(full - left for full, left in zip(profile.hit_points, figure.hit_points, strict=True)),
        armour=figure.worn,
        hide=profile.hide,
        gear=figure.gear,
        conditions=dict(figure.conditions),
    )


def restore_figure(figure: Figure, saved: SavedRankFigure) -> None:
    """Give the figure its saved numbers. One that today's rules would not give becomes a stated one."""
    profile = figure.profile
    if len(saved.hit_points) != len(profile.parts):
        raise ValueError(f"{figure.name} has {len(profile.parts)} hit locations")
    profile = replace(
        profile,
        size=saved.base,
        reach=saved.reach,
        skills={**profile.skills, **saved.skills},
        hide=saved.hide,
        burden=saved.burden,
    )
    then: dict[str, Any] = {
        "stated_total": saved.total_hit_points,  # first, since the hit locations follow from it
        "stated_hit_points": saved.hit_points,
        "stated_modifier": saved.damage_modifier,
        "stated_ranks": (saved.dex_rank, saved.siz_rank),
        "stated_stamina": saved.fatigue_points,
    }
    for field, number in then.items():
        if derived_numbers(profile)[field] != number:
            profile = replace(profile, **{field: number})
    figure.profile, figure.total = profile, saved.total_hit_points - saved.total_wounds
    figure.hit_points = tuple(full - lost for full, lost in zip(saved.hit_points, saved.wounds, strict=True))
    figure.worn, figure.gear, figure.conditions = saved.armour, saved.gear, saved.conditions
    figure.facing, figure.magic_points = saved.facing, saved.magic_points
