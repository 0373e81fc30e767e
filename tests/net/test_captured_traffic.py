"""Two hosted battles that differ only in what a guest has not seen send its socket the same frames."""

from collections import defaultdict

import numpy as np
import pytest
from websockets.asyncio.client import ClientConnection

from game.disk.pictures import picture_suffix
from game.engine.state import State
from game.rules import RULESETS
from game.table import ground
from tests.seats.twins import compare_twins


class Steady:
    """A computer player that gives the same answer again if a guest's arrival has it asked a second time."""

    def __init__(self, player):
        self._player, self._question, self._answer = player, None, None

    def decide(self, view, question):
        if question is not self._question:
            self._question, self._answer = question, self._player.decide(view, question)
        return self._answer


class RemoteRed:
    """Red's seat at a hosted table. Its `traffic` is every frame up to the latest reply, in the order of arrival."""

    def __init__(self, host, table, frames_by_port):
        table.players = {key: Steady(player) for key, player in table.players.items()}
        self._host, self.traffic = host(table), []
        invitation = self._host.hosting.invitation_for(self._host.hosting.invite("player", ("Red",)))
        self._seat = self._host.connect(invitation, lets_computer_play=False)
        self.receive, self._frames = self._seat.receive, frames_by_port[invitation.port]

    def wait(self, seconds):
        self._host.hosting.pump(0.002)

    def send(self, request):
        reply = self._seat.send(request)
        self._host.until(reply.done, lets_computer_play=False)
        end = next(at for at, frame in enumerate(self._frames, 1) if frame.startswith(b'{"type":"Answered"'))
        self.traffic += self._frames[:end]
        del self._frames[:end]
        return reply


@pytest.fixture
def compare_hosted_twins(host, monkeypatch):
    """Gives `compare_twins` for hosted battles. Its `frames` are all that the guests' sockets received, after TLS."""
    frames_by_port, receive = defaultdict(list), ClientConnection.recv

    async def capture(connection, decode=None):
        frame = await receive(connection, decode)
        frames_by_port[connection.remote_address[1]].append(frame)
        compare.frames.append(frame)
        return frame

    def compare(rules, seed, **options):
        return compare_twins(rules, seed, 8, lambda table: RemoteRed(host, table, frames_by_port), **options)

    compare.frames = []
    monkeypatch.setattr(ClientConnection, "recv", capture)
    return compare


@pytest.mark.parametrize("seed", [0, 1], ids=["fog-and-picture", "hidden-figures"])
@pytest.mark.parametrize("rules", RULESETS)
def test_a_guests_socket_receives_the_same_whatever_it_has_not_seen(compare_hosted_twins, rules, seed):
    questions, difference = compare_hosted_twins(rules, seed, has_picture=seed == 0)
    assert not difference, difference
    assert questions >= 5
    assert any(map(picture_suffix, compare_hosted_twins.frames)) == (seed == 0)


def test_the_comparison_notices_an_unseen_part_of_the_picture(compare_hosted_twins, monkeypatch):
    pieces = ground.picture_pieces
    monkeypatch.setattr(ground, "picture_pieces", lambda picture, squares: pieces(picture, np.ones_like(squares)))
    assert compare_hosted_twins("arc", 0, has_picture=True)[1]


def test_the_comparison_notices_an_unseen_figure(compare_hosted_twins, monkeypatch):
    monkeypatch.setattr(State, "unseen_by", lambda state, *sides: frozenset())
    assert compare_hosted_twins("arc", 1)[1]
