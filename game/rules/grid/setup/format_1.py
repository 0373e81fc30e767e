"""How format 1 saves worked out a figure's numbers. These formulas are frozen: they must not follow later rules."""

import msgspec

from game.engine.dice import Dice
from game.engine.events import Event
from game.rules.common.arithmetic import divide
from game.rules.grid.gm.events import Joined
from game.rules.grid.model.profile import Profile, StatedNumbers
from game.rules.grid.model.state import Figure
from game.rules.grid.setup.saving import SavedGridFigure, profile_fields, save_figure
from game.schema.reading import Table

SETTINGS = {
    "options": {
        "squeeze": False, "mount_actions": False, "areas": "templates", "stray_blows": True,
        "reroll_initiative": False, "wind": "none", "indoors": False,
    }
}  # fmt: skip
_SKILL_BASES = {
    "STR DEX": ("combat", "unarmed", "athletics", "acrobatics"), "DEX DEX": ("ranged", "evade"),
    "CON CON": ("resilience",), "POW POW": ("persistence",), "STR SIZ": ("brawn",), "DEX POW": ("ride", "drive"),
    "INT POW": ("perception",), "DEX INT": ("stealth", "first aid"), "STR CON": ("swim",), "POW CHA": ("common magic",),
}  # fmt: skip
_EXTRA_HIT_POINTS = {"abdomen": 1, "chest": 2, "swarm": 2, "arm": -1, "wing": -1, "trunk": -1}
_MODIFIERS = ("-1D8", "-1D6", "-1D4", "-1D2", "0", "1D2", "1D4", "1D6", "1D8", "1D10", "1D12", "2D6", "2D8", "2D10",
              "2D12", "3D10")  # fmt: skip


def figure_numbers(figure: Figure, entry: Table) -> SavedGridFigure:
    """Return the numbers that the release which wrote format 1 gave this figure."""
    profile, given = figure.profile, entry.table("skills")
    bases = {
        skill: sum(getattr(profile.stats, stat) for stat in stats.split())
        for stats, skills in _SKILL_BASES.items()
        for skill in skills
        if skill not in given and not (skill == "ranged" and "combat" in given)
    }
    numbers = _derived_numbers(profile)
    return msgspec.structs.replace(
        save_figure(figure),
        skills={**profile.skills, **bases},
        actions=numbers.actions,
        strike_rank=numbers.strike_rank,
        damage_modifier=numbers.damage_modifier,
        max_magic_points=numbers.magic_points,
        magic_points=figure.magic_points if "magic_points" in entry else numbers.magic_points,
        hit_points=numbers.hit_points,
    )


def upgrade_event(event: Event) -> Event:
    """Return the event, with the derived numbers written out if it adds a figure."""
    if not isinstance(event, Joined):
        return event
    profile = msgspec.convert(event.profile, Profile)
    return msgspec.structs.replace(event, profile=profile_fields(profile, _derived_numbers(profile)))


def _derived_numbers(profile: Profile) -> StatedNumbers:
    """Work out hit points, actions, strike rank, damage modifier and magic points by the frozen formulas."""
    stats, stated = profile.stats, profile.stated
    usual, quickness = divide(stats.CON + stats.SIZ, 5), divide(stats.DEX + stats.INT, 2)
    given = stated.hit_points or (0,) * len(profile.parts)
    return StatedNumbers(
        tuple(
            own or max(1, usual + _EXTRA_HIT_POINTS.get(part.kind, 0))
            for part, own in zip(profile.parts, given, strict=True)
        ),
        stated.actions or divide(quickness, 6),
        quickness if stated.strike_rank is None else stated.strike_rank,
        _damage_modifier(stats.STR + stats.SIZ) if stated.damage_modifier is None else stated.damage_modifier,
        stats.POW if stated.magic_points is None else stated.magic_points,
    )


def _damage_modifier(build: int) -> Dice:
    """Return the damage modifier for this sum of STR and SIZ."""
    if build <= 50:
        step = max(divide(build, 5) - 1, 0)
    else:
        step = 9 + divide(build - 50, 10) if build <= 100 else 14 + divide(build - 100, 20)
    return Dice.parse(_MODIFIERS[step]) if step < len(_MODIFIERS) else Dice(3 + step - len(_MODIFIERS), 12)
