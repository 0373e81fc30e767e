"""Nothing that the GM has written, in the editor or outside it, is replaced unasked."""

import json
import subprocess
import sys
from pathlib import Path

import pygame
import pytest
from PIL import Image

from game.disk.folders import drafts_folder
from game.scenario.reader import load_scenario
from game.ui.editor.drafts.contents import parse_contents, with_keys
from game.ui.editor.drafts.draft import ScenarioDraft
from game.ui.editor.drafts.recovery import DraftRecoveryFile, latest_unsaved_draft
from tests.editor.gm import Gm
from tests.export.kit import field

MILL = field(6, 4)
BY_HAND = f"# Ask Sam about the pond.\nround_limit = 7\n{MILL}"
ASKED = "has been changed outside this editor"


@pytest.fixture
def path():
    (path := Path("mill.toml").absolute()).write_text(MILL)
    return path


def with_a_tree(path):
    gm = Gm(path)
    gm.click((1, 1))
    return gm


def has_tree(path):
    return load_scenario(path).start.board.map.symbol((1, 1)) == "t"


def test_a_file_changed_by_hand_is_replaced_only_on_request(path):
    gm = with_a_tree(path)
    path.write_text(BY_HAND)
    gm.key("Ctrl+S")
    assert ASKED in gm.words
    gm.key("Esc")
    assert path.read_text() == BY_HAND
    gm.keys("Ctrl+S R")
    assert has_tree(path)
    gm.click((2, 2))
    gm.key("Ctrl+S")
    assert not gm.window.dialogs


def test_the_usual_answer_keeps_both_versions(path):
    gm = with_a_tree(path)
    path.write_text(BY_HAND)
    gm.keys("Ctrl+S Enter Enter")
    assert path.read_text() == BY_HAND
    assert has_tree("mill-2.toml")


def test_loading_the_changed_file_keeps_its_comments_and_can_be_undone(path):
    gm = with_a_tree(path)
    path.write_text(BY_HAND)
    gm.keys("Ctrl+S L")
    assert (gm.context.contents["round_limit"], gm.context.map.symbol((1, 1))) == (7, ".")
    gm.keys("Ctrl+Z Ctrl+S")
    assert has_tree(path)
    assert "# Ask Sam" in path.read_text()


def test_a_deleted_file_is_asked_about(path):
    gm = with_a_tree(path)
    path.unlink()
    gm.key("Ctrl+S")
    assert not path.exists()
    gm.press("Write it again")
    assert has_tree(path)


def test_closing_stops_at_a_file_that_a_second_editor_has_saved(path):
    other = ScenarioDraft.open(path)
    gm = with_a_tree(path)
    other.change(with_keys(other.contents, title="Theirs"))
    other.save(path)
    gm.send(pygame.QUIT)
    gm.key("Enter")
    assert ASKED in gm.words
    assert gm.window.is_open
    assert load_scenario(path).title == "Theirs"


@pytest.mark.parametrize("is_changed", [True, False])
def test_a_recovered_draft_knows_whether_its_file_has_changed(path, is_changed):
    gm = with_a_tree(path)
    gm.key("Ctrl+S")
    gm.click((2, 2))
    gm.rest()
    if is_changed:
        path.write_text(BY_HAND)
    gm = Gm()
    gm.press("Recover")
    gm.key("Ctrl+S")
    assert (ASKED in gm.words) == is_changed


def test_a_spare_copy_in_the_first_format_is_recovered_and_saved(path):
    drafts_folder().mkdir(parents=True)
    record = {"original": MILL, "path": str(path), "contents": with_keys(parse_contents(MILL), title="Mine")}
    (drafts_folder() / "0123456789ab.json").write_text(json.dumps(record))
    gm = Gm()
    gm.press("Recover")
    gm.key("Ctrl+S")
    assert load_scenario(path).title == "Mine"


def test_another_running_editors_spare_copy_is_not_offered():
    spare, draft = DraftRecoveryFile(), ScenarioDraft()
    draft.change(with_keys(draft.contents, title="Under way"))
    spare.keep(draft)
    script = "from game.ui.editor.drafts.recovery import latest_unsaved_draft; print(bool(latest_unsaved_draft()))"

    def is_offered_elsewhere():
        root = Path(__file__).parents[2]
        return subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, check=True).stdout.strip()

    assert is_offered_elsewhere() == b"False"
    del spare
    assert is_offered_elsewhere() == b"True"
    assert latest_unsaved_draft()[0].title == "Under way"


