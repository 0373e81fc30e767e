"""The commands, as a game master reads them and as a script does."""

import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from game.cli import main
from game.files.saves import save_battle
from tests.files.samples import FORD, changed
from tests.table import Fight, figure

# Ada and Grub side by side, with no penalties.
DUEL = changed('at = [7, 1]\nlike = "goblin"', 'at = [1, 1]\nweapons = ["war sword"]\nskills = { combat = 50 }')
DUEL = changed('armour = { head = 2, chest = "chain" }\n', "", DUEL)


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)

    def shows(self, *rows):
        assert (self.status, self.err) == (0, "")
        lines = [" ".join(line.split()) for line in self.out.splitlines()]
        return set(rows) <= set(lines)

    @property
    def refusal(self):
        assert (self.status, self.out) == (2, "")
        assert "Traceback" not in self.err
        return self.err


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder where ford.toml holds `text`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(*arguments, text=FORD):
        Path("ford.toml").write_text(text, encoding="utf-8")
        monkeypatch.setattr(sys, "argv", ["spearpoint", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        return Ran(ended.value.code, *capsys.readouterr())

    return run


def test_list(run):
    listed = run("list", "--json").json
    assert {entry["name"]: entry["rules"] for entry in listed}["the-ford"] == "grid"
    table = run("list").out
    assert all(entry["name"] in table for entry in listed)
    assert run("check", listed[0]["name"], "--json").json["figures"]


def test_rules(run):
    book = run("rules", "--json").json
    assert book
    assert all(rule["name"] and rule["text"] for rule in book)
    assert run("rules", "--rules", "GRID", "--json").json == book
    assert run("rules", book[0]["name"], "--json").json == book[:1]
    printed = run("rules").out
    assert all(f"({rule['name']})" in printed for rule in book)


def test_check(run):
    assert run("check", "ford.toml", "--json").json.items() >= {
        "size": [8, 3], "floor": 22, "doors": 0, "figures": ["Ada", "Grub"]
    }.items()  # fmt: skip
    assert run("check", "ford.toml").shows("Size 8 x 3", "Floor 22 squares", "Doors 0", "Red Ada", "Blue Grub")


def test_check_a_map_with_a_secret_door_and_no_figures(run):
    text = '[map]\nrows = "..#"\ndoors = [{ at = [1, 0, 1, 1], state = "secret" }]'
    facts = run("check", "ford.toml", "--json", text=text).json
    assert (facts["floor"], facts["doors"], facts["figures"]) == (2, 1, [])
    assert "two sides" in run("play", "ford.toml", text=text).refusal


@pytest.mark.parametrize("more", [[], ["--json"]])
def test_every_fault_is_printed_one_to_a_line(run, more):
    text = FORD + "".join(f"movv{number} = 1\n" for number in range(40))
    assert run("check", "ford.toml", *more, text=text).refusal.splitlines() == [
        f'ford.toml, line {28 + number}: figure "Grub": unknown key "movv{number}"; the nearest known is "mov"'
        for number in range(40)
    ]


def test_measure_a_figure(run):
    sheet = run("measure", "ford.toml", "ada", "--json").json
    legs_and_arms = {"right leg": 5, "left leg": 5, "right arm": 4, "left arm": 4}
    expected = {
        "base": [1, 1],
        "reach": 1,
        "armour_penalty": 2,  # 7 points, a fifth, rounded up
        "mov": 7,
        "actions": 4,  # 3, and 1 for sword and shield
        "strike_rank": 13,
        "damage_modifier": "+1D2",
        "hit_points": {"head": 5, "chest": 7, "abdomen": 6} | legs_and_arms,
        "gaits": {"crawl": 2, "walk": 4, "hustle": 7, "run": 11},
        "constrained": False,
    }
    assert {key: sheet[key] for key in expected} == expected
    assert run("measure", "ford.toml", "Ada").shows("Base 1 x 1", "Damage modifier +1D2", "Constrained no")


def test_measure_moves_with_one_side_only(run):
    text = '[map]\nrows = "..:%..."\n[[figures]]\nname = "Ada"\nside = "Red"\nat = [0, 0]'
    sheet = run("measure", "ford.toml", "Ada", "--json", text=text).json
    assert sorted(sheet["moves"]) == [[1, 0, 2], [2, 0, 6], [3, 0, 12]]
    assert sheet["damage_modifier"] == "+0"


def test_measure_the_tape(run):
    far = run("measure", "ford.toml", "Ada", "Grub", "--json").json
    assert (far["squares"], far["in_reach"], far["sight"], far["bystanders"]) == (7, False, False, [])
    assert far["charge"]["allowed"] is False
    assert far["charge"]["why"]
    assert run("measure", "ford.toml", "Ada", "Grub", text=DUEL).shows("Squares 1", "In reach yes", "Sight yes")


def test_measure_a_save_where_it_stands(run):
    fight = Fight(figure("Ada", 1, 1), figure("Grub", 9, 1)).do("move", to=(3, 1))
    save_battle(fight.battle, Path("duel.spearpoint"))
    assert run("measure", "duel.spearpoint", "Ada", "Grub", "--json").json["squares"] == 6


def test_odds_against_no_defence(run):
    odds = run("odds", "ford.toml", "Ada", "Grub", "--defence", "none", "--json", text=DUEL).json
    assert odds["hit"] == pytest.approx(0.64)
    expected = {"-3": 0, "-2": 0, "-1": 0, "0": 0.36, "1": 0.57, "2": 0.07, "3": 0}
    assert odds["manoeuvres"] == pytest.approx(expected)
    assert run("odds", "ford.toml", "Ada", "Grub", text=DUEL).shows("Hit 64.0%", "Manoeuvres: 2 to Ada 7.0%")


def test_odds_against_a_parry(run):
    attack, parry = (0.02, 0.34, 0.57, 0.07), (0.02, 0.48, 0.45, 0.05)  # fumble, failure, success, critical
    expected = dict.fromkeys(map(str, range(-3, 4)), 0)
    for mine, chance in enumerate(attack):
        for theirs, other_chance in enumerate(parry):
            expected[str(mine - theirs if max(mine, theirs) >= 2 else 0)] += chance * other_chance
    odds = run("odds", "ford.toml", "Ada", "Grub", "--defense", "Parry", "--json", text=DUEL).json
    assert odds["hit"] == pytest.approx(0.64)
    assert odds["manoeuvres"] == pytest.approx(expected)


@pytest.mark.parametrize("defence", ["conditional", "evade"])
def test_odds_against_the_other_defences(run, defence):
    odds = run("odds", "ford.toml", "Ada", "Grub", "--defence", defence, "--json", text=DUEL).json
    assert sum(odds["manoeuvres"].values()) == pytest.approx(1)
    assert odds["hit"] < 0.64 if defence == "evade" else odds["hit"] == pytest.approx(0.64)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("check lost.toml", "no such file"),
        ("check", "FILE"),
        ("chekc", "chekc"),
        ("rules --rules gird", 'nearest known is "grid"'),
        ("measure ford.toml Adda", 'nearest known is "Ada"'),
        ("measure ford.toml Ada ADA", "name two figures"),
        ("odds ford.toml Ada Grub --json", "Grub"),
        ("odds ford.toml Ada Grub --defence duck", "duck"),
        ("play ford.toml --seed -1", "--seed"),
    ],
)
def test_bad_input(run, command, cause):
    assert cause in run(*command.split()).refusal


