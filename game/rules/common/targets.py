"""The reasons that stop one figure from attacking another under any rules."""

from typing import Any

from game.engine.questions import Refusal
from game.engine.state import Piece, State


def cannot_be_attacked(state: State[Any], attacker: Piece, target: Piece, rule: str) -> Refusal | None:
    """Say why the attacker may not attack the target, or return None. `rule` is the ruleset's rule for attacks."""
    if absent := next((one for one in (attacker, target) if one.out), None):
        return Refusal(rule, f"{absent.name} is not in the fight.")
    if attacker.side == target.side:
        return Refusal(rule, f"{attacker.name} and {target.name} are on the same side.")
    if target.hidden:
        return Refusal("sneaking", f"{target.name} is in hiding.")
    return None
