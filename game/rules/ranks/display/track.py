"""The strike-rank track, and the declared actions that are drawn on the map."""

from itertools import groupby

from game.engine.display import ActionSpan, DeclaredAction, Track, TrackRow
from game.engine.questions import Answer
from game.rules.ranks.display.intent_text import deed_kind, deed_label, deed_words, guard_words, intent_words
from game.rules.ranks.display.panels import in_declaring_order
from game.rules.ranks.model.current_numbers import acts_for_itself
from game.rules.ranks.model.state import Figure, RankState, Task
from game.rules.ranks.play.combat.grenades import blast_area
from game.rules.ranks.play.intents.round_preview import FigurePreview, preview_round
from game.rules.ranks.play.intents.strike_ranks import MANOEUVRE, draw_time
from game.rules.ranks.play.intents.verbs import ATTACKS, MANOEUVRES
from game.rules.ranks.play.magic.casting import casting_time
from game.view.words import capital

_STANCES = ("defend", "dodge-missiles", "disengage", "wait", "prepare", "set-spear")


def track(view: RankState) -> Track:
    """Return the strike-rank track, with a row for each figure that shows when its actions happen."""
    courses, lanes = preview_round(view), []
    for figure in in_declaring_order(view):
        course = courses.get(figure.name, FigurePreview())
        spans = action_spans(view, figure, course, figure.intent.deed)
        lanes.append(
            TrackRow(figure.name, figure.side, spans, _row_note(view, figure, course), figure.name == view.whose_turn)
        )
    return Track(view.edition.ranks, view.rank, tuple(lanes))


def _row_note(view: RankState, figure: Figure, course: FigurePreview) -> str:
    """Return the text beside a figure's row of the track: its intent and defences, or why it has none."""
    if not figure.intent.deed:
        return (
            "Unaware." if "unaware" in figure.conditions else "Has yet to declare." * (figure.name in view.to_declare)
        )
    told = [intent_words(figure.intent, view.figures), guard_words(figure.guards, view.figures)]
    told += ["it will not come off this round"] * (course.is_lost and not course.tasks)
    return " ".join(f"{capital(text)}." for text in told if text)


def action_spans(view: RankState, figure: Figure, course: FigurePreview, deed: Answer | None) -> tuple[ActionSpan, ...]:
    """Return the bars of a figure's row of the track, for what it has done and will do this round.

    A declared action that has no rank of its own, such as defending, fills the rest of the round.
    """
    done = dict.fromkeys(figure.done)
    strides = [*(task.rank for task in done if task.deed.verb == "move"), *course.strides]
    tasks = [*(task for task in done if task.deed.verb != "move"), *course.tasks]
    runs = ([rank for _, rank in run] for _, run in groupby(enumerate(strides), lambda one: one[1] - one[0]))
    spans = [ActionSpan(run[0], run[-1], "move", "move") for run in runs]
    for task in tasks:
        free = max((beat.last + 1 for beat in spans if beat.last <= task.rank), default=1)
        first = min(max(task.rank - _task_duration(view, figure, task) + 1, free), task.rank)
        spans.append(
            ActionSpan(first, task.rank, deed_kind(view, figure, task.deed), deed_label(task.deed, view.figures))
        )
    free = max((beat.last + 1 for beat in spans), default=1)
    if deed and deed.verb in _STANCES and free <= view.edition.ranks:
        label = "hold the spear set" if deed.verb == "set-spear" else deed_words(deed, view.figures)
        spans.append(ActionSpan(free, view.edition.ranks, "guard", label))
    return tuple(sorted(spans, key=lambda beat: beat[:2]))


def _task_duration(view: RankState, figure: Figure, task: Task) -> int:
    """Return how many ranks long the task's bar on the track is."""
    verb, item = task.deed.verb, figure.item(task.deed.using)
    if verb == "cast":
        return casting_time(view, figure, view.spells[task.deed.using or ""], int(task.deed.choice or 1))
    if verb == "draw" and item:
        return draw_time(view, item)
    if verb in ("reload", "unjam", "first-aid"):
        return task.rank - view.rank if figure.intent.deed != task.deed else task.rank
    return MANOEUVRE if verb in MANOEUVRES else task.aimed + 1


def intentions(view: RankState) -> list[DeclaredAction]:
    """Return each figure's declared route and main action, to draw on the map."""
    found = []
    for figure in filter(acts_for_itself, view.figures.values()):
        route = figure.path if figure.intent.route else figure.draft.route
        task = max(figure.tasks, key=lambda one: (one.deed.verb in ATTACKS, one.deed.target is not None), default=None)
        if task:
            deed, item = task.deed, figure.item(task.deed.using)
            target = deed.target if deed.target in view.figures and deed.target != figure.name else None
            area = blast_area(view, view.weapon(item), deed.squares[0]) if item and deed.squares else ()
            kind, label = deed_kind(view, figure, deed), deed_label(deed, view.figures).split()[0]
            found.append(DeclaredAction(figure.name, kind, target, route, area, label))
        elif route:
            found.append(DeclaredAction(figure.name, "move", route=route))
    return found
