"""The player's settings, remembered between games."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import fields

from game.files.disk import read_text, write_whole
from game.files.errors import FileError
from game.files.folders import home

_Pixels = Annotated[int, Meta(ge=320, le=16384)]


class Settings(msgspec.Struct):
    full_screen: bool = False
    window_size: tuple[_Pixels, _Pixels] | None = None  # None: most of the desktop
    scale: Annotated[float, Meta(ge=0.5, le=3)] = 1.0  # of the interface, beyond what the window's size gives
    speed: Annotated[float, Meta(ge=0.25, le=100)] = 1.0  # of animations: 2 is twice as fast
    sound: bool = True
    lessons_done: tuple[str, ...] = ()


def load_settings() -> Settings:
    """Whatever is missing or damaged takes its default, and the rest is kept."""
    settings, written = Settings(), dict[str, Any]()
    with suppress(FileError, msgspec.DecodeError, RecursionError):
        written = msgspec.json.decode(read_text(settings_file()), type=dict[str, Any])
    for field in fields(Settings):
        with suppress(KeyError, msgspec.ValidationError):
            setattr(settings, field.name, msgspec.convert(written[field.name], field.type))
    return settings


def save_settings(settings: Settings) -> None:
    write_whole(settings_file(), msgspec.json.format(msgspec.json.encode(settings)) + b"\n")


def settings_file() -> Path:
    return home() / "settings.json"
