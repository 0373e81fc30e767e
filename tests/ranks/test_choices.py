"""The choices around a deed: cut or thrust, the rate of fire, what Space repeats, and the order under fog."""

import pytest

from tests.ranks.modern.street import BELLY, LEFT_ARM, RIGHT_ARM, SHOOT, Street, ground, gunman, lost, mark
from tests.ranks.table import MISS, Bout, fighter, says

THRUST = says("wield", choice="thrust")


def facts(forecast):
    return {fact.label: fact.value for fact in forecast.facts}


def again(bout):
    return bout.asked.context.again


@pytest.mark.parametrize(("way", "effect", "dice"), [([], "chop", 1), ([THRUST], "impale", 2)])
@pytest.mark.parametrize(
    ("rules", "x", "blow"),
    [("ranks", 2, [says("aim", "Bo", choice="chest"), 1]), ("ranks", 7, [says("charge", "Bo")])],
)
def test_an_aimed_blow_or_a_charge_cuts_unless_it_is_declared_a_thrust(rules, x, blow, way, effect, dice):
    bout = Bout(fighter("Ada", 1, 1), mark(x), rules=rules).declare(Ada=[*way, *blow])
    bout.until("Ada", "attack").roll(attack=3)
    assert {"chop", "impale"} & bout.applied == {effect}
    assert (bout.asked.purpose, bout.asked.dice, bout.asked.sides) == ("damage", dice, 8)


def test_a_placed_thrust_impales():
    bout = Street(fighter("Ada", 1, 1), mark(2)).declare(Ada=[THRUST, says("place", "Bo")])
    assert "impale" in bout.until("Ada", "attack").roll(attack=5).applied


@pytest.mark.parametrize("blow", [says("sweep", using="dagger"), says("close", using="battle axe")])
def test_neither_a_sweep_nor_an_axe_is_made_to_thrust(blow):
    bout = Bout(fighter("Ada", 1, 1, weapons=["dagger", "battle axe"]), mark(2)).declare(Ada=[THRUST, blow])
    assert {"chop", "impale"} & bout.until("Ada", "attack").roll(attack=5).applied == {"chop"}
    assert not any("thrust" in line for line in bout.log)


@pytest.mark.parametrize(("weapon", "ways"), [("broadsword", ["thrust"]), ("rapier", ["cut"]), ("battle axe", [])])
def test_one_answer_switches_to_the_weapons_other_way(weapon, ways):
    bout = Bout(fighter("Ada", 1, 1, INT=5, weapons=[weapon]), mark(2), mark(2, 2, "Cy"))
    assert [one.choice for one in bout.offers("wield")] == ways


@pytest.mark.parametrize(
    ("x", "blow", "verb"), [(2, [says("aim", "Bo"), 1], "aim"), (7, [says("charge", "Bo")], "attack")]
)
def test_a_thrust_is_repeated_as_a_thrust(x, blow, verb):
    bout = Bout(fighter("Ada", 1, 1, INT=5), mark(x)).declare(Ada=[THRUST, *blow]).finish_round()
    assert again(bout).deed.verb == verb
    bout.declare(Ada=[says("again"), *blow[1:]])
    assert "impale" in bout.until("Ada", "attack").roll(attack=3).applied


def test_again_after_drawing_another_gun_is_a_shot_with_it_and_not_a_kick():
    bout = Street(gunman(INT=5, spare=["heavy revolver"]), mark()).declare(Ada=SHOOT).finish_round()
    bout.declare(Ada=[says("draw"), says("again")]).until("Ada", "attack")
    last = next(event for event in reversed(bout.events) if type(event).__name__ == "Attacked")
    assert (bout.rank, last.manner, last.using) == (5 + 3, "shoot", "heavy revolver")


