"""The file that a side's survivors are kept in."""

import tomllib

from game.files.skirmish import volunteers
from game.files.survivors import save_survivors
from tests.ui.finished import played

HOUSE_RULES = """
rules = "arc"
map = { rows = ["...."] }
numbers = { earshot = 12, checks = { silence = "average" } }
weapons = { "Gran's \\"sickle\\"" = { skill = "dagger", level = 2 } }
figures = [
    { name = "Åda", side = "Red", at = [0, 0], weapons = ["Gran's \\"sickle\\""] },
    { name = "Bo", side = "Blue", at = [3, 0] },
]
"""


def test_survivors_take_the_scenarios_weapons_and_leave_its_house_rules(tmp_path, monkeypatch):
    monkeypatch.setenv("SPEARPOINT_HOME", str(tmp_path))
    kept = tomllib.loads(save_survivors(played(HOUSE_RULES, answers=0), "Red").read_text(encoding="utf-8"))
    assert list(kept) == ["rules", "figures", "weapons"]
    assert kept["weapons"] == {'Gran\'s "sickle"': {"skill": "dagger", "level": 2}}
    assert [one.name for one in volunteers("arc") if one.is_survivor] == ["Åda"]
