"""Random battles under each ruleset: the survivors are kept, loaded again, and compared with what the battle left."""

import random
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from game.bot.players import LEVELS
from game.engine.battle import Battle
from game.files.skirmish import available_figures, make_skirmish
from game.files.survivors import save_survivors
from game.rules import RULESETS
from game.scenario.reader import read_scenario
from tests.checker import check_battle
from tests.generated import odd_figures, random_scenario

FIELD = {"rows": ["." * 40] * 24}


def fought(rules, seed):
    odd = odd_figures(rules)
    scenario = random_scenario(seed, rules, lambda chance, entry: odd(chance, entry) | {"about": f"Of {entry['name']}"})
    battle, chance = Battle(scenario, seed), random.Random(seed)
    players = [LEVELS[level](scenario.rules, seed) for level in ("quick", "quick", "random")]
    while question := battle.question:
        battle.answer(chance.choice(players).decide(battle.view(question.side), question))
    return battle


def body(rules, figure):
    """All that must come through unchanged, besides its weapons."""
    if rules == "arc":
        return figure.sheet, {stat: points for stat, points in figure.lost.items() if points}
    profile = figure.profile
    spells = list(map(repr, profile.spells)) if rules == "grid" else profile.spells
    shared = profile.stats, dict(profile.skills), profile.parts, profile.size, profile.art, spells
    shared += profile.hit_points, figure.hit_points, figure.worn, figure.magic_points, profile.traits - {"mount"}
    if rules == "grid":
        weights = [enc for enc, points in zip(profile.armour_enc, figure.worn, strict=True) if points]
        useless = {one.part for one in figure.impaired if one.cause == "wound"}
        lasting = {"dying", "bleeding"} & set(figure.conditions)
        return shared, figure.hide, figure.fatigue, weights, useless, lasting, profile.mov, profile.damage_modifier()
    return (
        shared,
        figure.total,
        set(figure.severed),
        figure.bleeding,
        figure.dies_at is None,
        figure.tired,
        profile.burden,
    )


def arms(rules, state, items):
    """Each weapon with its damage and its ammunition. Things that are thrown are counted one by one."""
    if rules == "arc":
        return Counter(items)
    if rules == "grid":
        return Counter((item.name, item.hit_points, item.shots) for item in items)
    found = Counter()
    for item in items:
        is_thrown = state.weapon(item).is_thrown
        found[item.weapon, item.armour, item.loaded, item.shots * (not is_thrown)] += item.shots if is_thrown else 1
    return +found


def carried(rules, figure):
    return {"arc": lambda: figure.held + figure.spare, "grid": lambda: (*figure.items, *figure.spare)}.get(
        rules, lambda: figure.gear
    )()


def compare(battle, side, loaded):
    rules, state = battle.rules.name, battle.state
    alive = {
        name: one for name, one in state.figures.items() if one.side == side and one.out not in ("dead", "wrecked")
    }
    assert set(alive) == {name for name, one in loaded.figures.items() if one.side != "Strangers"} - {"Stranger"}
    for name, before in alive.items():
        after = loaded.figures[name]
        assert body(rules, after) == body(rules, before), name
        assert after.is_steed >= before.is_steed
        if before.out in ("unconscious", "incapacitated"):
            assert after.out == before.out
        elif "heroic" not in before.conditions:
            assert not after.out and after.mount == before.mount
        had, has = (arms(rules, state, carried(rules, one)) for one in (before, after))
        assert has >= had, name
        if battle.outcome.winner != side and not any(getattr(one, "stuck", ()) for one in state.figures.values()):
            assert has == had, name


@pytest.mark.parametrize("seed", [0, 1, 2, 47])
@pytest.mark.parametrize("rules", RULESETS)
def test_all_who_live_load_again_as_the_battle_left_them(rules, seed, tmp_path, monkeypatch):
    battle = fought(rules, seed)
    for side in battle.state.terms.sides:
        monkeypatch.setenv("SPEARPOINT_HOME", str(tmp_path / side))
        kept = tomllib.loads(save_survivors(battle, side).read_text(encoding="utf-8"))
        if "figures" not in kept:
            assert all(one.out in ("dead", "wrecked") for one in battle.state.figures.values() if one.side == side)
            continue
        pasted = read_scenario(kept | {"map": FIELD}, Path("pasted"))
        compare(battle, side, pasted.start)
        own = (entry for entry in kept["figures"] if not battle.state.figures[entry["name"]].is_steed)
        assert all(entry["about"].startswith(f"Of {entry['name'].split()[0]}") for entry in own)

        faults = []
        listed = available_figures(rules, faults)
        assert not faults
        stock = next(one for one in listed if not one.is_survivor)
        stranger = type(stock)("Stranger", "", stock.entry, stock.scenario_keys)
        again = make_skirmish(pasted, {"Red": [one for one in listed if one.is_survivor], "Strangers": [stranger]})
        compare(battle, side, again.start)
        check_battle(again, seed, thorough=0.05, most_answers=25, level="quick")
