"""Saves in format 2, and the battles as they stood when each was saved. Never write them again."""

import json
from pathlib import Path

import pytest

from game import computer, open_battle, play_out
from tests.formats.sheets import sheets

SECOND = Path(__file__).parent / "2"
AS_SAVED = json.loads((SECOND / "numbers.json").read_bytes())


@pytest.mark.parametrize("rules", AS_SAVED)
def test_a_save_opens_as_it_was_and_plays_on(rules):
    battle = open_battle(SECOND / f"{rules}.spearpoint")
    assert [battle.question.topic, battle.question.figure] == AS_SAVED[rules]["question"]
    assert sheets(battle.rules, battle.state) == AS_SAVED[rules]["figures"]
    play_out(battle, dict.fromkeys(["Red", "Blue"], computer("quick", battle)))
    assert battle.outcome
