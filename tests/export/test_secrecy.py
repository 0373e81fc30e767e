"""Two battles that differ only in what the players have not seen give them the same files and the same messages."""

import json

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from game.engine.events import Sighted
from game.export import job
from game.export.options import Options, finish
from game.rules import RULESETS
from game.scenario.reader import read_scenario
from tests.test_seat_ground import DOOR, PLAN, picture

ADA = {"name": "Ada", "side": "Red", "like": "swordsman", "at": [3, 1]}
GRUB = {"name": "Grub", "side": "Blue", "like": "swordsman", "at": [0, 3]}
OTHER_SECRETS = {
    "rows": ["......~w#."] * 3 + ["." * 10],
    "heights": ["0000001230"] * 4,
    "walls": [[4, 3, 4, 4], [4, 0, 4, 3], [7, 0, 7, 2]],
    "doors": [{"at": [7, 0, 7, 1], "state": "open"}, {"at": [4, 3, 4, 4], "state": "secret"}, DOOR],
    "lights": [{"at": [6, 1], "radius": 8}],
    "notes": [{"at": [1, 1], "text": "A pit ᚠ"}],
}


def exported(path, figures, plan=None, top=None, **options):
    """Return the file's bytes and the messages."""
    document = {"fog": True, "map": PLAN | (plan or {}), "figures": figures} | (top or {})
    scenario = read_scenario(document, path.with_name("rooms.toml"))
    messages = finish(job.export(scenario, scenario.start, path, Options(**{"pixels": 12, "square": 10} | options)))
    return path.read_bytes(), messages


def words(path):
    return " ".join(page.extract_text() for page in PdfReader(path).pages)


@pytest.mark.parametrize("name", ["a.png", "a.pdf", "a.dd2vtt"])
@pytest.mark.parametrize("side", ["Red", ""])
@pytest.mark.parametrize("has_picture", [False, True])
def test_nothing_unseen_changes_a_players_export(tmp_path, name, side, has_picture):
    red, blue = ({"picture": picture(colour, f"{colour}.png")} if has_picture else {} for colour in ("red", "blue"))
    stronger = GRUB | {"skills": {"evade": 99}, "spells": ["fireburst"]}
    unseen = [
        GRUB | {"name": "Far ᚠ", "at": [9, 3]},
        GRUB | {"name": "Lurker", "at": [1, 0], "hidden": True},
        GRUB | {"name": "Latecomer", "at": [2, 0], "arrives": 3},
    ]
    plain = exported(tmp_path / name, [ADA, GRUB], red, side=side)
    secret = exported(tmp_path / name, [ADA, *unseen, stronger], blue | OTHER_SECRETS, {"notes": "A bluff"}, side=side)
    assert secret == plain
    assert exported(tmp_path / name, [ADA, GRUB], red | {"rows": [":........."] * 4}, side=side) != plain


@pytest.mark.parametrize("rules", RULESETS)
def test_under_fog_only_the_sides_own_figures_have_numbers(tmp_path, rules):
    like = {"like": "soldier" if rules in ("modern", "arc") else "swordsman"}
    figures, path = [ADA | like, GRUB | like], tmp_path / "a.pdf"
    exported(path, figures, top={"rules": rules}, side="Red", parts=("roster",))
    own, _, enemy = words(path).partition("Grub")
    assert any(map(str.isdigit, own.partition("Ada")[2]))
    assert "hand" in enemy and not any(map(str.isdigit, enemy))


def test_unexplored_ground_is_covered_and_the_message_says_how_to_get_it(tmp_path):
    _, messages = exported(tmp_path / "a.png", [ADA, GRUB], side="Red")
    with Image.open(tmp_path / "a.png") as image:
        green = np.asarray(image)[..., 1]
    assert green[:, : 4 * 12].mean() > 90 and green[:, 5 * 12 :].max() < 25
    assert "Ground was left out" in messages[0] and "--no-fog" in messages[-1] and "--view gm" in messages[-1]
    _, messages = exported(tmp_path / "a.png", [ADA, GRUB | {"at": [9, 3]}])
    assert "The map is blank" in messages[0] and "--side" in messages[1]


@pytest.mark.parametrize("name", ["a.png", "a.pdf", "a.dd2vtt"])
def test_with_fog_turned_off_the_export_is_that_of_a_scenario_without_fog(tmp_path, name):
    figures = [ADA, GRUB | {"at": [9, 3]}, GRUB | {"name": "Lurker", "hidden": True}]
    clear = exported(tmp_path / name, figures, OTHER_SECRETS, {"fog": False})
    assert exported(tmp_path / name, figures, OTHER_SECRETS, fog=False) == clear
    if name == "a.dd2vtt":
        written = json.loads(clear[0])
        assert (written["spearpoint"]["rows"], len(written["portals"])) == (OTHER_SECRETS["rows"], 2)


def test_a_stray_mount_does_not_give_away_its_unseen_riders_name(tmp_path):
    figures = [ADA, GRUB | {"name": "Rook", "at": [7, 0], "mount": "horse"}]
    scenario = read_scenario({"fog": True, "map": PLAN, "figures": figures}, tmp_path / "rooms.toml")
    state = scenario.start.copy()
    horse = state.figures["Rook's horse"]
    horse.rider = state.figures["Rook"].mount = None
    horse.base = horse.base._replace(x=0)
    Sighted("Red", horse.name, True).apply(state)
    finish(job.export(scenario, state, tmp_path / "a.pdf", Options(side="Red", pixels=8)))
    assert "Rook" not in words(tmp_path / "a.pdf") and "Blue's horse" in words(tmp_path / "a.pdf")
