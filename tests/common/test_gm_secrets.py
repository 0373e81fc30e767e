"""The GM hides and reveals ground and secret doors, and rolls in secret."""

import re

import pytest

from game.board.base import Base
from game.engine.dice import Roll
from game.engine.events import SecretNote
from game.engine.fog import explored, known_doors
from game.engine.rulings import Ruling, filled_in
from tests.common.test_gm_powers import every_ruleset, log_of, rule, three_figures

# Ada's room, the room of Bo and Cy, and an empty one behind a secret door.
ROOMS = {
    "rows": ["." * 20] * 12,
    "map": {
        "walls": [[5, 0, 5, 12], [12, 0, 12, 1], [12, 2, 12, 12]],
        "doors": [{"at": [12, 1, 12, 2], "state": "secret"}],
    },
}
DOOR = "Door 1, by 11,1"


def known(battle, side):
    return int(explored(battle.state, side).sum())


def secret_notes(battle):
    return [event.text for event, _ in battle.history if isinstance(event, SecretNote)]


def called_roll(battle, figure):
    kind = "check" if battle.rules.name == "arc" else "skill-roll"
    return filled_in(Ruling(kind, figure, visibility="secret"), battle.blanks)


@every_ruleset
def test_a_room_is_revealed_to_one_side_without_its_figures_and_is_hidden_again(rules):
    battle = three_figures(rules, fog=True, **ROOMS)
    rule(battle, "ground", choice="a room", option="reveal", side="Ada", at=(8, 4))
    assert (known(battle, "Ada"), known(battle, "Bo"), list(battle.view("Ada").figures)) == (12 * 12, 7 * 12, ["Ada"])
    assert (known_doors(battle.view("Ada")), log_of(battle, "Ada")[-1]) == ([], "GM: some ground is revealed to Ada.")
    rule(battle, "ground", choice="a rectangle", option="hide", side="Ada", area=Base(3, 0, 4, 2))
    assert known(battle, "Ada") == 12 * 12 - 2 * 2  # the other half of the rectangle is in her sight


@every_ruleset
def test_the_whole_map_is_revealed_to_every_side_and_hiding_it_leaves_what_is_in_sight(rules):
    battle = three_figures(rules, fog=True, **ROOMS)
    rule(battle, "ground", choice="the whole map", option="reveal")
    assert (known(battle, "Ada"), known(battle, "Bo")) == (240, 240)
    rule(battle, "ground", choice="the whole map", option="hide")
    assert (known(battle, "Ada"), known(battle, "Bo")) == (5 * 12, 7 * 12)
    assert "in sight" in battle.cannot_rule(Ruling("ground", choice="the whole map", option="hide")).reason


@every_ruleset
def test_without_fog_no_ground_can_be_hidden(rules):
    refusal = three_figures(rules).cannot_rule(Ruling("ground", choice="the whole map", option="hide"))
    assert "no fog of war" in refusal.reason


@every_ruleset
@pytest.mark.parametrize("fog", [False, True])
def test_a_secret_door_is_revealed_to_one_side_and_hidden_again(rules, fog):
    battle = three_figures(rules, fog=fog, **ROOMS)
    rule(battle, "secret-door", choice=DOOR, option="reveal", side="Bo")
    assert [known_doors(battle.view(side)) for side in ("Ada", "Bo")] == [[], [0]]
    rule(battle, "secret-door", choice=DOOR, option="hide")
    assert [known_doors(battle.view(side)) for side in ("Ada", "Bo")] == [[], []]


def test_a_plain_door_is_made_secret_in_a_battle_without_secrets_but_not_while_it_is_open():
    battle = three_figures("grid", map={"doors": [{"at": [12, 1, 12, 2], "state": "open"}]})
    assert "Shut it first" in battle.cannot_rule(Ruling("secret-door", choice=DOOR, option="hide")).reason
    rule(battle, "door", choice=DOOR, option="shut")
    rule(battle, "secret-door", choice=DOOR, option="hide", side="Ada")
    assert [known_doors(battle.view(side)) for side in ("Ada", "Bo")] == [[], [0]]


@every_ruleset
def test_any_dice_are_rolled_in_the_open(rules):
    battle = three_figures(rules)
    rule(battle, "roll", text="2d6 - 1")
    found = re.fullmatch(r"GM: 2D6-1 comes to (\d+) \(([1-6]) \+ ([1-6]) - 1\)\.", log_of(battle, "Ada")[-1])
    assert int(found[1]) == int(found[2]) + int(found[3]) - 1


@pytest.mark.parametrize(("text", "message"), [("", "Type some dice"), ("7", "Type some dice"), ("d", "not a roll")])
def test_what_is_not_dice_is_refused(text, message):
    assert message in three_figures("grid").cannot_rule(Ruling("roll", text=text)).reason


@every_ruleset
def test_a_secret_roll_has_no_witness_and_leaves_the_battles_dice_alone(rules):
    battle = three_figures(rules)
    length, dice = len(battle.history), battle.record().dice_position
    battle.rule(called_roll(battle, "Ada"))
    rule(battle, "roll", text="1D1+4", visibility="secret")
    assert [witnesses for _, witnesses in battle.history[length:]] == [(), (), ()]
    called, result, plain = secret_notes(battle)
    assert (called, plain) == ("GM, in secret: Ada must roll Perception.", "GM, in secret: 1D1+4 comes to 5 (1 + 4).")
    assert result.startswith("GM, in secret: Ada")
    assert battle.record().dice_position == dice


@every_ruleset
def test_with_real_dice_nobody_is_asked_for_a_secret_roll_even_while_another_roll_waits(rules):
    battle = three_figures(rules)
    rule(battle, "dice", choice="real dice")
    battle.rule(called_roll(battle, "Ada"))
    assert not isinstance(battle.question, Roll)
    battle.rule(called_roll(battle, "Bo").having("visibility", "open"))
    waiting = battle.question
    battle.rule(called_roll(battle, "Ada"))
    assert (battle.question, waiting.figure, len(secret_notes(battle))) == (waiting, "Bo", 4)
    assert secret_notes(battle.clone()) == secret_notes(battle)
