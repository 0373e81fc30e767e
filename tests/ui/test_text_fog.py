"""Fog of war in text play."""

from pathlib import Path

from game.cli.text import session
from game.engine.battle import Battle
from game.files.scenarios import parse_scenario
from tests.ui.fights import fight


def transcript(monkeypatch, capsys, *lines: str, hidden: str = "") -> str:
    scenario = parse_scenario("fog = true\n" + fight(map=f"walls = [[4, 1, 4, 9]{hidden}]"), Path("test.toml"))
    waiting = iter([*lines, "quit"])
    monkeypatch.setattr(session, "typed", lambda prompt="": print(prompt) or next(waiting))
    session.Session(Battle(scenario, 1)).run()
    return capsys.readouterr().out


def test_unseen_ground_is_not_shown(monkeypatch, capsys):
    plain, walled = (transcript(monkeypatch, capsys, "map", hidden=walls) for walls in ("", ", [5, 3, 9, 3]"))
    assert "? unseen" in plain
    assert plain == walled


def test_the_screen_is_cleared_between_two_people(monkeypatch, capsys):
    monkeypatch.setattr(session, "is_watched", lambda: True)
    monkeypatch.setattr(session, "clear", lambda: print("<cleared>"))
    listed = transcript(monkeypatch, capsys).splitlines()
    hold = next(line.split(".")[0].strip() for line in listed if line.endswith(". Hold"))
    before, after = transcript(monkeypatch, capsys, hold, "", "").split("<cleared>")
    assert "Grub (Blue)" not in before
    assert "Ada (Red)" not in after
    assert "Grub (Blue)" in after
