"""Taking something out of the library."""

from pathlib import Path

from game.disk.errors import FileError
from game.files.library import deleted_folder, move_to_deleted
from game.ui.canvas import Action
from game.ui.dialogs import message, show_faults
from game.ui.screen import Host
from game.ui.widgets import Button


def ask_to_delete(host: Host, name: str, path: Path, then: Action) -> None:
    """Ask whether to delete a library file. If so, move it to the folder of deleted files and call `then`."""

    def delete() -> None:
        try:
            move_to_deleted(path)
        except FileError as error:
            show_faults(host, f"{name} cannot be deleted", error)
        else:
            then()
            host.tell(f"{name} is no longer in your library.")

    text = f"Scenarios keep their own copies. Its file is moved to {deleted_folder(path)}, in case you want it back."
    buttons = [Button("Delete", delete, "D"), Button("Keep it", None, "Enter", is_main=True)]
    message(host, f"Delete {name}?", text, buttons)
