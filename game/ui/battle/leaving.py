"""Saving a battle, and not losing one by accident."""

from game.disk.errors import FileError
from game.disk.folders import saves_folder
from game.disk.names import dated_path
from game.engine.battle import Battle
from game.files.saves import SUFFIX, save_battle
from game.ui.canvas import Action
from game.ui.dialogs import message, show_faults
from game.ui.pictures import save_picture
from game.ui.screen import Host
from game.ui.widgets import Button


def save(host: Host, battle: Battle, then: Action | None = None) -> None:
    path = dated_path(saves_folder(), battle.scenario.title, SUFFIX)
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
