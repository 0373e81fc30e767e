"""What `check` and the editor warn of in a scenario that can still be played."""

from game.rules.arc.model.state import ArcState
from game.rules.arc.model.weapons import BARE_HANDS, HIGHEST_LEVEL


def scenario_warnings(state: ArcState) -> list[str]:
    """Warn of each weapon above the rules' highest level, and of each figure that cannot use its natural weapons."""
    too_high = [
        f'The weapon "{weapon.name}" has level {weapon.level}, but the rules give'
        f" {'weapons' if weapon.hands else 'natural weapons'} a level from 1 to {HIGHEST_LEVEL}."
        for weapon in state.weapons.values()
        if weapon.level > HIGHEST_LEVEL and not weapon.is_shield
    ]
    unskilled = [
        f"{figure.name} has no Brawl skill, so it cannot attack with its {' or '.join(figure.sheet.natural)}."
        for figure in state.figures.values()
        if figure.sheet.natural != (BARE_HANDS,) and not figure.sheet.skills["brawl"] and not figure.is_steed
    ]
    return too_high + unskilled
