"""A small share of `python -m benchmarks.clicks`, and proof that the monkey is caged and can see a fault."""

import pygame
import pytest

from game.disk.errors import FileError
from game.disk.read_write import write_atomically
from game.files.crash_recovery import log_error
from game.ui.editor.text_dialogs import TextDialog
from game.ui.replay import ReplayScreen
from tests.ui import monkey
from tests.ui.cage import cage
from tests.ui.player import Player
from tests.ui.stage import SCENES, Stage


def seed_of(scene):
    return SCENES.index(scene)


@pytest.mark.parametrize("scene", [Stage.battle, Stage.new_map, Stage.designer, Stage.hosting])
def test_random_input_breaks_nothing(scene):
    found = monkey.run(seed_of(scene), 50)
    assert not found.faults, "\n".join([*found.trail[-8:], *found.faults.values()])


def test_an_error_is_seen_even_if_the_game_only_logs_it(monkeypatch):
    monkeypatch.setattr(ReplayScreen, "draw", lambda *_: log_error(KeyError("hushed up")))
    (details,) = monkey.run(seed_of(Stage.replay), 0).faults.values()
    assert "hushed up" in details


def test_nothing_is_written_outside_the_cage(tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    with cage(0) as desk:
        write_atomically(desk / "fine.toml", b"")
        for path in outside / "one.toml", outside / "new" / "one.toml", desk / f"{'../' * 20}{outside}" / "one.toml":
            with pytest.raises(FileError, match="Outside the cage"):
                write_atomically(path, b"")
    assert not list(outside.iterdir()) and not desk.exists()


@pytest.mark.parametrize("text", ["\u0301", "\u202e", "\0"])
def test_a_field_takes_text_that_has_no_width(text):
    player, given = Player(), []
    player.window.ask(TextDialog(player.window, "Name", "", text, given.append))
    player.send(pygame.WINDOWEXPOSED)
    player.key("Enter")
    assert given == [text]
