"""Files in the first formats, which every later release must open. Never write them again: add a folder instead."""

import json
from pathlib import Path

from game import load_scenario, open_battle

FIRST = Path(__file__).parent / "1"
AS_SAVED = json.loads((FIRST / "expected.json").read_text())


def test_the_scenario_opens_whole():
    assert list(load_scenario(FIRST / "crypt.toml").start.figures) == list(AS_SAVED["figures"])


def test_the_save_resumes_in_the_middle_of_its_reaction():
    battle = open_battle(FIRST / "mid-reaction.spearpoint")
    question, figures = battle.question, battle.state.figures
    assert not battle.is_rewound
    assert (battle.state.round, [question.topic, question.figure, question.about]) == (
        AS_SAVED["round"],
        AS_SAVED["question"],
    )
    assert {name: [one.out, *one.base.corner, list(one.hit_points)] for name, one in figures.items()} == AS_SAVED[
        "figures"
    ]
