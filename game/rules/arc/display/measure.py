"""The results of the `measure` and `odds` commands. Their keys are a public format."""

from typing import Any

from game.engine.questions import Answer, Refusal, RefusedError
from game.rules.arc.model.numbers import STATS
from game.rules.arc.model.state import SIZES, ArcState, Figure
from game.rules.arc.play import arms, blows, moving
from game.rules.arc.play.blows import Blow
from game.rules.arc.play.cover import cover
from game.rules.arc.play.declaring import RUN
from game.rules.common.display.measure import figure_report, pair_report, raise_if_refused
from game.rules.common.targets import cannot_be_attacked

DEFENCES = ("none", "parry", "dodge")


def measure_figure(state: ArcState, figure: Figure) -> dict[str, Any]:
    """Return a figure's numbers and possible moves, for the `measure` command."""
    stops = {} if moving.cannot_move(state, figure) else moving.ArcMoves(state, figure).stops
    return figure_report(
        figure,
        figure.sheet.build.reach,
        stops,
        size=SIZES[figure.sheet.size],
        stats={name: figure.stat(name) for name in STATS},
        armour=figure.sheet.armour,
        shield=arms.shield(state, figure),
        falls_at=figure.stamina,
        gaits=moving.gaits(state, figure),
    )


def measure_between(state: ArcState, figure: Figure, other: Figure) -> dict[str, Any]:
    """Return the distance, reach, sight, range band and cover between two figures, for the `measure` command."""
    metres, weapon = state.board.metres_between(figure.base, other.base), arms.weapons(state, figure)[0]
    return pair_report(state, figure, other, in_reach=arms.can_touch(state, figure, other.base)) | {
        "band": weapon.band(metres) if weapon.range and metres <= weapon.longest else None,
        "cover": 10 * cover(state, other, figure),
        "own_cover": 10 * cover(state, figure, other),
    }


def odds(state: ArcState, name: str, other: str, defence: str) -> dict[str, Any]:
    """Return the odds of a figure's main attack against one kind of defence, for the `odds` command."""
    state = state.copy()
    attacker, target = state.figures[name], state.figures[other]
    target.turn = target.turn._replace(action=RUN if defence == "none" else blows.DEFEND)
    weapon = arms.weapons(state, attacker)[0]
    blow = Blow.of(state, attacker, Answer(weapon.verb, other, weapon.name))
    by_defence = blows.odds_by_defence(state, blow)
    fitting = {answer: one for answer, one in by_defence.items() if defence in ("none", answer.verb)}
    raise_if_refused(_cannot_attack(state, blow))
    if not fitting:
        raise RefusedError(
            blows.cannot_defend(state, target) or Refusal("parry", f"{other} has nothing to parry it with.")
        )
    found = fitting[blows.best_defence(fitting)]
    return {
        "hit": float(found.hit),
        "stun": float(found.stun),
        "fells": float(found.at_least(target.stamina)),
        "mean_damage": float(found.mean),
        "damage": {str(amount): share for amount, share in sorted(found.damage.items())},
    }


def _cannot_attack(state: ArcState, blow: Blow) -> Refusal | None:
    """Say why the blow is not allowed, or return None."""
    attacker, target = blow.attacker, blow.target
    if why := cannot_be_attacked(state, attacker, target, "melee"):
        return why
    if not attacker.takes_turns:
        return Refusal("the-turn", f"{attacker.name} cannot act.")
    if why := arms.must_take_reins(state, attacker):
        return why
    return (blow.weapon and arms.cannot_wield(attacker, blow.weapon)) or blows.cannot_land(state, blow)
