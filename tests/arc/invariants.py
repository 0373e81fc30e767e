"""What must hold of any arc state, for the shared checker."""

from game.rules.arc.model.numbers import PARENTS


def check(state):
    for figure in state.figures.values():
        assert all(0 <= figure.stat(name) <= figure.stat(parent) for name, parent in PARENTS.items())
        assert sum(state.weapons[name].hands for name in figure.held) <= 2
        action = figure.turn.action
        if not action or action.verb != "defend":
            assert figure.turn.defences <= state.numbers.defences, f"{figure.name} has defended too often"
        assert figure.out or figure.stamina, f"{figure.name} fights on with a stat at 0"
