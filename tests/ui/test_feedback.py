"""What the window says, plays and keeps in answer to the player."""

import subprocess
import sys

from game.disk.errors import FileError
from game.files.autosave import newest_saves
from game.table.sounds import sound_of
from game.ui import local_table
from game.ui.dialogs import show_faults
from tests.table import Fight, figure
from tests.ui.fights import fight
from tests.ui.finished import played
from tests.ui.player import Player


def test_a_save_is_given_a_picture(monkeypatch):
    monkeypatch.setattr(local_table, "save_battle", lambda _, path, picture, seating: path.write_bytes(picture))
    local_table.saves_folder().mkdir(parents=True, exist_ok=True)
    Player.at(fight()).key("Ctrl+S")
    assert newest_saves()[0].read_bytes().startswith(b"\x89PNG")


def test_a_click_on_the_ground_says_what_is_waiting_to_be_answered():
    player = Player.at(fight(ada='weapons = ["war sword"]\nspare = ["dagger"]'))
    player.click((4, 4))
    player.wait()
    player.click((7, 4))
    assert "First answer the question below the map. Space: Done." in player.words


def test_the_last_of_many_faults_can_be_scrolled_to():
    player = Player()
    show_faults(player.window, "Faulty", FileError([f"Fault {number}." for number in range(40)]))
    player.keys("PgDn PgDn PgDn PgDn")
    assert "Fault 39." in player.words


def test_a_parry_rings():
    battle = played(fight(grub="at = [7, 4]\nskills = { combat = 95 }"))
    lines = [(record.event, line) for record in battle.history if (line := battle.rules.display.line(record.event))]
    assert "parry" in {sound_of(event, line) for event, line in lines}


def test_a_charge_is_told_once():
    charge = Fight(figure("Ada", 2, 4, weapons=["war sword"]), figure("Grub", 7, 4, weapons=["club"]))
    charge.do("charge", using="war sword").do("stand").roll(attack=99)
    assert str(charge.log).count("Ada charges ") == str(charge.log).count("Ada charges Grub with ") == 1


def test_sigterm_ends_the_game():
    script = "import game.ui, pygame, signal; pygame.display.init(); signal.raise_signal(signal.SIGTERM)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode


def test_an_archer_is_told_why_she_cannot_shoot():
    player = Player.at(fight(ada='weapons = ["short bow"]', map="walls = [[8, 0, 8, 9]]"))
    player.point("Grub")
    assert "Shoot Grub: short bow" in player.words
