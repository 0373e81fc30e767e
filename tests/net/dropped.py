"""Plays a small battle over connections that keep dropping. `benchmarks.network` plays a thousand."""

import random
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from game.disk.errors import FileError
from game.engine.battle import Battle
from game.rules import RULESETS
from game.scenario.reader import read_scenario
from game.scenario.rulesets import load_ruleset
from game.table.seat import TableSeat
from game.table.table import Table
from game.view.updates import Role
from tests.net.loopback import Loopback, Sitter
from tests.net.relay import Relay


def small_scenario(seed):
    """Return a fight of up to three rounds between two or three stock figures. Every other one has fog."""
    chance, rules = random.Random(seed), list(RULESETS)[seed % len(RULESETS)]
    while True:
        figures = [
            {"name": name, "side": side, "at": at, "like": chance.choice(list(load_ruleset(rules).setup.stock))}
            for name, side, at in [("Ada", "Red", [1, 1]), ("Grub", "Blue", [4, 1]), ("Bea", "Red", [1, 3])]
        ]
        rows = ["".join(chance.choices(".:#", (12, 1, 1), k=6)) for _ in range(5)]
        keys = {"rules": rules, "round_limit": 3, "fog": seed // len(RULESETS) % 2 == 0, "map": {"rows": rows}}
        with suppress(FileError):  # a figure does not fit where it was put
            return read_scenario(keys | {"figures": figures[: chance.choice((2, 2, 3))]}, Path("benchmark"))


def ends_as_it_does_locally(seed, counts):
    """Play a battle at a local table and again with two guests whose connections keep dropping, and compare them.

    The host's events must be the same, and so must the log, the position and the result that each guest is left with.
    `counts` is a Counter, which gains the connections cut, the answers sent, and those that got no reply.
    """
    scenario, chance = small_scenario(seed), random.Random(seed)
    local = Table(Battle(scenario, seed))
    near = [Sitter(TableSeat(local, Role((side,), (side,)))) for side in local.sides]
    while not all(one.catch_up().prompt.result for one in near):
        for one in near:
            one.answer_if_asked(seed)
    with ExitStack() as stack:
        host = stack.enter_context(closing(Loopback(Table(Battle(scenario, seed), has_screen=False))))
        relays = [stack.enter_context(closing(Relay(host.hosting.record.port))) for _ in near]
        invitations = (host.hosting.invitation_for(host.hosting.invite("player", (side,))) for side in local.sides)
        far = [
            Sitter(host.connect(one._replace(port=relay.port))) for one, relay in zip(invitations, relays, strict=True)
        ]
        replies = []

        def play_and_drop():
            for sitter in far:
                if sitter.catch_up().prompt.question:
                    if not replies or chance.random() < 0.2:
                        # Within the next request, the next few records, or the handshake that follows a cut.
                        relay, way = chance.choice(relays), chance.choice(("up", "down", "down"))
                        if chance.random() < 0.3:
                            relay.cut()
                        relay.cut_after = {way: chance.randrange(100 if way == "up" else 1500)}
                    replies.append(sitter.answer_if_asked(seed))
            return all(sitter.prompt.result for sitter in far)

        host.until(play_and_drop)
        lost = sum(reply.done() and bool(reply.exception()) for reply in replies if reply)
        counts.update(cuts=sum(relay.cuts for relay in relays), answers=len(replies), lost=lost)
    shown = [[(one.log, one.position, one.prompt.result) for one in sitters] for sitters in (near, far)]
    return host.table.battle.history == local.battle.history and shown[0] == shown[1]
