"""Reads the tutorial's lessons, which are scenario files with a [lesson] table of steps."""

import tomllib
from pathlib import Path

import msgspec

from game.disk.bundled import ASSETS
from game.disk.read_write import read_text
from game.engine.ruleset import Scenario
from game.scenario.reader import read_scenario


class Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    until: tuple[str, ...]  # it ends when an event shows one of these rules at work
    figure: str | None = None  # and, if this is given, is about this figure
    target: str | None = None


class Lesson(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    seed: int
    steps: tuple[Step, ...]
    closing: str
    computer: tuple[str, ...] = ()  # the sides that fight the pupil
    dummies: tuple[str, ...] = ()  # the sides that let everything pass


def lesson_files() -> list[Path]:
    """Return the paths of the shipped lessons, in order."""
    return sorted((ASSETS / "lessons").glob("*.toml"))


def load_lesson(path: Path) -> tuple[Lesson, Scenario]:
    document = tomllib.loads(read_text(path))
    return msgspec.convert(document.pop("lesson"), Lesson), read_scenario(document, path)
