"""Well-formed requests with senseless values, and guests or strangers who take more than their share."""

import socket
import time
from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from game.board.base import Base
from game.engine.battle import Battle
from game.engine.questions import Answer
from game.engine.rulings import Ruling
from game.files.crash_recovery import log_file
from game.files.saves import open_battle
from game.net import hosting, server
from game.net.request_queue import RequestQueue
from game.rules import RULESETS
from game.table.seat import TableSeat
from game.table.table import Table
from game.view import requests
from game.view.question import MoveArea
from game.view.updates import Chat, Ping
from tests.net.test_bad_input import raw_connection
from tests.table import entry, scenario

HUGE, HOLD = 2**62, Answer("hold")
SQUARES = (-1, -1), (20, 3), (3, 500), (HUGE, -HUGE)
PLACES = *(Base(*at) for at in SQUARES), Base(2, 2, 0, 0), Base(2, 2, -1, 1), Base(2, 2, 8, 8), Base(2, 2, HUGE, HUGE)


def duel(rules):
    like = "soldier" if rules in ("modern", "arc") else "swordsman"
    figures = entry("Ada", 1, 1, "Red", like=like), entry("Grub", 9, 1, "Blue", like=like)
    return Table(Battle(scenario(*figures, rules=rules), 1), has_screen=False)


def asked_to_move(table):
    """Seat both sides, and return the one whose question has a move, with that move's area."""
    sitters = [table.seat("player", side) for side in table.table.sides]
    asked = table.until(lambda: next((one for one in sitters if one.catch_up().prompt.question), None))
    return asked, next(area for area in asked.prompt.question.areas if isinstance(area, MoveArea))


@pytest.mark.parametrize("rules", RULESETS)
def test_a_senseless_answer_is_refused_and_changes_nothing(host, rules):
    table = host(duel(rules))
    asked, area = asked_to_move(table)
    battle, number, move, stop = table.table.battle, asked.prompt.number, area.answer, area.stops[0].place
    before = battle.record(), battle.question, table.table.undo_stack.why_not_undo(table.table.sides, asked.guest.id)
    answers = [
        *(move.moving(to) for to in PLACES),
        *(move.moving(stop, [via]) for via in PLACES),
        move.moving(stop, [stop] * 3000),
        move.moving(stop).aimed(*[(1, 1)] * 3000),
        *(replace(move.moving(stop), at=at) for at in SQUARES),
        *(replace(move.moving(stop), door=door) for door in (-1, 0, HUGE)),
        *(replace(move.moving(stop), **{key: "\x1b" * 5000}) for key in ("verb", "target", "using", "choice")),
    ]
    for answer in answers:
        assert isinstance(table.ask(asked, requests.GiveAnswer(number, answer)), str), answer
        preview = table.ask(asked, requests.GetPreview(number, answer))
        assert isinstance(preview, str) or preview.refusal, answer
    for via in *([place] for place in PLACES), [stop] * 3000:
        stops = table.ask(asked, requests.GetStopsAfter(number, move, tuple(via)))
        assert isinstance(stops, str) or not stops.stops, via
    others = requests.GetCard("Nobody"), requests.GetReach(""), requests.SetOrders({"Nobody": {"": ""}})
    for request in *others, requests.GiveAnswer(number, HUGE), requests.Undo(), requests.Redo(), requests.RetypeRoll():
        assert isinstance(table.ask(asked, request), str), request
    assert before == (
        battle.record(),
        battle.question,
        table.table.undo_stack.why_not_undo(table.table.sides, asked.guest.id),
    )
    assert not log_file().exists()
    assert table.ask(asked, requests.GiveAnswer(number, move.moving(stop))) is None


@pytest.mark.parametrize("rules", RULESETS)
def test_a_gms_senseless_ruling_is_refused_and_changes_nothing(host, rules):
    table = host(duel(rules))
    gm, tried = table.seat("gm"), 0
    before = table.table.battle.record()
    senseless = {"at": SQUARES, "area": (*PLACES[2:6], Base(HUGE, 0, HUGE, HUGE)), "amount": (HUGE, -HUGE)}
    for kind in table.ask(gm, requests.GetRulings()).kinds:
        form = table.ask(gm, requests.GetRulingForm(Ruling(kind.name)))
        for field in form.fields:
            for value in senseless.get(field.field, ["Nobody"] * (field.field != "text")):
                ruling, tried = form.filled_in.having(field.field, value), tried + 1
                assert isinstance(table.ask(gm, requests.MakeRuling(ruling)), str), ruling
    assert isinstance(table.ask(gm, requests.MakeRuling(Ruling("nothing"))), str)
    assert (table.table.battle.record(), log_file().exists()) == (before, False)
    assert tried > 30


