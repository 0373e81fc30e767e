"""What the GM's rulings send to the GM's seat, and what they must not send to anyone else's."""

from copy import deepcopy

import pytest

from game.board.base import Base
from game.engine.battle import Battle
from game.engine.rulings import Ruling
from game.table.replay import ReplaySeat
from game.table.seat import TableSeat
from game.table.shared_screen import SharedScreen
from game.table.table import Table
from game.view import requests
from game.view.gm import GmMarks, Reinforcement
from game.view.updates import Frame, Reset, Role
from tests.common.test_gm_powers import STOCK, every_ruleset, three_figures
from tests.common.test_gm_secrets import DOOR, ROOMS, called_roll
from tests.net.loopback import Sitter
from tests.seats.wire import Wire
from tests.table import entry, scenario

SECRET_ROLL = Ruling("roll", text="3D6", visibility="secret")


def ambush(rules):
    """Ada and Al face Bo in one room. Bo's side has Cy in the next, and Dot to come."""
    like, keys = {"like": STOCK[rules]}, deepcopy(ROOMS)
    keys["map"]["notes"] = [{"at": [2, 2], "text": "A loose flagstone."}]
    figures = [entry("Ada", 1, 1, **like), entry("Al", 1, 9, "Ada", **like), entry("Bo", 3, 3, **like)]
    figures += [entry("Cy", 8, 8, "Bo", hidden=True, **like), entry("Dot", 15, 5, "Bo", arrives=9, **like)]
    return Battle(scenario(*figures, rules=rules, fog=True, notes="Dot is late.", **keys), 1)


def unseen_rulings(battle):
    """Return a ruling of each kind that Ada's side should know nothing of."""
    stock = STOCK[battle.rules.name]
    return [
        SECRET_ROLL,
        called_roll(battle, "Ada"),
        Ruling("add", choice=stock, option="Bo", at=(4, 11), visibility="hidden"),
        Ruling("add-pasted", text=f'like = "{stock}"\ncount = 2', option="Bo", at=(17, 9)),
        Ruling("add-from-library", text='[figure]\nname = "Hob"', option="Bo", at=(17, 9)),
        Ruling("reinforcements", choice="Dot", option="set the round", amount=7, at=(2, 2)),
        Ruling("reinforcements", choice="Dot", option="cancel"),
        Ruling("reinforcements", choice="Dot", option="bring on now"),
        Ruling("ground", choice="the whole map", option="reveal", side="Bo"),
        Ruling("secret-door", choice=DOOR, option="reveal", side="Bo"),
        Ruling("secret-door", choice=DOOR, option="reveal", side="Ada"),  # she has not seen the ground by it
        Ruling("move", "Cy", at=(9, 9)),
    ]


def seated(table, side):
    return Sitter(Wire(TableSeat(table, Role((side,), (side,))))).catch_up()


def gm_at(table):
    return Sitter(Wire(TableSeat(table, Role(is_gm=True), player="gm"))).catch_up()


def all_lines(sitter):
    told = (
        one.lines if isinstance(one, Frame) else one.log for one in sitter.updates if isinstance(one, Frame | Reset)
    )
    return [line.text for lines in told for line, _ in lines]


@every_ruleset
def test_at_any_question_an_unseen_ruling_sends_the_other_side_nothing_and_leaves_its_question_open(rules):
    table, was_in_mid_action = Table(ambush(rules)), False
    players = [seated(table, side) for side in ("Ada", "Bo")]
    for number in range(14):
        was_in_mid_action |= not table.battle.question.at_boundary
        for ruling in unseen_rulings(table.battle)[number % 3 :: 3 if table.battle.question.at_boundary else 1]:
            twin = Table(table.battle.clone())
            ada = seated(twin, "Ada")
            ada.seat.traffic.clear()
            if not twin.battle.cannot_rule(ruling):
                gm_at(twin).seat.send(requests.MakeRuling(ruling)).result()
                assert ada.catch_up().seat.traffic == [], ruling
                assert not ada.prompt.question or ada.answer_if_asked().result() is None
            else:
                assert "stands there" in twin.battle.cannot_rule(ruling).reason
        any(player.answer_if_asked() for player in players)
        if table.battle.outcome:
            break
    assert was_in_mid_action or rules != "grid"


