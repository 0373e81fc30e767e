"""Whatever befalls a write, the older file is intact and nothing is left lying about."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.disk.errors import FileError
from game.disk.names import unused_path
from game.disk.read_write import write_atomically
from game.files.autosave import autosave, newest_saves
from game.files.library import save_figure
from game.files.saves import open_battle, save_battle
from game.files.settings import Settings, save_settings, settings_file
from game.importers import import_file
from game.ui.editor.drafts.draft import ScenarioDraft
from tests.designer.bestiary import RULES
from tests.files.knocks import files_in, full_disk, read_only
from tests.files.test_saves import play
from tests.importers.sources import picture, source
from tests.ui.fights import fight
from tests.ui.finished import played


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SPEARPOINT_HOME", str(tmp_path))


WRITERS = {
    "save": lambda folder, n: save_battle(played(answers=n), folder / "one.spearpoint"),
    "autosave": lambda _, n: autosave(play(open_battle(*newest_saves()), 1) if n else played(answers=1)),
    "scenario": lambda folder, n: ScenarioDraft(fight(more=f"# {n}")).save(folder / "one.toml"),
    "library": lambda _, n: save_figure(RULES, {"name": "Ada", "mov": 5 + n}, {}),
    "settings": lambda _, n: save_settings(Settings(speed=1 + n)),
}


@pytest.mark.parametrize("knock", [full_disk, read_only])
@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_a_failed_write_names_the_file_and_the_cause_and_changes_nothing(tmp_path, write, knock):
    write(tmp_path, 0)
    before = files_in(tmp_path)
    with knock() as cause, pytest.raises(FileError) as refusal:
        write(tmp_path, 1)
    assert refusal.value.faults == [f"{path}: cannot be written: {cause}" for path in before]
    assert files_in(tmp_path) == before
    write(tmp_path, 1)
    assert files_in(tmp_path).keys() == before.keys() and files_in(tmp_path) != before


def kill_in_mid_write(path, first="pass"):
    path.write_text("old")
    dying = "import os, sys, pathlib, game.disk.read_write as disk; os.fsync = lambda _: os.kill(os.getpid(), 9); "
    dying += f"{first}; disk.write_atomically(pathlib.Path(sys.argv[1]), b'new')"
    assert subprocess.run([sys.executable, "-c", dying, path], cwd=Path(__file__).parents[2]).returncode in (9, -9)
    assert path.read_text() == "old"


def test_a_kill_in_mid_write_leaves_nothing_where_a_file_can_have_no_name(tmp_path):
    try:
        os.close(os.open(tmp_path, os.O_TMPFILE | os.O_WRONLY))
    except (AttributeError, OSError):
        pytest.skip("this system has no unnamed files")
    kill_in_mid_write(tmp_path / "one")
    assert files_in(tmp_path) == {tmp_path / "one": b"old"}


def test_a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own(tmp_path):
    usual, path = source(tmp_path, "usual"), tmp_path / "one"
    write_atomically(path, b"new")
    assert path.stat().st_mode == usual.stat().st_mode
    path.chmod(0o600)
    private = path.stat().st_mode
    write_atomically(path, b"newer")
    assert path.stat().st_mode == private


def test_elsewhere_a_kill_spares_the_file_and_a_later_write_clears_up(tmp_path):
    path = tmp_path / "one"
    kill_in_mid_write(path, "sys.platform = 'darwin'")
    (unfinished,) = set(tmp_path.iterdir()) - {path}
    write_atomically(path, b"newer")
    assert unfinished.exists()  # for all that this process knows, another is still writing it
    os.utime(unfinished, (0, 0))
    write_atomically(path, b"newest")
    assert files_in(tmp_path) == {path: b"newest"}


def test_an_interrupt_leaves_nothing_and_a_protected_file_is_not_replaced(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    path = source(tmp_path, "old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_atomically(path, b"new")
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(FileError, match="read-only"):
        write_atomically(path, b"new")
    assert files_in(tmp_path) == {path: b"old"}


def test_a_picture_is_not_left_behind_by_a_scenario_that_did_not_fit(tmp_path):
    small = source(tmp_path, picture(), "floor.png")
    draft = ScenarioDraft(fight(map='picture = "floor.png"'), tmp_path / "one.toml")
    imported = import_file(small)
    before, room = files_in(tmp_path), len(picture())
    assert max(map(len, imported.pictures.values())) <= room < len(imported.text)
    with full_disk(room):
        for write in draft.save, imported.write:
            with pytest.raises(FileError, match=r"two\.toml"):
                write(tmp_path / "elsewhere" / "two.toml")
    assert files_in(tmp_path) == before
    assert not draft.is_unsaved


def test_a_file_that_another_program_has_open_on_windows_is_still_saved(tmp_path, monkeypatch):
    def in_use(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    path = source(tmp_path, "the older and longer text")
    monkeypatch.setattr(os, "replace", in_use)
    write_atomically(path, b"new")
    assert files_in(tmp_path) == {path: b"new"}


@pytest.mark.parametrize(("title", "name"), [("Con", "con_"), ("NUL", "nul_"), ("Com1", "com1_"), ("Conan", "conan")])
def test_no_file_is_named_after_a_windows_device(tmp_path, title, name):
    assert unused_path(tmp_path, title, ".toml").name == f"{name}.toml"
    assert save_figure(RULES, {"name": title}, {}).name == f"{name}.toml"


def test_the_editor_refuses_a_newer_scenario_by_name(tmp_path):
    with pytest.raises(FileError, match=r"next\.toml: this is scenario format 2, from a newer Spearpoint"):
        ScenarioDraft.open(source(tmp_path, f"format = 2\n{fight()}", "next.toml"))


def test_settings_keep_a_newer_releases_keys_and_a_damaged_file_outlasts_a_full_disk(tmp_path):
    settings_file().write_text('{"music": "loud"}')
    assert save_settings(Settings()) is None
    assert '"loud"' in settings_file().read_text()
    settings_file().write_text("{")
    with full_disk(), pytest.raises(FileError):
        save_settings(Settings())
    assert files_in(tmp_path) == {settings_file(): b"{"}
