"""What the checker holds true at every step under the strike-rank rules."""


def check(state):
    for figure in state.figures.values():
        actions = [one for one in figure.spent if not one.startswith("shot")]
        assert len(actions) <= 2, f"{figure.name} has used more than two actions: {actions}"
        assert figure.magic_points >= 0, f"{figure.name} has spent magic points that it did not have"
        assert figure.strides <= state.edition.longest_move, f"{figure.name} has moved for too many ranks"
        for item in figure.gear:
            assert min(item.loaded, item.shots) >= 0, f"{figure.name} has shot more than the {item.name} had"