def test_opening_the_same_file_again_shows_what_was_just_saved(path):
    gm = with_a_tree(path)
    gm.drop(path)
    gm.key("Enter")
    assert gm.context.map.symbol((1, 1)) == "t"


def test_a_briefing_that_is_being_typed_survives_closing_the_window(path):
    gm = Gm(path)
    gm.key("7")
    gm.press("Briefing")
    gm.type("Hold the mill.")
    gm.send(pygame.QUIT)
    gm.press("Save")
    assert load_scenario(path).briefing == "Hold the mill."


def typing_a_briefing(path):
    gm = Gm(path)
    gm.key("7")
    gm.press("Briefing")
    gm.type("Hold the mill.")
    return gm


def test_a_discarded_briefing_is_not_kept(path):
    gm = typing_a_briefing(path)
    gm.keys("Esc D")
    gm.send(pygame.QUIT)
    assert not gm.window.is_open


def test_cancelling_a_briefing_asks_first_and_a_second_esc_goes_back_to_it(path):
    gm = typing_a_briefing(path)
    gm.press("Cancel")
    gm.press("Keep typing")
    gm.keys("Esc Esc Ctrl+S Ctrl+S")
    assert load_scenario(path).briefing == "Hold the mill."


def test_a_briefing_survives_closing_the_window_while_discarding_it_is_asked_about(path):
    gm = typing_a_briefing(path)
    gm.key("Esc")
    gm.send(pygame.QUIT)
    gm.press("Save")
    assert load_scenario(path).briefing == "Hold the mill."


def test_an_unchanged_briefing_is_closed_without_a_question(path):
    gm = Gm(path)
    gm.key("7")
    gm.press("Briefing")
    gm.key("Esc")
    assert not gm.window.dialogs


def test_a_briefing_that_is_being_typed_survives_an_error(path):
    typing_a_briefing(path).window.survive(RuntimeError())
    assert latest_unsaved_draft()[0].contents["briefing"] == "Hold the mill."


@pytest.fixture
def pictured(path):
    Path("art").mkdir()
    Image.new("RGB", (8, 8), "red").save("art/ada.png")
    Image.new("RGB", (8, 8), "black").save("cinder.png")
    mount = 'mount = { like = "horse", name = "Cinder", picture = "cinder.png" }'
    path.write_text(f'{MILL}\n[[figures]]\nname = "Ada"\nside = "Red"\nat = [1, 1]\npicture = "art/ada.png"\n{mount}')
    return {"Ada": Path("art/ada.png").read_bytes(), "Cinder": Path("cinder.png").read_bytes()}


def pictures_in(path):
    scenario = load_scenario(path)
    return {one.name: one.look.picture for one in scenario.rules.display.miniatures(scenario.start)}


def test_saving_in_another_folder_takes_the_figures_pictures_along(path, pictured):
    ScenarioDraft.open(path).save(copy := Path("elsewhere", "mill.toml").absolute())
    assert pictures_in(copy) == pictured


def test_a_figure_pasted_into_another_folders_scenario_brings_its_picture(path, pictured):
    Path("elsewhere").mkdir()
    (other := Path("elsewhere", "yard.toml")).write_text(MILL)
    gm = Gm(path)
    gm.keys("Ctrl+A Ctrl+C")
    gm.drop(other)
    gm.key("Ctrl+V")
    gm.click((3, 2))
    gm.key("Ctrl+S")
    assert pictures_in(other) == pictured


def test_a_double_click_on_a_dialogs_button_does_not_paint_the_map(path):
    gm = with_a_tree(path)
    painted = gm.context.contents
    gm.key("Ctrl+N")
    pixel = gm.spots("Stay")[0].rect.center
    gm.click_at(pixel)
    gm.click_at(pixel)
    assert gm.context.contents is painted
    gm.click_at(pixel)
    assert gm.context.contents != painted


def test_declining_one_spare_copy_keeps_it_and_offers_the_next():
    for title in "First", "Second":
        draft = ScenarioDraft()
        draft.change(with_keys(draft.contents, title=title))
        DraftRecoveryFile().keep(draft)
    gm, offered = Gm(), ""
    for _ in range(2):
        offered += gm.words
        gm.press("Not now")
    assert "First" in offered and "Second" in offered
    assert len(list(drafts_folder().glob("*.json"))) == 2
