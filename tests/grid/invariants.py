"""What the checker holds true at every step under these rules."""


def check(state):
    for figure in state.figures.values():
        assert min(figure.actions, figure.style_action) >= 0, f"{figure.name} has spent actions that it did not have"
