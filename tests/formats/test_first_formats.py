"""Files in the first formats, which every later release must open. Never write them again: add a folder instead."""

import json
from pathlib import Path

import msgspec.inspect as types
import pytest

from game import computer, load_scenario, open_battle, play_out
from game.scenario.rulesets import load_ruleset

FIRST = Path(__file__).parent / "1"
SCENARIOS = {"grid": FIRST / "crypt.toml"} | {
    name: FIRST / name / "scenario.toml" for name in ("ranks", "modern", "arc")
}

pytestmark = pytest.mark.parametrize("rules", SCENARIOS)


def as_saved(rules):
    return json.loads(SCENARIOS[rules].with_name("expected.json").read_text())


def resumed(rules):
    return open_battle(SCENARIOS[rules].with_name("mid-reaction.spearpoint"))


def test_the_scenario_opens_whole(rules):
    scenario = load_scenario(SCENARIOS[rules])
    assert (scenario.rules.name, list(scenario.start.figures)) == (rules, list(as_saved(rules)["figures"]))


def test_the_save_resumes_in_the_middle_of_its_reaction(rules):
    battle = resumed(rules)
    assert not battle.is_rewound
    assert as_saved(rules) == {
        "round": battle.state.round,
        "question": [battle.question.topic, battle.question.figure, battle.question.about],
        "figures": {
            name: [one.out, *one.base.corner, dict(one.lost) if rules == "arc" else list(one.hit_points)]
            for name, one in battle.state.figures.items()
        },
    }


def test_the_save_plays_on_to_its_end(rules):
    battle = resumed(rules)
    play_out(battle, dict.fromkeys(battle.state.terms.sides, computer("quick", battle)))
    assert battle.outcome


def stored_fields(kind, path, outer=()):
    """Each field as a save names it, by key or by position, with whether a save must have it."""
    if any(kind is one for one in outer):  # an intent holds another, as its response to a condition
        return
    outer = (*outer, kind)
    is_named = isinstance(kind, types.StructType) and not kind.array_like
    for number, field in enumerate(getattr(kind, "fields", ())):
        inner = f"{path}.{field.encode_name if is_named else number}"
        yield inner, field.required
        yield from stored_fields(field.type, inner, outer)
    within = [getattr(kind, name) for name in ("item_type", "value_type") if hasattr(kind, name)]
    for one in (*within, *getattr(kind, "item_types", ()), *getattr(kind, "types", ())):
        yield from stored_fields(one, path, outer)


def event_fields(rules):
    events = types.multi_type_info(load_ruleset(rules).events)
    return {path: must for one in events for path, must in ((one.tag, False), *stored_fields(one, one.tag))}


def test_every_event_that_a_save_can_hold_is_still_read(rules):
    """No one save has them all."""
    first, now = json.loads((FIRST / "events.json").read_text())[rules], event_fields(rules)
    assert [path for path in first if path not in now] == []
    newly_required = [path for path, must in now.items() if must and not first.get(path)]
    assert [path for path in newly_required if path.rpartition(".")[0] in first] == []
