"""The size of the squares, in a battle's window and in quick skirmish."""

from game.render import ruler_and_cursor
from tests.export.kit import field, goblin
from tests.ui.player import Player

ADA = '\n[[figures]]\nname = "Ada"\nside = "Red"\nat = [0, 0]\n'


def test_the_ruler_measures_in_the_maps_squares(monkeypatch):
    readings, read = [], ruler_and_cursor.distance_text
    monkeypatch.setattr(ruler_and_cursor, "distance_text", lambda *ends: readings.append(read(*ends)) or readings[-1])
    player = Player.at(field(12, 8, "square = 1.5") + ADA + goblin("Grub", 9, 0))
    player.press("Ruler")
    player.click((4, 4))
    player.point((7, 6))
    assert readings[-1] == "3 squares, 4.5 m"


def test_a_skirmish_can_be_fought_on_squares_of_another_size():
    player = Player()
    for label in "Quick skirmish", "Knight", "Blue", "Archer", "Squares:", "Deploy":
        player.press(label)
    assert player.battle.state.board.square == 1.5