@pytest.mark.parametrize("bad", [requests.SendPing((HUGE, 0)), requests.GetThreats("Green"), requests.GetHint(HUGE)])
def test_a_request_that_no_screen_sends_drops_only_that_guest(host, bad):
    table = host()
    red, blue = table.seat("player", "Red"), table.seat("player", "Blue")
    assert table.ask(blue, bad) == "There is no connection to the host."
    assert table.ask(red, requests.GiveAnswer(red.catch_up().prompt.number, HOLD)) is None
    assert open_battle(table.table.autosaver.path).question.figure == "Bea"


def test_only_a_gm_may_send_a_large_request(host):
    table = host()
    red, gm = table.seat("player", "Red"), table.seat("gm")
    assert table.ask(red, requests.SendChat("x" * 100_000)) == "That is too large to send to the host."
    assert table.ask(gm, requests.SendChat("x" * 1_000_000)) is None


def test_a_guest_who_keeps_asking_for_costly_things_waits_behind_the_others(host, monkeypatch):
    card = TableSeat._card
    monkeypatch.setattr(TableSeat, "_card", lambda seat, figure: time.sleep(0.02) or card(seat, figure))
    table = host()
    red, watcher = table.seat("player", "Red"), table.seat("watcher")
    costly = [watcher.seat.send(requests.GetCard("Ada")) for _ in range(1000)]
    table.until(costly[0].done)
    assert table.ask(red, requests.GiveAnswer(red.catch_up().prompt.number, HOLD)) is None
    assert not costly[-1].done()


def test_a_guest_who_has_used_up_their_share_of_the_hosts_time_must_wait():
    queue = RequestQueue()
    for guest in "Ada", "Ada", "Bea", "Bea", "Cai":
        queue.add(guest, f"from {guest}")
    queue.charge("Cai", 1000)
    assert [guest for guest, _ in iter(queue.take, None)] == ["Ada", "Bea", "Ada", "Bea"]
    assert queue and not queue.is_ready


def test_a_flood_of_chat_and_pings_is_refused_and_does_not_reach_the_others(host, monkeypatch):
    monkeypatch.setattr(hosting, "MOST_CHAT_A_SECOND", 0)
    table = host()
    red, watcher = table.seat("player", "Red"), table.seat("watcher")
    replies = [watcher.seat.send(one) for one in [requests.SendChat("Boo!"), requests.SendPing((1, 1))] * 100]
    table.until(replies[-1].done)
    assert str(replies[-1].exception()) == "That is too many messages at once. Wait a moment, and send it again."
    assert table.ask(red, requests.SendChat("Hush.")) is None
    assert sum(isinstance(one, Chat | Ping) for one in red.updates) == hosting.MOST_CHAT_AT_ONCE + 1


@pytest.mark.parametrize("finishes_handshake", [False, True])
def test_connections_that_never_say_hello_lock_nobody_out(host, monkeypatch, finishes_handshake):
    monkeypatch.setattr(server, "MOST_STRANGERS", 4)
    monkeypatch.setattr(server, "HELLO_SECONDS", 600)
    table = host()
    red = table.seat("player", "Red")
    invitation = table.hosting.invitation_for(red.guest)
    with ExitStack() as stack:
        first = stack.enter_context(socket.create_connection(("127.0.0.1", invitation.port), timeout=20))
        for _ in range(12):
            stack.enter_context(
                raw_connection(invitation) if finishes_handshake else socket.create_connection(first.getpeername())
            )
        assert table.seat("player", "Blue").seat.status == "seated"
        assert first.recv(1) == b""
        assert table.ask(red, requests.GiveAnswer(red.catch_up().prompt.number, HOLD)) is None
    assert red.seat._welcomes == 1
