"""What `check` warns of."""

import pytest

from game.scenario.warnings import warnings_about
from tests.arc.kit import duel


def warnings(bout):
    return [warning.text for warning in warnings_about(bout.battle.scenario)]


@pytest.mark.parametrize("level", [4, 5, 7])
def test_a_natural_weapons_level_is_at_most_4(level):
    bout = duel({"weapons": ["tusks"]}, weapons={"tusks": {"natural": True, "level": level}})
    expected = f'The weapon "tusks" has level {level}, but the rules give natural weapons a level from 1 to 4.'
    assert warnings(bout) == [expected] * (level > 4)


def test_claws_are_of_no_use_without_brawl():
    bout = duel({"weapons": ["claws"], "skills": {"brawl": 0}}, {"skills": {"brawl": 0}})
    assert warnings(bout) == ["Ada has no Brawl skill, so it cannot attack with its claws."]
