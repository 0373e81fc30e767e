"""The odds, against hand calculation and against every roll walked through the real procedures."""

from collections import Counter

import pytest
from msgspec.structs import replace

from game.board.base import Base
from game.engine.dice import Dice, Roll, chances
from game.engine.questions import Answer, Question
from game.rules.ranks.model.gear import Armour
from game.rules.ranks.model.state import Enchantment, Grenade, Guard, Intent, Task
from game.rules.ranks.play.combat import grenades
from game.rules.ranks.play.combat.attack import make_attack
from game.rules.ranks.play.combat.odds import grenade_odds, odds, spell_odds
from game.rules.ranks.play.intents.declaring import intent_after_answer
from game.rules.ranks.play.intents.estimate import estimate_intent
from game.rules.ranks.play.tasks import blows_of
from tests.table import FIELD, Play, entry

# A roll for each grade of a skill of 50, with the number of rolls that it stands for.
FIFTY = {"ranks": {1: 2, 3: 8, 11: 40, 51: 48, 99: 2}, "modern": {1: 2, 3: 8, 11: 40, 51: 47, 98: 3}}
# A face of the D20 for each location, likewise.
MELEE = {1: 4, 5: 4, 9: 3, 12: 1, 13: 3, 16: 3, 19: 2}
SKILLS = {"combat": 50, "dodge": 50}


def pair(rules, weapons, /, gap=1, rows=FIELD, **target):
    """Bo has 12 hit points: 4 in the head, abdomen and each leg, 5 in the chest and 3 in each arm."""
    ada = entry("Ada", 5, 5, weapons=weapons, skills=SKILLS, stats={"STR": 11, "SIZ": 12, "DEX": 11})
    bo = entry("Bo", 5 + gap, 5, skills=SKILLS, stats={"STR": 11, "CON": 12, "SIZ": 12}) | {"weapons": ["dagger"]}
    return Play(ada, bo | target, rules=rules, rows=rows)


def blow_in(state, verb="attack", choice=None):
    ada = state.figures["Ada"]
    return blows_of(state, ada, state.figures["Bo"], Task(1, Answer(verb, "Bo", ada.held[0].name, choice)))[0]


def walked(start, procedure, faces):
    """What becomes of Bo over all rolls. Only the purposes in `faces` matter, and None there means every total."""
    found, lines = Counter(), [((), 1.0)]
    before = start.figures["Bo"]
    while lines:
        rolls, chance = lines.pop()
        state, script, reply = start.copy(), iter(rolls), None
        steps = procedure(state)
        try:
            while not isinstance(step := steps.send(reply), Roll) or step.purpose != "fumble":
                reply = None
                if isinstance(step, Question):
                    reply = step.answers[0]
                elif not isinstance(step, Roll):
                    step.apply(state)
                elif step.purpose not in faces:
                    reply = step.dice
                elif (reply := next(script, None)) is None:
                    weights = faces[step.purpose] or chances(Dice(step.dice, step.sides))
                    lines += [((*rolls, roll), chance * n / sum(weights.values())) for roll, n in weights.items()]
                    chance = 0
                    break
        except StopIteration:
            pass
        bo = state.figures["Bo"]
        found["wounds"] += chance * (bo.total < before.total)
        found["damage"] += chance * (before.total - bo.total)
        found["takes_out"] += chance * bool(bo.out)
        found["disables"] += chance * (bool(bo.out) or min(bo.hit_points) <= 0)
        found["gear"] += chance * (not bo.item("dagger"))
    return found


def agree(counted, found, *measures):
    for measure in measures or ("wounds", "damage", "takes_out", "disables"):
        assert found[measure] > 0
        assert getattr(counted, measure) == pytest.approx(found[measure]), measure


def test_a_plain_blow_by_hand():
    state = pair("ranks", ["club"], armour=2).state
    found = odds(state, blow_in(state))
    assert found[:4] == pytest.approx((0.5, 0.1, 0.02, 0.02))
    # A club halves soft armour, and has no special effect. A critical is 6 points, past all armour.
    assert found.wounds == pytest.approx(0.48 * 5 / 6 + 0.02)
    assert found.damage == pytest.approx(0.48 * (1 + 2 + 3 + 4 + 5) / 6 + 0.02 * 6)
    # 4 points fell by the head (2 faces in 20), and 6 ruin an arm too (6 more).
    assert found.takes_out == pytest.approx(0.48 * 2 / 6 * 0.1 + 0.02 * 0.4)
    assert found.knocks_back == 0


