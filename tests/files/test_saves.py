"""Saves resume exactly, need no other file, and are never half written."""

import errno
import json
import os
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest

from game.bot.players import RandomPlayer
from game.disk.bundled import ASSETS
from game.disk.errors import FileError
from game.engine.battle import Battle
from game.files.saves import decode, encode, open_battle, save_battle
from game.rules import RULESETS
from game.scenario import reader
from game.scenario.rulesets import load_tables
from tests.checker import facts
from tests.files.samples import EVERY_KEY, parsed
from tests.table import Fight, figure, scenario

PATH = Path("duel.spearpoint")


def duel(**keys):
    skilled = {"skills": {"combat": 80, "longsword": 60}, "armour": {"all": 1, "chest": "chain"}}
    return scenario(figure("Ada", 1, 1, **skilled), figure("Grub", 2, 1, like="goblin"), **keys)


def play(battle, answers, seed=0):
    player = RandomPlayer(battle.rules, seed)
    for _ in range(answers):
        if battle.question:
            battle.answer(player.decide(battle.view(battle.question.side), battle.question))
    return battle


def attacked(seed=1, **keys):
    """A battle in which a blow has been struck, and the defender must answer it."""
    battle = Battle(duel(**keys), seed)
    while battle.question.topic != "defence":
        answers = battle.question.answers
        battle.answer(next((one for one in answers if one.verb == "attack"), answers[0]))
    return battle


def tampered(battle, **changes):
    return json.dumps(json.loads(encode(battle)) | changes)


def assert_go_on_alike(battle, twin):
    assert not twin.is_rewound
    assert twin.history == battle.history
    assert play(twin, 40).history == play(battle, 40).history
    assert facts(twin.state) == facts(battle.state)


@pytest.mark.parametrize("seed", range(4))
def test_a_save_in_mid_reaction_resumes_with_the_same_dice_to_come(tmp_path, seed):
    battle = attacked(seed)
    save_battle(battle, tmp_path / "new folder" / PATH)
    twin = open_battle(tmp_path / "new folder" / PATH, seed=99)
    assert (twin.question.topic, twin.question.figure) == ("defence", battle.question.figure)
    assert_go_on_alike(battle, twin)


def test_a_save_of_a_resumed_save():
    battle = twin = attacked()
    for _ in range(2):
        twin = decode(encode(twin), PATH)
    assert_go_on_alike(battle, twin)


def test_every_key_survives_a_save():
    battle = play(Battle(parsed(EVERY_KEY), 3), 5)
    assert_go_on_alike(battle, decode(encode(battle), PATH))


def test_a_battle_with_real_dice_still_waits_for_its_roll():
    fight = Fight(figure("Ada", 1, 1), figure("Grub", 2, 1), initiative=[7])
    assert decode(encode(fight.battle), PATH).question == fight.asked


def test_a_finished_battle():
    battle = play(Battle(duel(round_limit=1), 1), 1000)
    twin = decode(encode(battle), PATH)
    assert battle.outcome
    assert (twin.outcome, twin.question) == (battle.outcome, None)


def test_changing_the_stock_tables_does_not_change_a_saved_battle(monkeypatch):
    battle = attacked(map={"doors": [{"at": [9, 9, 9, 10]}]})
    saved = encode(battle)
    tables = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in (ASSETS / "rules/grid").glob("*.toml")}
    tables |= {
        "figures": {},
        "spells": {},
        "weapons": {"war sword": {"damage": "9D6"}},
        "armour": {"chain": {"ap": 1, "enc": 30}},
        "bodies": {"humanoid": [["head", "head", 20]]},
        "doors": {"wooden": {"ap": 0, "hp": 1}},
    }
    monkeypatch.setattr(
        reader,
        "load_ruleset",
        lambda name: RULESETS[name](lambda folder: tables if folder == "grid" else load_tables(folder)),
    )
    twin = decode(saved, PATH)
    assert twin.state.door_strength["wooden"] == (4, 25)
    assert twin.state.figures["Ada"].profile.armour_enc == (1, 1, 1, 3, 1, 1, 1)
    twin.state.door_strength = battle.state.door_strength  # the kinds that are not on the map are not saved
    assert_go_on_alike(battle, twin)


@pytest.mark.parametrize("answer", [{"verb": "juggle"}, [1, 7, 3]], ids=["choice", "roll"])
def test_answers_that_no_longer_fit_resume_at_the_boundary(answer):
    battle = attacked()
    answers = json.loads(encode(battle))["answers"]
    twin = decode(tampered(battle, answers=[*answers, answer]), PATH)
    assert twin.is_rewound
    assert twin.question.topic != "defence"
    assert twin.record().history == battle.record().history
    twin.answer(battle.record().answers[0])
    assert twin.history == battle.history, "the same attack meets the same dice"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"spearpoint_save": 3, "history": "changed"}, "format 3, from a newer Spearpoint"),
        ({"spearpoint_save": 0}, "damaged"),
        ({"position": -1}, "damaged"),
        ({"seed": "x"}, "damaged"),
        ({"scenario": {}}, r"no \[map\]"),
        ({"history": [[{"event": "juggled"}, None]]}, "damaged"),
        ({"history": [[{"event": "moved", "figure": "Nobody", "to": [0, 0, 1, 1]}, None]]}, "damaged"),
        ({"history": [[{"event": "moved", "figure": "Ada", "to": [900, 0, 1, 1]}, None]]}, "damaged"),
    ],
)
def test_a_damaged_or_newer_save_is_refused(changes, cause):
    with pytest.raises(FileError, match=rf"duel\.spearpoint.*{cause}"):
        decode(tampered(attacked(), **changes), PATH)


def test_a_save_cut_short_and_other_json_are_refused():
    saved = encode(attacked())
    for text in (*(saved[:end] for end in range(0, len(saved), 97)), '{"name": "x"}'):
        with pytest.raises(FileError, match="not a Spearpoint save, or it is damaged"):
            decode(text, PATH)


def test_a_lost_event_raises_nothing_but_a_file_error():
    battle = play(attacked(), 12)
    history = json.loads(encode(battle))["history"]
    for lost in range(len(history)):
        with suppress(FileError):
            decode(tampered(battle, history=history[:lost] + history[lost + 1 :]), PATH)


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_leaves_the_older_file(tmp_path, monkeypatch, step):
    def disk_full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / PATH).write_text("older")
    monkeypatch.setattr(os, step, disk_full)
    with pytest.raises(FileError, match="cannot be written: No space left"):
        save_battle(attacked(), tmp_path / PATH)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {PATH.name: "older"}


def test_a_save_made_in_mid_action_keeps_a_figure_that_was_added_with_the_older_event():
    battle = open_battle(Path(__file__).with_name("added-in-mid-action.spearpoint"))
    assert (battle.is_rewound, list(battle.state.figures)) == (False, ["Ada", "Grub", "Orc"])
