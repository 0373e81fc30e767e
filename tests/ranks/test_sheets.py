"""The numbers that follow from a figure's characteristics and load, against the printed tables."""

import pytest

from game.rules.ranks.display.slow_blow import slow_blow
from game.rules.ranks.model import current_numbers
from tests.table import entry, scenario


def alone(rules="ranks", **keys):
    stats = {name: keys.pop(name) for name in list(keys) if name.isupper()}
    state = scenario(entry("Ada", 2, 2, stats=stats, **keys), rules=rules).start
    return state, state.figures["Ada"]


def profile(rules="ranks", **keys):
    return alone(rules, **keys)[1].profile


@pytest.mark.parametrize(
    ("rules", "ranks"),
    [
        ("ranks", {1: 4, 9: 4, 10: 3, 15: 3, 16: 2, 19: 2, 20: 1}),
        ("modern", {5: 5, 6: 4, 8: 4, 9: 3, 12: 3, 13: 2, 15: 2, 16: 1, 18: 1, 19: 0}),
    ],
)
def test_dex_ranks(rules, ranks):
    assert {dex: profile(rules, DEX=dex).dex_rank for dex in ranks} == ranks


@pytest.mark.parametrize(
    ("rules", "ranks"),
    [("ranks", {9: 3, 10: 2, 15: 2, 16: 1, 19: 1, 20: 0}), ("modern", {6: 3, 7: 2, 14: 2, 15: 1, 21: 1, 22: 0})],
)
def test_siz_ranks(rules, ranks):
    assert {siz: profile(rules, SIZ=siz).siz_rank for siz in ranks} == ranks


@pytest.mark.parametrize(
    ("con", "siz", "total", "leg", "chest", "arm"),
    [(5, 6, 5, 2, 3, 2), (9, 9, 9, 3, 4, 3), (12, 13, 12, 4, 5, 3), (16, 16, 16, 6, 8, 5), (22, 38, 30, 10, 12, 8)],
)
def test_hit_points_are_half_of_con_and_siz_rounded_down(con, siz, total, leg, chest, arm):
    _, ada = alone(CON=con, SIZ=siz)
    assert (ada.total, ada.hit_points) == (total, (leg, leg, leg, chest, arm, arm, leg))


@pytest.mark.parametrize(
    ("con", "siz", "power", "total"),
    [(12, 4, 10, 10), (12, 8, 4, 10), (12, 12, 16, 12), (12, 13, 17, 14), (12, 21, 21, 17), (1, 1, 1, 3)],
)
def test_modern_hit_points_are_con_with_steps_for_siz_and_pow(con, siz, power, total):
    assert alone("modern", CON=con, SIZ=siz, POW=power)[1].total == total


def test_modern_locations():
    assert alone("modern", CON=13, SIZ=12)[1].hit_points == (5, 5, 5, 6, 4, 4, 5)


def test_damage_modifiers():
    ladder = {12: "-1D4", 13: "+0", 24: "+0", 25: "+1D4", 32: "+1D4", 33: "+1D6", 41: "+2D6", 56: "+2D6", 57: "+3D6"}
    assert {build: profile(STR=build - 10, SIZ=10).damage_modifier().signed for build in ladder} == ladder


def test_missiles_strike_the_trunk_more_often_but_not_under_modern_rules():
    def struck(rules, **how):
        body = profile(rules)
        return [sum(body.part_struck(roll, **how) == part for roll in range(1, 21)) for part in range(7)]

    assert struck("ranks") == struck("modern", from_afar=True) == [4, 4, 3, 1, 3, 3, 2]
    assert struck("ranks", from_afar=True) == [3, 3, 4, 5, 2, 2, 1]


@pytest.mark.parametrize(("siz", "enc"), [(6, 16), (10, 16), (11, 20), (20, 24), (25, 28), (50, 56), (3, 8)])
def test_a_suit_of_chain_weighs_by_siz(siz, enc):
    assert profile(SIZ=siz, armour="chain").burden == enc


@pytest.mark.parametrize(("where", "enc"), [("head", 2.5), ("chest", 5), ("abdomen", 2.5), ("arms", 5), ("legs", 10)])
def test_each_location_takes_its_share_of_a_suit(where, enc):
    assert profile(armour={where: "plate"}).burden == enc


def test_an_inner_layer_adds_its_points_and_weighs_double():
    _, ada = alone(armour={"chest": ["stiff leather", "scale"], "head": ["soft leather", "chain"]})
    chest, head = ada.worn[3], ada.worn[6]
    assert (chest.points, chest.is_hard, chest.is_layered) == (8, True, True)
    assert (head.points, head.is_hard) == (8, False)
    assert ada.profile.burden == pytest.approx(0.2 * (2 * 5 + 20) + 0.1 * (2 * 3.5 + 20))


def test_modern_pieces_go_where_they_fit():
    _, ada = alone("modern", armour=["flak jacket", "heavy helmet"])
    assert ([one.points for one in ada.worn], ada.profile.burden) == ([0, 0, 0, 4, 4, 4, 6], 8 + 2)
    vest = alone("modern", armour="ballistic vest")[1].worn[3]
    assert (vest.points, vest.bullets) == (4, 8)


@pytest.mark.parametrize(("enc", "ranks"), [(6, 0), (6.5, 1), (12, 1), (18, 2), (24, 3), (24.5, 4)])
def test_enc_ranks_go_by_quarters_of_str_and_con(enc, ranks):
    assert current_numbers.enc_rank(*alone(STR=12, CON=12, enc=enc)) == ranks


def test_heavy_armour_can_push_a_blow_past_the_round():
    state, ada = alone(STR=12, CON=12, armour="chain", weapons=["broadsword", "kite"])
    assert current_numbers.fatigue_points(state, ada) == -2.5
    assert "broadsword lands on rank 11" in slow_blow(state, ada)