@every_ruleset
def test_in_a_battle_without_secrets_a_secret_roll_or_a_hidden_figure_sends_a_side_nothing(rules):
    for ruling in unseen_rulings(three_figures(rules))[:3]:
        table = Table(three_figures(rules))
        ada = seated(table, "Ada")
        ada.seat.traffic.clear()
        table.rule(ruling)
        assert ada.catch_up().seat.traffic == [], ruling


@every_ruleset
def test_a_player_can_undo_past_an_unseen_ruling_and_the_ruling_stands(rules):
    table = Table(ambush(rules))
    ada, bo = seated(table, "Ada"), seated(table, "Bo")
    while ada.catch_up().prompt.why_not_undo:
        ada.answer_if_asked() or bo.answer_if_asked()
    ada.seat.traffic.clear()
    table.rule(SECRET_ROLL)
    table.rule(Ruling("reinforcements", choice="Dot", option="set the round", amount=7))
    rolled = all_lines(gm_at(table))[-2]
    assert ada.catch_up().seat.traffic == []
    ada.seat.send(requests.Undo()).result()
    assert (table.battle.state.figures["Dot"].arrives, all_lines(gm_at(table))[-2]) == (7, rolled)
    assert rolled.startswith("GM, in secret: 3D6")


@pytest.mark.parametrize("start", [ambush, three_figures])
def test_only_the_gm_is_ever_shown_a_secret_roll(start):
    table = Table(start("grid"))
    gm, others = gm_at(table), [seated(table, "Ada"), Sitter(TableSeat(table, Role(), player="watcher"))]
    table.rule(SECRET_ROLL)
    for ending in Ruling("look"), Ruling("end", choice="Ada"):
        table.rule(ending)
        others.append(replay := Sitter(ReplaySeat(table)))
        replay.seat.send(requests.GoToStop(1000))
        for sitter in others:
            assert "Round 1" in all_lines(sitter.catch_up())
            assert not any("3D6" in line or "secret" in line for line in all_lines(sitter))
    assert any("3D6" in line for line in all_lines(gm.catch_up()))


def test_a_shared_screen_shows_a_secret_roll_only_behind_a_blank_screen():
    screen = Sitter(SharedScreen(Table(three_figures("grid"))))
    for request in requests.SetGmView(is_open=True), requests.Look(), requests.MakeRuling(SECRET_ROLL):
        screen.catch_up().seat.send(request).result()
    assert screen.catch_up().prompt.hand_over.is_to_gm
    assert not any("3D6" in line for line in all_lines(screen))
    screen.seat.send(requests.Look()).result()
    assert "3D6" in all_lines(screen.catch_up())[-2]
    screen.seat.send(requests.SetGmView(is_open=False)).result()
    assert screen.catch_up().prompt.hand_over.is_blank
    screen.updates.clear()
    screen.seat.send(requests.Look()).result()
    assert not any("3D6" in line for line in all_lines(screen.catch_up()))


def test_only_the_gm_is_sent_the_marks_and_the_notes():
    table = Table(ambush("grid"))
    gm, waiting = gm_at(table), Reinforcement("Dot", "Bo", Base(15, 5), 9)
    assert gm.position.gm_marks == GmMarks((((2, 2), "A loose flagstone."),), {0: ("Ada", "Bo")}, ("Cy",), (waiting,))
    assert gm.seat.send(requests.GetRulings()).result().notes == ("Dot is late.", "At 2,2: A loose flagstone.")
    for other in seated(table, "Bo"), Sitter(TableSeat(table, Role(), player="watcher")).catch_up():
        assert other.position.gm_marks is None
        assert other.seat.send(requests.ReadFigureText("")).exception()
