"""Files that are outsize, spoilt or ill meant."""

import base64
import json
from pathlib import Path

import pytest

from benchmarks.refusals import CASES, png, prepare
from game.disk.errors import FileError
from game.engine.dice import Dice, chances
from game.files import saves
from game.files.library import read_library
from game.files.library_files import library_folder
from game.importers import import_file
from game.rules import RULESETS
from game.scenario.reader import load_scenario
from game.scenario.rulesets import load_ruleset
from game.ui.editor.drafts.draft import ScenarioDraft
from tests.files import fuzzing
from tests.files.samples import FORD, changed, faults, parsed

_ONLY_AT_FULL_SIZE = ("201 MB", "PNG", "heavy picture", "pieces of wall")  # too costly to make here


@pytest.mark.parametrize(
    "case", [case for case in CASES if not any(word in case.name for word in _ONLY_AT_FULL_SIZE)], ids=lambda c: c.name
)
def test_an_outsize_file_is_refused_for_its_own_cause(tmp_path, case):
    with pytest.raises(FileError) as refusal:
        (saves.open_file if case.command == "check" else import_file)(prepare(tmp_path, case, 1))
    assert case.cause in " ".join(refusal.value.every_fault)


def test_dots_and_squares_in_a_text_are_not_taken_for_a_deep_key():
    row = "t." * 100 + "t="
    assert parsed(f'[map]\nrows = """\n{row}\n"""').start.board.width == 202


def test_the_glance_stops_at_the_end_of_the_rows():
    text = '[map]\nrows = """\n' + ("." * 512 + "\n") * 512 + '"""\n#\nwalls = []'
    assert parsed(text).start.board.height == 512


@pytest.mark.parametrize("way", ["dots", "absolute", "link"])
@pytest.mark.parametrize("after", ["[map]", 'like = "goblin"'])
def test_a_scenario_embeds_no_picture_from_outside_its_folder(tmp_path, way, after):
    (secret := tmp_path / "secret.png").write_bytes(png(8, 8))
    (folder := tmp_path / "maps").mkdir()
    (folder / "link.png").symlink_to(secret)
    name = {"dots": "../secret.png", "absolute": str(secret), "link": "link.png"}[way]
    (folder / "a.toml").write_text(changed(after, f"{after}\npicture = '{name}'"))
    with pytest.raises(FileError, match="inside the scenario's folder"):
        load_scenario(folder / "a.toml")


def test_control_characters_are_dropped_from_text_and_refused_in_a_name():
    assert parsed(changed("The ford", "The\\u001b \\u0000ford")).title == "The ford"
    assert "printable" in faults(changed("Ada", "A\\u001bda"))[0]


def test_the_largest_roll_has_its_odds():
    odds = chances(Dice(100, 100))
    assert (min(odds), max(odds)) == (100, 10_000)
    assert sum(total * chance for total, chance in odds.items()) == pytest.approx(100 * 50.5)


@pytest.mark.parametrize("side, is_shown", [(100, True), (3000, False)])
def test_a_saves_cover_is_shown_only_if_it_is_small(tmp_path, side, is_shown):
    save = fuzzing.sound_save("grid")
    cover = save["summary"] | {"picture": base64.b64encode(png(side, side)).decode()}
    (tmp_path / "a").write_text(json.dumps(save | {"summary": cover}))
    assert bool(saves.save_summary(tmp_path / "a").picture) == is_shown


def test_a_figure_that_strays_off_the_map_and_back_spoils_a_save():
    save = fuzzing.sound_save("grid")
    steps = [[{"event": "moved", "figure": "Miller", "to": [x, 2, 1, 1]}, None] for x in (99, 4)]
    with pytest.raises(FileError, match="Miller is off the map"):
        saves.load_save(json.dumps(save | {"history": steps, "boundaries": [], "answers": []}), Path("a"))


@pytest.mark.parametrize("attempt", [fuzzing.try_scenario, fuzzing.try_save])
@pytest.mark.parametrize("rules", RULESETS)
def test_a_spoilt_file_is_refused_or_can_be_played(rules, attempt):
    assert not all([attempt(rules, seed, answers=4) for seed in range(5)])  # noqa: C419 (every seed is tried)


def test_a_library_file_in_capitals(tmp_path, monkeypatch):
    monkeypatch.setenv("SPEARPOINT_HOME", str(tmp_path))
    (folder := library_folder() / "grid").mkdir(parents=True)
    text = '[Figure]\nNAME = "Zoë"\nWeapons = ["Maul"]\n[WEAPONS.maul]\nDamage = "1d8 + 1"\n'
    (folder / "a.toml").write_text(text, "utf-16")
    library = read_library(load_ruleset("grid"))
    assert (list(library.figures), list(library.tables["weapons"]), library.faults) == (["Zoë"], ["maul"], [])


def test_the_editor_keeps_figures_whose_headings_differ_in_case():
    draft = ScenarioDraft(FORD.replace("[[figures]]", "[[Figures]]", 1))
    assert [entry["name"] for entry in draft.contents["figures"]] == ["Ada", "Grub"]


def test_a_vast_number_spoils_a_save_but_not_in_a_text():
    def load(event):
        changes = {"history": [[event, None]], "boundaries": [], "answers": []}
        return saves.load_save(json.dumps(fuzzing.sound_save("grid") | changes), Path("a"))

    assert load({"event": "noted", "rule": "", "figure": None, "text": "A prize: 1000000000"}).question
    with pytest.raises(FileError, match="1000000000 is too large"):
        load({"event": "round-began", "round": 10**9})
