"""What a guest accepts from a host is limited in size, and stays text."""

import dataclasses

import pytest
from msgspec.structs import replace

from game.board.base import Base
from game.engine.display import Track, Zone
from game.net import remote_seat
from game.net.packing import Packer, Unpacker
from game.table.seat import TableSeat
from game.view.question import Stop
from game.view.updates import Chat, Frame, Lobby, Notice, Person, Reset


def send_unasked(table, *updates):
    """Have the host send its one guest these records."""
    (visit,) = table.hosting._visits.values()
    visit.seat._outbox += updates


def with_map(position, **fields):
    return replace(position, ground=replace(position.ground, map=dataclasses.replace(position.ground.map, **fields)))


def with_vast_stop(prompt):
    area = replace(prompt.question.areas[0], stops=(Stop(Base(0, 0, 900_000, 900_000), 2, "walk"),))
    return replace(prompt, question=replace(prompt.question, areas=(area,)))


UNUSABLE = {
    "a number is too large": lambda red: Frame((), replace(red.position, round=10**12)),
    "the round has too many ranks": lambda red: Frame((), replace(red.position, track=Track(900_000, 0, ()))),
    "a zone is larger": lambda red: Frame(
        (), replace(red.position, zones=(Zone("hold", Base(0, 0, 9999, 9), None, ""),))
    ),
    "the map is malformed": lambda red: Frame((), with_map(red.position, heights=("x" * 20,) * 12)),
    "a figure is off the map": lambda red: Frame((), with_map(red.position, rows=("..",))),
    "a place is off the map": lambda red: with_vast_stop(red.prompt),
    "Invalid enum value 'kazoo'": lambda red: Frame((), red.position, sounds=("kazoo",)),
    "a message is past the limit of 16 MB": lambda red: Notice("x" * (17 << 20)),
}


@pytest.mark.parametrize("fault", UNUSABLE)
def test_a_guest_leaves_a_host_that_sends_something_unusable(host, fault):
    table = host()
    red = table.seat("player", "Red")
    send_unasked(table, UNUSABLE[fault](red))
    table.until(lambda: red.seat.status == "closed")
    assert red.seat.why_closed.startswith(f"The host sent something that cannot be used: {fault}")
    assert red.catch_up().prompt.question is None


def test_a_guest_leaves_a_host_that_does_not_begin_with_a_welcome(host, monkeypatch):
    receive = TableSeat.receive
    monkeypatch.setattr(TableSeat, "receive", lambda seat: receive(seat) and receive(seat))
    table = host()
    seat = table.connect(table.hosting.invitation_for(table.hosting.invite("watcher")))
    assert seat.why_closed.endswith("its first records are out of order")


def test_what_people_typed_arrives_as_short_plain_lines(host):
    table = host()
    red, noise = table.seat("player", "Red"), "a\x1b[2J\n\u202e" * 50_000
    send_unasked(table, Chat(noise, noise), Notice(noise), Lobby((Person(noise, noise, True),)))
    table.until(lambda: isinstance(red.catch_up().updates[-1], Lobby))
    chat, notice, lobby = red.updates[-3:]
    for text in chat.name, chat.text, notice.text, *lobby.people[0][:2]:
        assert text.startswith("a [2J  a") and text.isprintable() and len(text) <= 1000


def test_a_guest_reads_no_further_ahead_than_it_can_keep(host, monkeypatch):
    monkeypatch.setattr(remote_seat, "MOST_WAITING", 10)
    table = host()
    red = table.seat("player", "Red")
    send_unasked(table, *(Chat("Host", str(number)) for number in range(200)))
    table.until(lambda: len(red.seat._inbox) > 10 and table.hosting._send_updates())
    assert len(red.seat._inbox) == 11
    table.until(lambda: red.catch_up().updates[-1] == Chat("Host", "199"))


@pytest.mark.parametrize("kept", [(0, 1, 2), (1, 2), (2,), (), (2, 1, 0), (0, 0, 1, 2, 2), (1, 0)])
def test_a_packed_position_comes_out_the_same_however_its_figures_change(host, kept):
    before = host().seat("gm").position
    after = replace(before, miniatures=tuple(before.miniatures[number] for number in kept))
    packer, unpacker = Packer(), Unpacker()
    for update in Reset((), before), Frame((), after), Frame((), before):
        assert unpacker.unpack(packer.pack(update)[0]) == update
