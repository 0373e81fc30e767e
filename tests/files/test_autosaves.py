"""Each battle has its own autosave, and only the player deletes one."""

import pytest

from game.engine.rulings import Ruling
from game.engine.seating import Seating
from game.files.autosave import Autosaver, autosave, newest_saves
from game.files.saves import open_battle, save_battle
from tests.files.test_saves import play
from tests.ui.finished import played


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SPEARPOINT_HOME", str(tmp_path))


def test_a_battle_keeps_to_one_autosave_even_after_it_is_opened_again():
    battle = played(answers=1)
    path = autosave(battle)
    assert autosave(play(battle, 1)) == path
    resumed = play(open_battle(path), 1)
    assert (autosave(resumed), newest_saves()) == (path, [path])
    assert open_battle(path).history == resumed.history


def test_playing_a_scenario_again_or_taking_over_its_replay_leaves_the_first_battle():
    first = played(answers=3)
    path = autosave(first)
    others = autosave(played(answers=1)), autosave(open_battle(path).taken_over_at(0))
    assert len({path, *others}) == 3
    assert open_battle(path).history == first.history


def test_two_windows_that_go_on_from_one_autosave_do_not_write_over_each_other():
    path = autosave(played(answers=1))
    one, other = play(open_battle(path), 2, seed=1), play(open_battle(path), 4, seed=2)
    paths = autosave(one), autosave(other)
    assert [open_battle(path).history for path in paths] == [one.history, other.history]


def test_a_save_that_the_player_made_renamed_or_moved_is_never_written_over(tmp_path):
    save_battle(played(answers=1), own := tmp_path / "saves" / "mine.spearpoint")
    renamed, moved = autosave(played(answers=1)), autosave(played(answers=1))
    kept = own, renamed.rename(renamed.with_stem(f"{renamed.stem} best")), moved.rename(tmp_path / moved.name)
    before = [path.read_bytes() for path in kept]
    for path in kept:
        autosave(play(open_battle(path), 2))
    assert [path.read_bytes() for path in kept] == before


def test_a_finished_battle_that_the_gm_rewinds_keeps_its_ending():
    path = autosave(played())
    autosaver = Autosaver(battle := open_battle(path), Seating())
    (moments,) = battle.blanks(Ruling("rewind"))
    battle.rule(Ruling("rewind", choice=moments.choices[0]))
    autosaver.save()
    assert [bool(open_battle(one).outcome) for one in (path, autosaver.path)] == [True, False]


def test_no_number_of_finished_battles_deletes_an_older_one():
    path = autosave(played())
    for number in range(150):
        path.with_name(f"autosave.trial.{number:08}.spearpoint").write_bytes(path.read_bytes())
    autosave(played())
    assert len(newest_saves()) == 152
