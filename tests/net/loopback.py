"""A host on the loopback interface, and guests who play from their seats' records alone."""

import random
import time
from threading import Thread

from game.engine.questions import RefusedError
from game.net.hosting import Hosting
from game.net.remote_seat import RemoteSeat
from game.view import requests
from game.view.question import MoveArea
from game.view.updates import Frame, Prompt, Reset

PATIENCE = 30  # seconds, after which something that should have happened is taken not to


def choose(question, seed, position):
    """Pick an answer from a seat's records, in a way that depends on nothing but them and the seed."""
    chance = random.Random(f"{seed} {question.text} {position.round} {[one.base for one in position.miniatures]}")
    keen = [
        one for one in question.answers if one.answer.verb in ("attack", "charge", "shoot") and chance.random() < 0.9
    ]
    answer = chance.choice(keen or question.answers).answer
    area = question.area_of(answer)
    if isinstance(area, MoveArea):
        foes = [
            one.base for one in position.miniatures if one.side != question.side and one.name not in position.fallen
        ]
        stops = chance.sample(area.stops, min(8, len(area.stops)))
        return answer.moving(min(stops, key=lambda stop: min(map(stop.place.distance, foes), default=0)).place)
    return answer.aimed(chance.choice(area.squares)) if area else answer


class Sitter:
    """Keeps up with a seat, whether it is local or remote."""

    def __init__(self, seat):
        self.seat, self.prompt, self.position, self.updates, self.log = seat, Prompt(), None, [], ()

    def catch_up(self):
        while update := self.seat.receive():
            self.updates.append(update)
            if isinstance(update, Frame | Reset):
                self.prompt, self.position = Prompt(), update.position
                self.log = update.log if isinstance(update, Reset) else self.log + update.lines
            elif isinstance(update, Prompt):
                self.prompt = update
        return self

    def answer_if_asked(self, seed=0):
        """Send an answer without waiting for the reply, which is returned."""
        if question := self.catch_up().prompt.question:
            number, self.prompt = self.prompt.number, Prompt()
            return self.seat.send(requests.GiveAnswer(number, choose(question, seed, self.position)))
        return None


class Loopback:
    """Hosts a table on 127.0.0.1. The host works only during `until`, so that a test can look at it in between."""

    def __init__(self, table):
        self.table, self.hosting, self.seats = table, Hosting(table, "127.0.0.1", 0), []

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, "it did not happen"
            self.hosting.pump(0.002)
        return found

    def connect(self, invitation, name=""):
        """Return a seat that has been let in or refused."""
        self.seats.append(seat := RemoteSeat(invitation, name))
        self.until(lambda: seat.status != "joining")
        return seat

    def seat(self, kind, *sides, figures=(), name=""):
        guest = self.hosting.invite(kind, sides, figures)
        sitter = Sitter(self.connect(self.hosting.invitation_for(guest), name))
        sitter.guest = guest
        self.until(
            lambda: (
                any(isinstance(one, Prompt) for one in sitter.catch_up().updates) or self.table.battle.state.hidden_info
            )
        )
        return sitter

    def ask(self, sitter, request):
        """Return the reply to a request, or its refusal's reason."""
        reply = sitter.catch_up().seat.send(request)
        self.until(reply.done)
        sitter.catch_up()
        return reply.exception().refusal.reason if isinstance(reply.exception(), RefusedError) else reply.result()

    def in_background(self, work):
        """Keep hosting while another thread does something that waits for the host, and return its result."""
        results = []
        thread = Thread(target=lambda: results.append(work()), daemon=True)
        thread.start()
        self.until(lambda: not thread.is_alive())
        return results[0]

    def close(self):
        for seat in self.seats:
            seat.close()
        self.hosting.close()
