"""Guests at a hosted table, over the loopback interface."""

from base64 import b64encode
from collections import Counter
from contextlib import closing

import pytest

from benchmarks.refusals import png
from game.engine.battle import Battle
from game.engine.questions import Answer
from game.engine.rulings import Ruling
from game.files.saves import open_battle
from game.net.invitation import NetError
from game.rules import RULESETS
from game.table.seat import TableSeat
from game.table.table import Table
from game.view import requests
from game.view.updates import Chat, Frame, Lobby, Ping, Reset, Role
from tests.generated import random_scenario
from tests.net.dropped import ends_as_it_does_locally
from tests.net.loopback import Sitter
from tests.net.relay import Relay
from tests.table import figure, scenario

HOLD = Answer("hold")


def hold(table, sitter):
    return table.ask(sitter, requests.GiveAnswer(sitter.catch_up().prompt.number, HOLD))


def latest(sitter, kind):
    return next((update for update in reversed(sitter.catch_up().updates) if isinstance(update, kind)), None)


@pytest.mark.parametrize("rules", RULESETS)
def test_a_guest_is_sent_what_a_local_seat_is_and_the_battle_goes_the_same_way(host, rules):
    setting = random_scenario(4, rules, fog=True, round_limit=1)
    local = Table(Battle(setting, 4))
    near = [Sitter(TableSeat(local, Role((side,), (side,)))) for side in local.sides]
    while local.battle.question:
        next(sitter for sitter in [one.catch_up() for one in near] if sitter.prompt.question).answer_if_asked()
    table = host(Table(Battle(setting, 4), has_screen=False))
    far = [table.seat("player", side) for side in local.sides]
    table.until(lambda: not sum(bool(sitter.answer_if_asked() or not sitter.prompt.result) for sitter in far))
    assert table.table.battle.history == local.battle.history
    for one, other in zip(near, far, strict=True):
        shown = [
            [update for update in its.catch_up().updates if isinstance(update, Frame | Reset)] for its in (one, other)
        ]
        assert shown[0] == shown[1]


def test_each_player_has_their_own_figure_and_all_are_told_who_is_waited_for(host):
    table = host()
    ada, bea = (table.seat("player", "Red", figures=(name,), name=f"{name}'s player") for name in ("Ada", "Bea"))
    assert (ada.catch_up().prompt.question.figure, bea.prompt.question, bea.prompt.player) == (
        "Ada",
        None,
        "Ada's player",
    )
    assert hold(table, ada) is None
    table.until(lambda: bea.catch_up().prompt.question)
    assert (bea.prompt.question.figure, ada.prompt.player) == ("Bea", "Bea's player")
    assert table.ask(bea, requests.Undo()) == "The other side has answered."
    with pytest.raises(NetError, match="has Ada already"):
        table.hosting.invite("player", ("Red",), ("Ada",))


def test_chat_pings_and_the_lobby_reach_everyone(host):
    table = host()
    red, watcher = table.seat("player", "Red", name="Mo\nna"), table.seat("watcher")
    table.ask(red, requests.SendChat("<b>Charge!</b>\x1b[2J"))
    table.ask(red, requests.SendPing((3, 4)))
    assert table.until(lambda: latest(watcher, Ping)) == Ping("Mo na", (3, 4))
    assert latest(watcher, Chat).text.startswith("<b>Charge!</b>") and "\x1b" not in latest(watcher, Chat).text
    red.seat.close()
    table.until(lambda: not latest(watcher, Lobby).people[0].is_present)
    assert [(one.name, one.seat, one.is_present) for one in latest(watcher, Lobby).people] == [
        ("Mo na", "Red", False),
        ("Watcher", "Watcher", True),
    ]


def test_the_computer_stands_in_for_an_absent_guest_until_they_come_back(host):
    table = host()
    guest = table.hosting.invite("player", ("Red",))
    blue = table.seat("player", "Blue")
    table.hosting.set_stand_in(guest, "quick")
    table.until(lambda: blue.catch_up().prompt.question)
    table.connect(table.hosting.invitation_for(guest))
    assert guest.stand_in == ""


