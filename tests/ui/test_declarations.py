"""Open declarations in the window."""

from tests.ui.player import Player

CHARGE = """
rules = "arc"
options = { strict_defence = false }  # so that the turn stops at a defence, with the declarations still there
map = { rows = ["..........", "..........", ".........."] }
figures = [
    { name = "Bo", side = "Blue", at = [7, 1], like = "soldier" },
    { name = "Ada", side = "Red", at = [2, 1], like = "cutthroat" },
]
"""


def test_an_enemy_can_be_clicked_where_its_declared_move_will_leave_it():
    player = Player.at(CHARGE)
    player.click("Ada")
    player.wait()
    assert player.battle.state.figures["Bo"].turn.route[-1].corner == (3, 1)
    player.click((3, 1))
    assert player.battle.state.figures["Ada"].turn.action.target == "Bo"
