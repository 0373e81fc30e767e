"""What the editor offers under the arc rules alone."""

from game.scenario.reader import read_scenario
from tests.editor.gm import Gm

CAMP = """
rules = "arc"
map = { rows = ["....", "...."] }
figures = [{ name = "Ada", side = "Red", at = [0, 0] }, { name = "Bo", side = "Blue", at = [3, 1] }]
"""


def test_a_figure_can_be_put_to_sleep(tmp_path):
    path = tmp_path / "camp.toml"
    path.write_text(CAMP, encoding="utf-8")
    gm = Gm(path)
    gm.key("5")
    gm.click((3, 1))
    gm.press("Asleep")
    assert read_scenario(gm.context.contents, path).start.figures["Bo"].is_helpless