def test_a_draw_that_is_carried_over_comes_to_nothing_once_both_arms_have_failed():
    """Ada changes action on rank 9, so the dagger would be out on 14. Each of her arms has 4 hit points."""
    shooters = gunman(x=6, name="Bo", side="foes"), gunman(x=6, y=2, name="Cy", side="foes", DEX=10)
    bout = Street(fighter("Ada", 1, 1, INT=5, CON=15, spare=["dagger"]), *shooters, options={"every_rank": True})
    bout.declare(Bo=says("shoot", "Ada"), Cy=says("shoot", "Ada"))
    while (bout.rank, bout.waiting_for) != (9, ("Ada", "pause")):
        bout._pass()
    bout.do("reconsider").do("draw").do("defend")
    bout.until("Bo", "attack").roll(attack=40, damage=4, location=RIGHT_ARM)
    bout.until("Cy", "attack").roll(attack=40, damage=4, location=LEFT_ARM)
    assert (bout.finish_round().due("Ada"), bout["Ada"].held, bout["Ada"].out) == ([(2, "draw")], [], "")
    bout.declare(Ada=says("carry-on")).finish_round()
    assert (bout["Ada"].held, bout["Ada"].item("dagger").place) == ([], "spare")


def test_the_best_rated_shot_at_an_enemy_is_never_full_auto_until_that_is_switched_on():
    bout = Street(gunman("assault rifle", INT=5), mark(12), mark(12, 2, "Cy"))

    def best(target=None):
        advice = bout.battle.rules.tactics.advise(bout.view, bout.asked)
        return max((one for one in advice if target in (None, one.answer.target)), key=lambda one: one.score).answer

    assert (best("Bo").verb, best("Bo").choice) == ("shoot", "burst")
    assert bout.offers("shoot", choice="full auto") and bout.offers("spray")
    bout.do("auto")
    assert best("Bo").verb == "spray" or best("Bo").choice == "full auto"
    assert {one.choice for one in bout.offers("shoot")} == {"full auto"}


@pytest.mark.parametrize(("choice", "fired"), [(None, 2), ("burst", 6), ("full auto", 20)])
def test_the_forecast_counts_the_rounds_that_it_would_fire(choice, fired):
    """DEX rank 2 shoots on 2 and 9."""
    bout = Street(gunman("assault rifle", INT=5, DEX=13), mark(12))
    assert facts(bout.forecast("shoot", choice=choice))["Fires"] == f"{fired} of 30 loaded"


@pytest.mark.parametrize(("rules", "share"), [("modern", "55%"), ("ranks", "50%")])
def test_the_forecast_names_the_cover(rules, share):
    """Legs and abdomen are 1-11 on the one table, and 1-10 on the other."""
    figures = gunman("self bow", INT=5), mark()
    assert "Behind cover" not in facts(Bout(*figures, rules=rules).forecast("shoot"))
    sheltered = Bout(*figures, rules=rules, rows=ground(o=[(5, 1)]))
    assert facts(sheltered.forecast("shoot"))["Behind cover"] == f"stops {share} of hits"


def test_the_forecast_names_the_shield_and_the_armour():
    """A heater has 12 AP, and covers the left arm (18-19) and the chest (11-15)."""
    bout = Bout(gunman("self bow", INT=15), mark(weapons=["club", "heater"], armour="cuirbouilli"))
    told = facts(bout.do("wait").forecast("shoot"))
    assert (told["Behind the heater"], told["Armour"]) == ("6 off 35% of hits", "3")


def test_a_toss_has_no_button_but_has_its_odds():
    bout = Street(gunman(INT=5), mark(18), mark(3, 1, "Cy", side="Ada"))
    assert "toss" not in {one.verb for one in bout.asked.answers}
    assert bout.forecast("toss").chances[0] == ("Caught", pytest.approx(0.25))


def clubbed(gun):
    ada = gunman(gun, skills={gun: 90, "combat": 40})
    return Street(ada, mark(2, weapons=["club"])).declare(Ada=SHOOT, Bo=says("attack", "Ada"))


@pytest.mark.parametrize(("parry", "wound", "points"), [(40, 0, 12 - 3), (41, 3, 12)])
def test_a_rifle_both_shoots_and_parries_at_the_combat_skill(parry, wound, points):
    bout = clubbed("assault rifle").until("Ada", "attack").roll(attack=96).until("Ada", "defence")
    assert bout.offers("take-it")
    while bout.waiting_for != ("Bo", "attack"):
        bout.do("parry")
    bout.roll(attack=30, parry=parry, damage=3)
    bout.roll(location=[1] * bool(wound))
    assert (lost(bout, "Ada"), bout["Ada"].item("assault rifle").armour) == (wound, points)


