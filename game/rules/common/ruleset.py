"""The part of the `Ruleset` protocol that need not differ from one ruleset to the next."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Generic

from game.board.base import Square
from game.engine.design import Field
from game.engine.dice import Roll
from game.engine.display import Fact, Intention, Line, Litter, Patch, Rule, Stencil, ThreatKind, Track, Zone
from game.engine.events import Event
from game.engine.orders import GivenOrders, StandingOrder
from game.engine.procedure import Procedure
from game.engine.questions import Answer, Question, Refusal
from game.engine.ruleset import Ledger, S
from game.engine.rulings import Blank, Ruling, RulingKind
from game.engine.saving import Saving
from game.rules.common.gm.chair import Chair
from game.rules.common.log import shared_line
from game.rules.common.room import in_the_way
from game.rules.common.tactics import quiet_roll


class CommonRules(Generic[S]):
    standing_orders: Sequence[StandingOrder] = ()
    option_fields: Sequence[Field] = ()
    starting_states: Sequence[str] = ("unaware", "prone")
    saving = Saving()
    foresight = 40
    middling_rolls: Collection[str] = ("location", "fumble")  # the purposes that a look-ahead rolls the middle of

    def __init__(self, book: Mapping[str, Rule], chair: Chair[S]) -> None:
        self.book, self.chair = book, chair
        self.rulings: Sequence[RulingKind] = [power.kind for power in chair.powers.values()]

    def borrowed(self, state: S) -> dict[str, Any]:
        return {}

    def warnings(self, state: S) -> list[str]:
        return []

    def in_the_way(self, state: S, name: str) -> str | None:
        other = in_the_way(state, state.figures[name], state.figures[name].base)
        return other.name if other else None

    def by_orders(self, view: S, question: Question, orders: GivenOrders) -> Answer | None:
        return None

    def blanks(self, state: S, draft: Ruling) -> Sequence[Blank]:
        return self.chair.powers[draft.ruling].blanks(state, draft)

    def cannot_rule(self, state: S, ruling: Ruling) -> Refusal | None:
        return self.chair.powers[ruling.ruling].refusal(state, ruling)

    def carry_out(self, state: S, ruling: Ruling) -> Procedure[None]:
        return self.chair.carry_out(state, ruling)

    def touches(self, state: S, ruling: Ruling, question: Question, involved: Collection[str]) -> bool:
        return self.chair.touches(state, ruling, question, involved)

    def break_off(self, state: S, *, was_under_way: bool) -> Procedure[None]:
        return self.chair.break_off(state, was_under_way=was_under_way)

    def quiet_roll(self, roll: Roll, number: int) -> int:
        return quiet_roll(roll, number, self.middling_rolls)

    def ledger(self, view: S, side: str) -> Ledger | None:
        return None

    def zones(self, view: S) -> list[Zone]:
        found = []
        deploying = {view.figures[name].side for name in view.to_deploy}
        for side, orders in view.terms.sides.items():
            if orders.deploy and side in deploying:
                found.append(Zone("deploy", orders.deploy, side, f"Deployment: {side}"))
            if orders.exit:
                found.append(Zone("exit", orders.exit, side, f"Way out: {side}"))
            if orders.hold:
                held = view.ground_held.get(side, 0)
                found.append(Zone("hold", orders.hold, side, f"{side}: held {held} of {orders.hold_for}"))
        return found

    def litter(self, view: S) -> list[Litter]:
        return []

    def patches(self, view: S) -> list[Patch]:
        return []

    def stencils(self, view: S) -> list[Stencil]:
        return []

    def threats(self, view: S, side: str) -> Mapping[ThreatKind, frozenset[Square]]:
        return {}

    def reach(self, view: S, name: str) -> list[Square]:
        return []

    def charge_origins(self, state: S, name: str) -> frozenset[Square]:
        return frozenset()

    def track(self, view: S) -> Track | None:
        return None

    def intentions(self, view: S) -> list[Intention]:
        return []

    def aftermath(self, state: S, name: str) -> Sequence[Fact]:
        return ()

    def line(self, event: Event) -> Line | None:
        return shared_line(event)
