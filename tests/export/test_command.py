import os
import subprocess
import sys

import pytest
from PIL import Image
from pypdf import PdfReader

from game.cli import main
from game.engine.battle import Battle
from game.files.saves import save_battle
from game.scenario.reader import load_scenario
from tests.export.kit import field, goblin


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "field.toml").write_text(field(3, 2))

    def run(arguments: str) -> tuple[int, str]:
        monkeypatch.setattr(sys, "argv", ["spearpoint", "export", *arguments.split()])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code, capsys.readouterr().err

    return run


def test_it_needs_no_display_and_prints_no_banner(run):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "PYGAME_HIDE_SUPPORT_PROMPT")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "game", "export", "field.toml", "-o", "a.PNG"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("Wrote a.PNG: 300 x 200 pixels, 100 to a square.\n", "")


def test_a_file_is_replaced_only_by_force(run, tmp_path):
    (tmp_path / "a.png").write_text("mine")
    status, complaint = run("field.toml -o a.png")
    assert (status, (tmp_path / "a.png").read_text()) == (2, "mine")
    assert "--force" in complaint
    assert run("field.toml -o a.png --force --pixels 8")[0] == 0
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_save_can_be_exported(run, tmp_path):
    battle = Battle(load_scenario("the-duel"), 1)
    save_battle(battle, tmp_path / "duel.save")
    assert run("duel.save -o a.png --pixels 8")[0] == 0
    with Image.open(tmp_path / "a.png") as image:
        assert image.width == 8 * battle.state.board.width


def test_under_fog_the_players_get_what_their_side_knows(run, tmp_path):
    parted = "walls = [[2, 0, 2, 2]]" + goblin("Snag", 0, 0) + goblin("Lurk", 3, 0).replace("Blue", "Red")
    (tmp_path / "fog.toml").write_text(field(4, 2, parted, top="fog = true"))
    assert run("fog.toml -o a.pdf --pages roster --side blue")[0] == 0
    roster = PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    assert ("Snag" in roster, "Lurk" in roster) == (True, False)
    status, complaint = run("fog.toml -o b.pdf --side Bleu")
    assert (status, "Blue" in complaint) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-o a.gif", ".dd2vtt"),
        ("-o a.png --pixels 7072", "limit of 300 million pixels; this map allows up to 7,071"),
        ("-o a.png --pixels 0", "at least 1 pixel"),
        ("-o a.pdf --square nan", "from 5 to 150 mm"),
        ("-o a.pdf --paper Leter", "Letter"),
        ("-o a.pdf --pages roster", "nothing to print"),
        ("-o field.toml/a.png --pixels 8", "cannot be written"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(run, tmp_path, arguments, cause):
    status, complaint = run(f"field.toml {arguments}")
    assert status == 2
    assert cause in complaint
    assert [path.name for path in tmp_path.iterdir()] == ["field.toml"]