def test_a_fumbled_parry_with_a_rifle_rolls_on_the_melee_table():
    """There 01-05 loses the next parry; on the table for missiles it would be an attack."""
    bout = Street(gunman("assault rifle"), mark(2, weapons=["club"])).declare(Bo=says("attack", "Ada"))
    bout.until("Ada", "defence").do("parry").roll(attack=MISS, parry=100, fumble=1)
    assert {"parry lost", "attack lost"} & set(bout["Ada"].conditions) == {"parry lost"}


def test_a_pistol_does_not_parry():
    assert not clubbed("medium pistol")["Ada"].guards


@pytest.mark.parametrize("rules", ["ranks", "modern"])
@pytest.mark.parametrize(("roll", "x", "falls"), [(25, 3, False), (26, 1, False), (100, 1, True)])
def test_a_stream_is_jumped_on_a_jump_roll_three_ranks_after_the_dex_rank(rules, roll, x, falls):
    bout = Bout(fighter("Ada", 1, 1), mark(8), rows=["..w......."] * 3, rules=rules)
    bout.declare(Ada=says("vault", squares=[(3, 1)]))
    assert (bout.rank, bout["Ada"].spent) == (6, ("vault",))
    bout.roll(jump=roll)
    assert (bout["Ada"].base.corner, bout["Ada"].is_prone) == ((x, 1), falls)


@pytest.mark.parametrize(
    ("row", "heights", "can"),
    [
        (".w....", "000000", True),
        ("......", "101111", True),
        (".ww...", "000000", False),
        (".#....", "000000", False),
        (".w#...", "000000", False),
        (".o....", "000000", False),
        ("......", "010000", False),
        (".w....", "001111", False),
    ],
)
def test_a_jump_clears_one_square_of_water_or_a_pit(row, heights, can):
    bout = Bout(fighter("Ada", 0, 0, INT=5), mark(5, 0), rows=[row], map={"heights": [heights]})
    assert bool(bout.offers("vault")) == can


@pytest.mark.parametrize(("gap", "order"), [("#", "Bo Ada Cai"), (".", "Ada Bo Cai")])
def test_under_fog_the_side_that_ended_a_round_begins_the_next_if_no_enemy_could_hear(gap, order):
    figures = fighter("Ada", 0, 0, "Red", INT=8), fighter("Bo", 4, 0, INT=9), fighter("Cai", 0, 1, "Red", INT=10)
    bout = Bout(*figures, rows=[f"..{gap}.."] * 2, fog=True).declare()
    assert (bout.state.round, bout.state.to_declare) == (2, tuple(order.split()))


@pytest.mark.parametrize(("weapon", "effects"), [("broadsword", set()), ("battle axe", {"chop"})])
@pytest.mark.parametrize("jump", [10, 100])
def test_a_blow_at_a_leaper_was_not_declared_so_a_sword_has_no_special_effect(weapon, effects, jump):
    bout = Bout(fighter("Ada", 1, 1), mark(2, weapons=[weapon]))
    bout.declare(Ada=says("leap", "Bo", choice=None), Bo=says("wait")).until("Ada", "jump").roll(jump=jump)
    if jump == 10:
        bout.do("counter")
    assert {"chop", "impale"} & bout.roll(attack=5).applied == effects


def test_one_who_is_down_with_a_belly_wound_can_shoot_a_rifle_but_not_parry_with_it():
    bout = Street(gunman("assault rifle", INT=5), gunman(x=6, name="Bo")).declare(Bo=says("shoot", "Ada"))
    assert [guard.using for guard in bout["Ada"].guards] == ["assault rifle"]
    bout.until("Bo", "attack").roll(attack=40, damage=5, location=BELLY).finish_round().declare(Ada=SHOOT)
    assert (bout["Ada"].is_prone, bout["Ada"].guards) == (True, ())
