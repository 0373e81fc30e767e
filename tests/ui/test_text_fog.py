"""Fog of war in text play."""

from pathlib import Path

from game.cli.text import session
from game.cli.text_play import play_in_text
from game.engine.battle import Battle
from game.engine.seating import Seating
from game.scenario.reader import parse_scenario
from game.table.table import Table
from tests.ui.fights import fight
from tests.ui.test_fog import behind_a_wall


def transcript(monkeypatch, capsys, *lines: str, hidden: str = "") -> str:
    scenario = parse_scenario("fog = true\n" + fight(map=f"walls = [[4, 1, 4, 9]{hidden}]"), Path("test.toml"))
    waiting = iter([*lines, "quit"])
    monkeypatch.setattr(session, "typed", lambda prompt="": print(prompt) or next(waiting))
    play_in_text(Table(Battle(scenario, 1)))
    return capsys.readouterr().out


def test_unseen_ground_is_not_shown(monkeypatch, capsys):
    plain, walled = (transcript(monkeypatch, capsys, "map", hidden=walls) for walls in ("", ", [5, 3, 9, 3]"))
    assert "? unseen" in plain
    assert plain == walled


def test_the_screen_is_cleared_between_two_people(monkeypatch, capsys):
    monkeypatch.setattr(session, "is_watched", lambda: True)
    monkeypatch.setattr(session, "clear", lambda: print("<cleared>"))
    listed = transcript(monkeypatch, capsys, "", "").splitlines()
    hold = next(line.split(".")[0].strip() for line in listed if line.endswith(". Hold"))
    _, before, after = transcript(monkeypatch, capsys, "", "", hold, "", "").split("<cleared>")
    assert "Grub (Blue)" not in before
    assert "Ada (Red)" not in after
    assert "Grub (Blue)" in after


def typing(monkeypatch, capsys, *lines: str, hidden: str = "") -> tuple[Battle, str]:
    """As `behind_a_wall` in the window. "move" stands for that answer's number."""
    bea = '[[figures]]\nname = "Bea"\nside = "Red"\nstats = { INT = 15, DEX = 15 }\nat = [0, 8]'
    text = "fog = true\n" + fight(map=f"walls = [[4, 1, 4, 9], [11, 0, 11, 9]{hidden}]", more=bea)
    battle = Battle(parse_scenario(text, Path("test.toml")), 1)
    number = 1 + [one.verb for one in battle.question.answers].index("move")
    waiting = iter([*(line.replace("move", str(number)) for line in lines), "quit"])
    monkeypatch.setattr(session, "typed", lambda prompt="": next(waiting))
    play_in_text(Table(battle, Seating({"Blue": "quick"})))
    return battle, capsys.readouterr().out


def test_a_move_into_unseen_ground_is_spent_for_good_as_in_the_window(monkeypatch, capsys):
    battle, said = typing(monkeypatch, capsys, "move 4,1", "undo")
    player = behind_a_wall()
    player.click((4, 1))
    assert battle.state.figures["Ada"].base.corner == (4, 1) == player.battle.state.figures["Ada"].base.corner
    assert "Something new has been seen." in said


def test_a_move_over_known_ground_can_still_be_refused_and_undone(monkeypatch, capsys):
    battle, said = typing(monkeypatch, capsys, "move 0,8", "move 20,4", "move 1,4", "undo")
    assert battle.state.figures["Ada"].base.corner == (2, 4)
    assert "Undone." in said


def test_what_costs_nothing_tells_nothing_of_unseen_walls(monkeypatch, capsys):
    probes = "move 13,8", "move 4,1 3,0", "odds move 4,1 3,0", "odds move 4,1", "odds move 13,8"
    (battle, plain), (_, walled) = (
        typing(monkeypatch, capsys, *probes, hidden=walls) for walls in ("", ", [4, 2, 5, 2], [5, 2, 5, 3]")
    )
    assert plain == walled
    assert "Some of that ground is unseen." in plain
    assert battle.state.figures["Ada"].base.corner == (2, 4)


def test_an_enemys_tag_does_not_count_its_unseen_friends(monkeypatch, capsys):
    snag = '[[figures]]\nname = "Snag"\nside = "Blue"\nstats = { INT = 5, DEX = 5 }\nat = [3, 8]'
    text = "fog = true\n" + fight(grub="at = [12, 4]", map="walls = [[4, 0, 4, 9]]", more=snag)
    battle = Battle(parse_scenario(text, Path("test.toml")), 1)
    waiting = iter([str(1 + [one.verb for one in battle.question.answers].index("hold")), "quit"])
    monkeypatch.setattr(session, "typed", lambda prompt="": next(waiting))
    play_in_text(Table(battle))
    red, blue = (line.split()[0] for line in capsys.readouterr().out.splitlines() if "Snag (Blue)" in line)
    assert (blue, red) == ("B2", "B1")