def test_a_dodge_must_match_the_attack_and_its_fumble_turns_a_miss_into_a_hit():
    state = pair("ranks", ["club"]).state
    found = odds(state, blow_in(state), Guard("dodge", foe="Ada"))
    assert found.lands == pytest.approx(0.4 * 0.5 + 0.08 * 0.9 + 0.02 * 0.98 + 0.5 * 0.02)


@pytest.mark.parametrize("rules", FIFTY)
def test_a_parried_thrust_agrees_with_the_procedure(rules):
    state = pair(rules, ["dagger"], armour={"chest": 3, "head": 1}).state
    state.figures["Bo"].guards = (guard := Guard("parry", "dagger"),)
    # The odds leave out the fumble table, so a fumbled parry counts as a failed one.
    faces = {"attack": FIFTY[rules], "parry": {1: 2, 3: 8, 11: 40, 51: 50}, "damage": None, "location": MELEE}
    found = walked(state, lambda twin: make_attack(twin, blow_in(twin, choice="thrust")), faces)
    agree(odds(state, blow_in(state, choice="thrust"), guard), found)


def test_a_disarm_agrees_with_hand_calculation():
    state = pair("ranks", ["club"]).state
    found = odds(state, blow_in(state, "disarm", "dagger"))
    # 50 less 30 for a dagger. Against STR 11, damage of 1 to 6 has 5, 5, 10, 15, 20 and 25%.
    assert found.gear == pytest.approx(0.19 * 0.80 / 6 + 0.01 * 0.25)


def test_a_sunder_agrees_with_the_procedure():
    state = pair("ranks", ["greatsword"]).state
    faces = {"attack": {1: 1, 2: 3, 5: 16, 21: 80}, "damage": None}
    found = walked(state, lambda twin: make_attack(twin, blow_in(twin, "sunder", "dagger")), faces)
    agree(odds(state, blow_in(state, "sunder", "dagger")), found, "gear")


def test_a_burst_agrees_with_the_procedure():
    state = pair("modern", ["submachine gun"], gap=6, armour={"chest": 2}).state

    def burst(twin):
        return blow_in(twin, "shoot", "burst")._replace(dice=Dice(plus=3))

    # 70%, and the gun fails on 98 to 00.
    faces = {"attack": {1: 3, 4: 11, 15: 56, 71: 30}, "damage": None, "location": MELEE, "rounds that hit": None}
    found, counted = walked(state, lambda twin: make_attack(twin, burst(twin)), faces), odds(state, burst(state))
    agree(counted, found)
    assert counted.fails == pytest.approx(0.03)


def test_a_grenade_agrees_with_the_procedure(monkeypatch):
    for module in ("grenades", "odds"):  # two shares at most keep the walk short
        monkeypatch.setattr(f"game.rules.ranks.play.combat.{module}.MOST_SHARES", 2)
    state = pair("modern", ["grenade"], gap=8, armour={"chest": 2}).state
    state.grenades = (Grenade((10, 5), "grenade", "Ada", 0),)  # 6 m from Bo, which leaves 2D6
    found = walked(
        state,
        lambda twin: grenades.burst_grenade(twin, twin.grenades[0]),
        {"damage": None, "locations": None, "location": MELEE},
    )
    counted = grenade_odds(state, state.figures["Ada"], state.figures["Ada"].held[0], (10, 5))
    assert list(counted.caught) == ["Bo"]
    agree(counted.caught["Bo"], found)
    assert (counted.on_target, counted.dud) == pytest.approx((0.25, 0.02))


def test_a_spell_must_be_cast_and_then_overcome_the_will():
    play = Play(entry("Ada", 5, 5, like="shaman"), entry("Bo", 9, 5, like="levy"), rules="ranks")
    found = spell_odds(play.state, play["Ada"], play["Bo"], play.state.spells["disruption"], 1)
    # POW 18 x 5, less 1 for the staff; 18 magic points against 10; 1D3 damage.
    assert found[:3] == pytest.approx((0.89, 0.9, 0.89 * 0.9))
    assert found.harm.damage == pytest.approx(2 * 0.89 * 0.9)