@pytest.mark.parametrize("name", ["<b>", "[red]", "[/red]", "{x}", ":smile:", "%s"])
def test_names_stay_plain_text(run, name):
    text = DUEL.replace("Ada", name).replace("Red", name)
    assert run("check", "ford.toml", text=text).shows(f"{name} {name}")
    assert run("check", "ford.toml", "--json", text=text).json["figures"][0] == name
    assert run("measure", "ford.toml", name, "Grub", text=text).shows(f"{name} to Grub")
    assert run("odds", "ford.toml", name, "Grub", text=text).shows(f"Manoeuvres: 2 to {name} 7.0%")
    assert f'figure "{name}"' in run("check", "ford.toml", text=changed("mov =", "movv =", text)).refusal


def test_a_name_that_the_console_cannot_show(run, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    console.isatty = lambda: True
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", console)
        assert run("check", "ford.toml", text=changed("Ada", "Łucja")).status == 0
    assert b"?ucja" in console.buffer.getvalue()


def in_a_process(*arguments, **environment):
    command = [sys.executable, "-m", "game", *arguments]
    kept = {key: value for key, value in os.environ.items() if not re.search("DISPLAY|^SDL_|^XDG_RUNTIME", key)}
    done = subprocess.run(
        command, cwd=Path(__file__).parents[1], env=kept | environment, capture_output=True, text=True
    )
    return Ran(done.returncode, done.stdout, done.stderr)


@pytest.mark.parametrize(
    ("arguments", "typed", "expected"),
    [
        (["simulate", "-n", "1", "--jobs", "1", "--csv"], "", "figure,Ярополк,"),
        (["measure", "Ярапалк"], "", 'the nearest known is "Ярополк"'),
        (["play", "--text"], "\ufeffжук\n", "> жук"),
    ],
)
def test_pipes_carry_utf8_whatever_the_code_page(tmp_path, arguments, typed, expected):
    (tmp_path / "ford.toml").write_text(changed("Ada", "Ярополк", DUEL), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "game", arguments[0], tmp_path / "ford.toml", *arguments[1:]],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"PYTHONIOENCODING": "cp1252", "SPEARPOINT_HOME": str(tmp_path)},
        input=typed.encode(),
        capture_output=True,
    )
    assert expected in (done.stdout + done.stderr).decode()


def test_check_warns_of_letters_that_no_font_has(run):
    (warning,) = run("check", "ford.toml", "--json", text=changed("Ada", "ᚠ فارس")).json["warnings"]
    assert "No font has U+16A0" in warning


def test_version(run):
    ran = run("--version")
    assert ran.status == 0 and re.fullmatch(r"spearpoint \d+\.\d+\.\d+\n", ran.out)


def test_python_dash_m():
    assert "Ada" in in_a_process("check", "the-ford", "--json").json["figures"]


def test_play_with_no_display(tmp_path):
    ran = in_a_process("play", "the-ford", SDL_VIDEODRIVER="none", SPEARPOINT_HOME=str(tmp_path))
    assert "no display" in ran.refusal


def test_simulate_says_what_is_wrong_with_a_save_or_a_name(run):
    assert run("simulate", "ford.toml", "--battle", "1", "-o", "one.spearpoint", text=DUEL).status == 0
    assert "one.spearpoint: this is a saved battle" in run("simulate", "one.spearpoint").refusal
    assert "cannot be written" in run("simulate", "ford.toml", "--battle", "1", "-o", "a" * 300, text=DUEL).refusal
