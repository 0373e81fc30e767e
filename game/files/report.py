"""The after-battle report: who won, what became of each figure, and the moments that decided it."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from game.disk.folders import data_folder
from game.disk.names import unused_path
from game.disk.read_write import write_atomically
from game.engine.battle import Battle
from game.engine.display import Card, Fact, Line, Tone
from game.engine.events import RoundBegan, TakenOut
from game.engine.state import Outcome, Piece

# Besides emphasis, links, tables and HTML, this covers whatever would start a list or be made a link by itself.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&!$@]|^[-+=]|(?<=\d)[.)](?=\s)|:(?=\S)|(?<=www)\.", re.IGNORECASE)


class Fate(NamedTuple):
    name: str
    text: str
    tone: Tone
    wounds: int  # how many times it was hurt
    out_in: int | None  # the round in which it left the fight
    aftermath: tuple[Fact, ...] = ()


@dataclass(frozen=True)
class Report:
    title: str
    verdict: str
    summary: str
    sides: dict[str, list[Fate]]
    moments: dict[int, list[str]]  # by round: each grave hurt, with the blow that dealt it


def verdict(outcome: Outcome) -> str:
    """Return the headline for a battle's outcome: "Victory for" the winning side, or "A draw"."""
    return f"Victory for {outcome.winner}" if outcome.winner else "A draw"


def report_on(battle: Battle) -> Report:
    """Return the report on a finished battle: who won, each figure's fate, and the decisive moments."""
    assert battle.outcome
    state, round = battle.state, 1
    wounds: Counter[str | None] = Counter()
    out_in: dict[str, int] = {}
    for event in (record.event for record in battle.history):
        wounds[event.wounds()] += 1
        if isinstance(event, RoundBegan):
            round = event.round
        elif isinstance(event, TakenOut):
            out_in[event.figure] = round
    sides: dict[str, list[Fate]] = {side: [] for side in state.terms.sides}
    for name, figure in state.figures.items():
        text, tone = _describe_fate(figure, battle.rules.display.card(state, name))
        left, aftermath = out_in.get(name) if figure.out else None, tuple(battle.rules.display.aftermath(state, name))
        sides[figure.side].append(Fate(name, text, tone, wounds[name], left, aftermath))
    summary = f"{battle.outcome.reason} The battle lasted {round} round{'s' * (round != 1)}."
    return Report(battle.scenario.title, verdict(battle.outcome), summary, sides, _decisive_moments(battle))


def markdown(report: Report) -> str:
    """Return the battle report as Markdown text."""
    lines = [
        f"# {_escape_markdown(report.title)}",
        "",
        f"**{_escape_markdown(report.verdict)}.** {_escape_markdown(report.summary)}",
    ]
    for side, fates in report.sides.items():
        lines += [
            "",
            f"## {_escape_markdown(side)}",
            "",
            "| Figure | Fate | Times hurt | Out in round |",
            "|---|---|--:|--:|",
        ]
        lines += [
            f"| {_escape_markdown(one.name)} | {_escape_markdown(one.text)} | {one.wounds} | {one.out_in or ''} |"
            for one in fates
        ]
        for one in (one for one in fates if one.aftermath):
            lines += ["", f"### {_escape_markdown(one.name)}, afterwards", ""]
            lines += [f"- {_escape_markdown(fact.text)}" for fact in one.aftermath]
    if report.moments:
        lines += ["", "## How it went"]
    for round, moments in report.moments.items():
        lines += ["", f"### Round {round}", "", *(f"- {_escape_markdown(moment)}" for moment in moments)]
    return "\n".join(lines) + "\n"


def save_report(report: Report) -> Path:
    """Write the battle report to a new Markdown file in the player's reports folder, and return its path."""
    path = unused_path(data_folder() / "reports", report.title, ".md")
    write_atomically(path, markdown(report).encode())
    return path


def _decisive_moments(battle: Battle) -> dict[int, list[str]]:
    """Return, by round, a sentence or two for each grave wound or fall, with the blow that caused it."""
    moments: dict[int, list[str]] = {}
    round, whose = 1, None  # the figure that the last moment is about, while there may be more to add to it
    blow: Line | None = None
    for event in (record.event for record in battle.history):
        line = battle.rules.display.line(event)
        if isinstance(event, RoundBegan):
            round, blow, whose = event.round, None, None
        elif line and (line.tone == "grave" or isinstance(event, TakenOut)):
            if whose and line.figure == whose:
                moments[round][-1] += f" {line.text}"
            else:
                cause = f"{blow.text} " if blow and blow.cue and blow.cue.target == line.figure else ""
                moments.setdefault(round, []).append(cause + line.text)
            whose = line.figure
        elif line and line.cue and line.cue.kind in ("lunge", "missile", "gunfire", "spell"):
            blow, whose = line, None
    return moments


def _escape_markdown(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _describe_fate(figure: Piece, card: Card) -> tuple[str, Tone]:
    """Return a phrase on how the figure ended the battle, with its worst wounds, and the tone that colours it."""
    hurts = [
        f"{wound} wound{'s' * (len(parts) > 1)}: {', '.join(parts)}"
        for wound in ("major", "serious", "minor")
        if (parts := [part.name for part in card.parts if part.wound == wound])
    ]
    gauges = ((label if label.isupper() else label.lower(), now, full) for label, now, full in card.gauges)
    lost = ", ".join(f"{label} {now} of {full}" for label, now, full in gauges if now < full)
    hurts = [*hurts[:1], *[lost] * bool(lost)]
    out = "never arrived" if figure.out == "waiting" else figure.out
    text = "; ".join(filter(None, (out, *hurts))) or "unhurt"
    tone: Tone = ("grave" if figure.on_board else "quiet") if out else "bad" if hurts else "good"
    return text[0].upper() + text[1:], tone
