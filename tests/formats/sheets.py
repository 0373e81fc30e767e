"""Each figure's numbers as plain values, as the `numbers.json` files hold them."""

import json


def sheets(rules, state):
    return json.loads(json.dumps({name: _sheet(rules, state, one) for name, one in state.figures.items()}))


def _sheet(rules, state, figure):
    found = {"out": figure.out, "at": figure.base, "measured": None}
    if figure.on_board:
        found["measured"] = rules.display.measure(state, figure.name, None)
        del found["measured"]["moves"]
    if rules.name == "arc":
        gear = [*figure.held, *figure.spare]
        return found | {"skills": dict(figure.sheet.skills), "lost": dict(figure.lost), "gear": gear}
    gear = (*figure.items, *figure.spare) if rules.name == "grid" else figure.gear
    return found | {
        "skills": dict(figure.profile.skills),
        "hit points left": figure.hit_points,
        "magic points": figure.magic_points,
        "facing": getattr(figure, "facing", None),
        "gear": [item.name for item in gear],
    }