def test_a_withdrawn_invitation_disconnects_its_guest_for_good(host):
    table = host()
    red = table.seat("player", "Red")
    invitation = table.hosting.invitation_for(red.guest)
    table.hosting.withdraw(red.guest)
    table.until(lambda: red.seat.status == "closed")
    assert red.seat.why_closed == "The host has withdrawn your invitation."
    assert "wrong, or has been withdrawn" in table.connect(invitation).why_closed


def test_a_restarted_host_asks_the_same_question_of_a_guest_who_kept_waiting(host):
    table = host()
    red = table.seat("player", "Red")
    hold(table, red)
    asked, path = red.prompt.question, table.table.autosaver.path
    host.opened.pop().hosting._listener.close()  # as a kill would: nothing more is written
    again = host(Table(open_battle(path), has_screen=False))
    again.seats.append(red.seat)
    red.prompt = red.prompt.__class__()
    assert again.until(lambda: red.catch_up().prompt.question) == asked
    assert hold(again, red) is None
    assert again.table.battle.question.figure == "Grub"


def test_a_restart_leaves_a_roll_to_the_guest_whose_own_figure_it_is(host):
    table = host()
    ada = table.seat("player", "Red", figures=("Ada",))
    table.table.set_own_dice([ada.guest.id])
    roll = table.until(lambda: ada.catch_up().prompt.roll)
    host.opened.pop().close()
    again = host(Table(open_battle(table.table.autosaver.path), has_screen=False))
    assert (again.table.battle.question, again.table.asked_player) == (roll, ada.guest.id)


def test_a_guest_whose_connection_is_lost_as_the_battle_ends_is_still_told_the_result(host):
    table = host()
    invitation = table.hosting.invitation_for(table.hosting.invite("player", ("Red",)))
    with closing(Relay(invitation.port)) as relay:
        red = Sitter(table.connect(invitation._replace(port=relay.port)))
        relay.cut_after = {"down": 0}
        table.table.rule(Ruling("remove", figure="Grub"))
        table.hosting.see_guests_off()
        table.until(lambda: red.seat.status == "closed")
    assert relay.cuts == 1
    assert red.catch_up().prompt.result.startswith("Victory for Red")


def test_a_hosting_can_be_closed_twice(host):
    table = host()
    red = table.seat("player", "Red")
    for _ in range(2):
        table.hosting.close(forgets=True)
    table.until(lambda: red.seat.status == "closed")
    assert (red.seat.why_closed, red.catch_up().prompt.question) == ("The host has closed the table.", None)


@pytest.mark.parametrize("seed", range(4))
def test_a_battle_with_dropped_connections_ends_as_it_does_locally(host, seed):
    assert ends_as_it_does_locally(seed, counts := Counter())
    assert counts["cuts"]


def test_a_save_holds_no_invitation(host):
    table = host()
    invitation = table.hosting.invitation_for(table.hosting.invite("gm"))
    assert invitation.secret not in table.table.autosaver.path.read_text()


def test_a_remote_gm_rules_and_then_players_see_only_what_they_could_observe(host):
    table = host()
    red = table.seat("player", "Red")
    assert table.ask(red, requests.GetCard("Grub")).parts
    gm = table.seat("gm")
    assert table.ask(gm, requests.MakeRuling(Ruling("hit-points", figure="Grub", choice="head", amount=4))) is None
    assert (table.ask(red, requests.GetCard("Grub")).parts, table.ask(red, requests.GetCard("Grub")).skills) == ((), ())
    assert table.ask(red, requests.GetCard("Ada")).parts and table.ask(gm, requests.GetCard("Grub")).parts
    assert {one.name: one.health for one in red.position.miniatures}["Grub"] == 0.75
    table.ask(gm, requests.SetWholeCards(True))
    assert table.ask(red, requests.GetCard("Grub")).parts


def test_a_picture_arrives_whole_and_is_sent_once(host):
    picture = png(64, 64)
    ada = figure("Ada", 1, 1, "Red", picture={"data": b64encode(picture).decode()}, stats={"INT": 18, "DEX": 18})
    table = host(Table(Battle(scenario(ada, figure("Grub", 9, 1, "Blue")), 1), has_screen=False))
    red = table.seat("player", "Red")
    first = red.position.miniatures[0].look.picture
    hold(table, red)
    assert first == picture
    assert red.position.miniatures[0].look.picture is first
