"""What a host remembers of a hosted battle beside its autosave, so that the same invitations work after a restart.

It is kept apart from the save, which players may pass round.
"""

from pathlib import Path

import msgspec

from game.disk.errors import FileError
from game.disk.folders import data_folder
from game.disk.read_write import read_text, write_atomically
from game.table.guests import Guest


class HostingRecord(msgspec.Struct, kw_only=True):
    listen: str  # the address of this computer on which to listen
    port: int
    address: str  # the one that invitations give
    is_gm_at_screen: bool = False
    guests: dict[str, Guest] = {}  # by the secret in each one's invitation
    invited: int = 0  # how many there have ever been


def hosting_folder() -> Path:
    """Return the folder for the host's certificate and invitations, which only this user may read. Raises FileError."""
    folder = data_folder() / "hosting"
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        folder.mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise FileError([f"{folder}: cannot be made: {error.strerror}"]) from error
    return folder


def read_record(autosave: Path) -> HostingRecord | None:
    """Return how the battle in this autosave was hosted, or None if it was not. Raises FileError."""
    path = _path_for(autosave)
    try:
        return msgspec.json.decode(read_text(path), type=HostingRecord) if path.exists() else None
    except msgspec.DecodeError as error:
        raise FileError(
            [f"{path}: this list of invitations is damaged, so delete it and invite again: {error}"]
        ) from None


def write_record(autosave: Path, record: HostingRecord) -> None:
    hosting_folder()
    write_atomically(_path_for(autosave), msgspec.json.encode(record))


def delete_record(autosave: Path) -> None:
    _path_for(autosave).unlink(missing_ok=True)


def _path_for(autosave: Path) -> Path:
    return data_folder() / "hosting" / f"{autosave.stem}.json"