def landed(play, answer):
    """The outlook for Ada's answer; and the ranks, skills and places of her attacks, all missing while Bo waits."""
    while play.asked.figure != "Ada":
        play.do("defend")
    seen, attacks = estimate_intent(play.view, play["Ada"], intent_after_answer(play["Ada"], play.asked, answer)), []
    play.battle.answer(answer)
    while play.state.round == 1:
        asked = play.asked
        if isinstance(asked, Question):
            play.battle.answer(
                next((one for one in asked.answers if one.verb in ("defend", "let-pass")), asked.answers[0])
            )
            continue
        rank, base = play.state.rank, play["Ada"].base
        play.battle.answer(96 if asked.sides == 100 else asked.dice)
        if asked.purpose == "attack":
            test = next(r.event for r in reversed(play.battle.history) if getattr(r.event, "purpose", "") == "attack")
            attacks.append((rank, test.modifiers, base))
    return seen, attacks


@pytest.mark.parametrize(
    ("rules", "like", "gap", "verb", "steady"),
    [
        ("ranks", "swordsman", 1, "attack", None),
        ("ranks", "duellist", 3, "attack", None),
        ("ranks", "duellist", 1, "split", None),
        ("ranks", "duellist", 1, "aim", None),
        ("ranks", "swordsman", 8, "charge", None),
        ("ranks", "lancer", 13, "charge", None),
        ("ranks", "archer", 9, "shoot", None),
        ("modern", "guard dog", 9, "attack", None),
        ("modern", "detective", 6, "shoot", "2"),
        ("modern", "detective", 6, "place", None),
    ],
)
def test_the_outlook_is_what_happens_if_nobody_else_moves(rules, like, gap, verb, steady):
    bo = entry("Bo", 2 + gap, 5, stats={"INT": 3}, skills={"dodge": 0, "combat": 5})
    play = Play(entry("Ada", 2, 5, like=like), bo, rules=rules, rows=["." * 24] * 12)
    play.do("defend")
    if steady:
        play.do("steady", choice=steady)
    seen, attacks = landed(play, play.offers(verb, using=play["Ada"].gear[0].name)[0])
    assert attacks
    assert [(one.task.rank, one.blows[0].skill.modifiers, seen.figure.base) for one in seen.strokes] == attacks


def test_an_aimed_blow_may_find_no_opening():
    play = pair("ranks", ["dagger"])
    # DEX 11, SIZ 12 and a dagger make rank 8, so only a 1 or a 2 falls within the round.
    stroke = estimate_intent(play.state, play["Ada"], Intent(Answer("aim", "Bo", "dagger", "head"))).strokes[0]
    assert (stroke.task.rank, stroke.latest, stroke.chance) == (9, 14, pytest.approx(2 / 6))


def test_a_walk_too_long_for_the_round_does_not_arrive():
    play = pair("ranks", ["dagger"], gap=30, rows=["." * 40] * 12)
    seen = estimate_intent(play.state, play["Ada"], Intent(Answer("attack", "Bo", "dagger")))
    assert (seen.metres, seen.sets_off, seen.strides, seen.arrives) == (58, 3, 8, False)
    assert seen.path[-1].distance(Base(35, 5)) == 1 and not seen.strokes[0].chance


@pytest.mark.parametrize("weapon", ["quarterstaff", "javelin"])
def test_odds_that_are_kept_are_never_given_for_another_case(weapon, monkeypatch):
    state = pair("ranks", [weapon], gap=1 if weapon == "quarterstaff" else 4, weapons=["dagger", "heater"]).state
    bo, verb = state.figures["Bo"], "attack" if weapon == "quarterstaff" else "shoot"
    changes = [
        ("worn", (Armour(3),) * 7),
        ("hit_points", (1,) * 7),
        ("total", 5),
        ("gear", tuple(replace(item, armour=2) for item in bo.gear)),
        ("facing", (bo.facing + 4) % 8),
        ("enchantments", (Enchantment("protection", 2, "Bo", 9),)),
        ("conditions", {"heroic": 1}),
    ]
    for field, changed in changes:
        setattr(bo, field, changed)
        for guard in (None, Guard("parry", "heater"), Guard("dodge", foe="Ada")):
            kept = odds(state, blow_in(state, verb), guard)
            with monkeypatch.context() as afresh:
                for store in (
                    "odds._counted",
                    "odds._marked",
                    "odds._landings",
                    "odds._struck",
                    "damage_outcomes._known",
                ):
                    afresh.setattr(f"game.rules.ranks.play.combat.{store}", {})
                assert kept == odds(state, blow_in(state, verb), guard), field
