"""Saving a battle, and not losing one by accident."""

import os
from datetime import datetime
from itertools import count
from pathlib import Path

from game.engine.battle import Battle
from game.files.errors import FileError
from game.files.folders import saves_folder
from game.files.names import file_stem
from game.files.saves import SUFFIX, save_battle
from game.ui.canvas import Action
from game.ui.dialogs import message, show_faults
from game.ui.pictures import save_picture
from game.ui.screen import Host
from game.ui.widgets import Button


def save(host: Host, battle: Battle, then: Action | None = None) -> None:
    path = _unused_path(battle.scenario.title)
    try:
        save_battle(battle, path, picture=save_picture(battle))
    except FileError as error:
        show_faults(host, "The battle could not be saved", error)
    else:
        host.tell(f"Saved as {path.name}")
        if then:
            then()


def ask_before_leaving(host: Host, battle: Battle, then: Action) -> None:
    if battle.outcome:
        then()
        return
    buttons = [
        Button("Stay", None, "Esc"),
        Button("Leave", then, "L"),
        Button("Save and leave", lambda: save(host, battle, then), "Enter", is_main=True),
    ]
    message(
        host,
        "Leave this battle?",
        "It is not over. Whatever has happened since it was last saved will be lost.",
        buttons,
    )


def _unused_path(title: str) -> Path:
    stem = f"{file_stem(title)}-{datetime.now():%Y-%m-%d-%H%M}"
    paths = (saves_folder() / f"{stem}{f'-{number}' * (number > 1)}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not os.path.exists(path))  # noqa: PTH110 (Path.exists can raise)
