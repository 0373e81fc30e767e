"""What a save stores under these rules, and what format 1 left unwritten."""

from dataclasses import replace
from typing import Any

from game.engine.saving import SavedFigure, Saving
from game.rules.arc.model.state import Figure

# Frozen: this must not follow later rules.
_FORMAT_1_SETTINGS: dict[str, dict[str, Any]] = {
    "options": {"heavy_blows": False, "strict_defence": False},
    "numbers": {
        "thresholds": {"trivial": 3, "easy": 6, "average": 9, "hard": 12, "very hard": 15, "extreme": 18},
        "checks": {
            "helpless": "trivial", "silence": "hard", "force": "hard", "gallop": "average", "control": "average",
            "control when hurt": "hard",
        },
        "pairs": {
            "heavy": "Vigour", "light": "Agility", "shooting": "Accuracy", "brawl": "Vigour", "wrestle": "Vigour",
            "dodge": "Agility", "ride": "Agility", "vile arts": "Agility", "stealth": "Agility",
            "perception": "Reasoning",
        },
        "armour": {"none": 0, "padded": 1, "leather": 2, "mail": 3, "plate": 4},
        "stun": {"impact": 20, "slash": 10, "pierce": 0},
        "notice": {"lit": 20, "dim": 10, "dark": 4},
    },
}  # fmt: skip


class SavedArcFigure(SavedFigure, kw_only=True):
    base: tuple[int, int]
    reach: int
    stats: dict[str, int]
    skills: dict[str, int]
    armour: int


def _save_figure(figure: Figure) -> SavedArcFigure:
    """Return the figure's derived numbers, as a save stores them."""
    sheet = figure.sheet
    return SavedArcFigure(
        at=figure.base,
        out=figure.out,
        base=sheet.build.size,
        reach=sheet.build.reach,
        stats=dict(sheet.stats),
        skills=dict(sheet.skills),
        armour=sheet.armour,
    )


def _restore_figure(figure: Figure, saved: SavedArcFigure) -> None:
    """Give the figure its saved numbers, in place of those that today's rules gave it."""
    sheet = figure.sheet
    figure.sheet = replace(
        sheet,
        build=sheet.build._replace(size=saved.base, reach=saved.reach),
        stats={**sheet.stats, **saved.stats},
        skills={**sheet.skills, **saved.skills},
        armour=saved.armour,
    )


SAVING = Saving(
    SavedArcFigure,
    _save_figure,
    _restore_figure,
    restored_keys=("skills",),
    settings=lambda state: {"options": state.options._asdict(), "numbers": state.numbers._asdict()},
    format_1_settings=_FORMAT_1_SETTINGS,
    format_1_figure=lambda figure, entry: _save_figure(figure),
)
