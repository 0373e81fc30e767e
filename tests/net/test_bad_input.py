"""Whatever a guest sends costs that guest's connection at most, and a guest holds its host to limits."""

import socket
import ssl
from contextlib import suppress
from dataclasses import replace

import msgspec
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from game import __version__
from game.engine.questions import Answer
from game.engine.rulings import Ruling
from game.net import server
from game.net.hosting import Hosting
from game.net.invitation import Invitation, NetError
from game.net.messages import DROPPED, REFUSED, Call, Hello
from game.net.packing import Unpacker
from game.table import feed
from game.view import requests
from game.view.encoding import encode

LINE = f"spearpoint://192.168.1.5:47820/{'s' * 22}/{'f' * 43}"


def call(request):
    return encode(Call(1, msgspec.Raw(encode(request)))).decode()


def raw_connection(invitation, **options):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    return connect(f"wss://127.0.0.1:{invitation.port}", ssl=tls, proxy=None, close_timeout=0.1, **options)


def closing_after(table, invitation, messages, version=__version__):
    """Say hello, send the messages, and return how the host closed the connection."""

    def talk():
        with raw_connection(invitation, max_queue=None) as connection:
            try:
                connection.send(encode(Hello(version, invitation.secret)).decode())
                connection.recv(20)
                with suppress(ConnectionClosed):
                    for message in messages:
                        connection.send(message)
                while True:
                    connection.recv(20)
            except ConnectionClosed as closed:
                return closed.rcvd

    return table.in_background(talk)


@pytest.mark.parametrize(
    "messages",
    [
        ["{"],
        [b"\xff\xfe"],
        ["[" * 30_000],
        ['{"type": "Call", "id": 1, "request": {"type": "Shutdown"}}'],
        ['{"type": "Call", "id": 1, "request": {"type": "GiveAnswer", "prompt": "one", "answer": 3}}'],
        [call(requests.SendChat("x" * 100_000))],
        [call(requests.GiveAnswer(1, Answer("hold")))],
        [call(requests.MakeRuling(Ruling("remove", figure="Ada")))],
        [call(requests.SetGmView(is_open=True))],
        [call(requests.SetWholeCards(True))],
        [call(requests.GetOrders())] * (3 * server.MOST_AT_ONCE),
    ],
    ids=[
        "broken",
        "binary",
        "nested",
        "unknown",
        "mistyped",
        "outsize",
        "out-of-turn",
        "ruling",
        "gm-view",
        "options",
        "flood",
    ],
)
def test_a_bad_message_drops_that_connection_and_the_battle_goes_on(host, messages):
    table = host()
    red, before = table.seat("player", "Red"), list(table.table.battle.history)
    closed = closing_after(table, table.hosting.invitation_for(table.hosting.invite("player", ("Blue",))), messages)
    assert closed is None or closed.code in (DROPPED, 1009)
    assert table.table.battle.history == before
    assert table.ask(red, requests.GiveAnswer(red.catch_up().prompt.number, Answer("hold"))) is None


def test_a_guest_cannot_answer_for_another_figure_of_its_side(host):
    table = host()
    table.seat("player", "Red", figures=("Ada",))
    bea = table.hosting.invitation_for(table.hosting.invite("player", ("Red",), ("Bea",)))
    assert closing_after(table, bea, [call(requests.GiveAnswer(1, Answer("hold")))]).code == DROPPED
    assert table.table.battle.question.figure == "Ada"


def test_a_late_answer_does_nothing_and_costs_nothing(host):
    table = host()
    red = table.seat("player", "Red")
    answer = requests.GiveAnswer(red.prompt.number, Answer("hold"))
    assert (table.ask(red, answer), table.ask(red, answer)) == (None, "That question is no longer open.")
    assert (table.table.battle.question.figure, red.seat.status) == ("Bea", "seated")


def test_a_guest_that_stops_reading_holds_nobody_up(host, monkeypatch):
    monkeypatch.setattr(server, "MOST_UNSENT", 50_000)
    table = host()
    red, guest = table.seat("player", "Red"), table.hosting.invite("watcher")
    invitation = table.hosting.invitation_for(guest)
    with raw_connection(invitation, max_queue=1, compression=None) as stalled:
        stalled.send(encode(Hello(__version__, invitation.secret)).decode())
        table.until(lambda: guest.is_present)
        seat = next(visit.seat for visit in table.hosting._visits.values() if visit.guest is guest)

        def is_dropped_after_more():
            seat._outbox += [seat._feed.reset()] * 50 + [red.updates[0]] * 5
            return not guest.is_present

        table.until(is_dropped_after_more)
        assert table.ask(red, requests.GiveAnswer(red.catch_up().prompt.number, Answer("hold"))) is None


def test_a_wrong_secret_host_or_version_gets_a_plain_message(host):
    table = host()
    good = table.hosting.invitation_for(guest := table.hosting.invite("gm"))
    assert "This invitation is wrong" in table.connect(good._replace(secret="x" * 22)).why_closed
    assert "did not make this invitation" in table.connect(good._replace(fingerprint="x" * 43)).why_closed
    closed = closing_after(table, good, [], version="0.0.1")
    assert (closed.code, closed.reason) == (
        REFUSED,
        f"The host has Spearpoint {__version__}, and you have 0.0.1. Both need the same version.",
    )
    assert not guest.has_joined


def test_a_port_in_use_and_a_table_that_is_not_there_get_plain_messages(host):
    table = host()
    with pytest.raises(NetError, match=f"Port {table.hosting.record.port} is in use"):
        Hosting(table.table, "127.0.0.1", table.hosting.record.port)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        nowhere = Invitation("127.0.0.1", silent.getsockname()[1], "s" * 22, "f" * 43)
        assert table.connect(nowhere).why_closed.startswith(f"No table answers at {nowhere.place}.")


@pytest.mark.parametrize(
    "text",
    [LINE, f"  Join me: <{LINE}>.\n", f"{LINE[:40]}\r\n{LINE[40:]}", LINE.replace("spear", "Spear"), f"{LINE} {LINE}"],
)
def test_an_invitation_is_found_as_people_paste_it(text):
    assert Invitation.parse(text) == Invitation("192.168.1.5", 47820, "s" * 22, "f" * 43)


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "not an invitation"), (LINE[:-1], "cut short"), (f"{LINE} {LINE.replace('ss', 'tt')}", "more than one")],
)
def test_what_is_no_invitation_says_why(text, message):
    with pytest.raises(NetError, match=message):
        Invitation.parse(text)


def test_a_guest_refuses_a_map_that_is_past_the_limits(host, monkeypatch):
    true_position = feed.position_of

    def vast(*given):
        position = true_position(*given)
        ground = msgspec.structs.replace(position.ground, map=replace(position.ground.map, rows=("." * 600,) * 12))
        return msgspec.structs.replace(position, ground=ground)

    monkeypatch.setattr(feed, "position_of", vast)
    table = host()
    seat = table.connect(table.hosting.invitation_for(table.hosting.invite("watcher")))
    assert seat.why_closed == "The host sent something that cannot be used: the map is too large, or empty"


@pytest.mark.parametrize("position", [["fields", {"round": 1}], ["runs", [[0, 9]]], {"\0": 7}, {"a": 1, "b": 2}])
def test_a_badly_packed_record_is_refused(position):
    with pytest.raises(ValueError):
        Unpacker().unpack(encode({"type": "Reset", "log": [], "position": position}))
