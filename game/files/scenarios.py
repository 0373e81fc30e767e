"""Finds and reads scenarios."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from game.board.board import Board
from game.board.map import Map
from game.engine.fog import keep_secrets
from game.engine.reading import Fault, Table, known, plain
from game.engine.ruleset import Scenario
from game.engine.terms import ROUND_LIMIT, Terms
from game.files.bundled import MAPS
from game.files.disk import read_text
from game.files.errors import FileError
from game.files.lines import Lines
from game.files.maps import LARGEST_MAP, read_map
from game.files.roster import Roster
from game.files.rulesets import load_ruleset
from game.rules import RULESETS

FORMAT = 1


def shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted(MAPS.glob("*.toml"))}


def find(file: str | Path) -> Path:
    """A path, or the name of a shipped scenario."""
    path, names = Path(file), shipped()
    try:
        if path.is_file():
            return path
    except (OSError, ValueError) as error:
        raise FileError([f"{file}: this cannot be the name of a file"]) from error
    if path.suffix or len(path.parts) != 1:
        raise FileError([f"{file}: this is a folder" if path.is_dir() else f"{file}: there is no such file"])
    try:
        return names[known(str(file), names, "scenario")]
    except ValueError as error:
        raise FileError([f"{file}: there is no such file, and it is an {error}"]) from None


def load_scenario(file: str | Path) -> Scenario:
    path = find(file)
    return parse_scenario(read_text(path), path)


def parse_scenario(text: str, path: Path) -> Scenario:
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = re.fullmatch(r"(.*) \(at (.*)\)", str(error), re.DOTALL)
        place, cause = (found[2], found[1]) if found else ("", str(error))
        raise FileError([f"{path}, {place}: this is not valid TOML: {cause[0].lower()}{cause[1:]}"]) from None
    except (RecursionError, ValueError):
        raise FileError([f"{path}: a value is nested too deeply or is too long"]) from None
    return read_scenario(document, path, text)


def read_scenario(document: Mapping[str, Any], path: Path, text: str = "") -> Scenario:
    """`path` and `text` only serve to say where a fault is."""
    faults: list[Fault] = []
    top = Table(document, faults)
    if (version := top.whole("format", FORMAT, 1, 1_000_000)) > FORMAT:
        raise FileError(
            [f"{path}: this is scenario format {version}, from a newer Spearpoint; this one reads {FORMAT}"]
        )
    rules_name = top.one_of("rules", RULESETS, None if "rules" in top else "grid", "ruleset")
    if rules_name is None:
        raise _refusal(faults, path, text)
    rules = load_ruleset(rules_name)
    title, briefing = top.text("title") or path.stem, top.text("briefing")
    if "map" not in top:
        top.fault(None, "there is no [map]")
    battlefield = read_map(top.table("map")) if "map" in top else None
    size = (battlefield.width, battlefield.height) if battlefield else (LARGEST_MAP, LARGEST_MAP)
    roster = Roster(top, rules, size)
    terms = Terms(roster.sides, top.whole("round_limit", ROUND_LIMIT, 1, 1000), top.flag("fog"))
    state = rules.set_up(top, Board(battlefield or Map((".",))), terms, roster.recruits)
    for recruit in roster.recruits:
        recruit.entry.finish()
    if battlefield and len(state.figures) == len(roster.recruits):
        roster.place(state)
    top.finish()
    if faults:
        raise _refusal(faults, path, text)
    keep_secrets(state)
    written_out: dict[str, Any] = top.data | {"title": title, "figures": roster.written_out}
    for key, entries in rules.borrowed(state).items():
        own = written_out.get(key, {})
        written_out[key] = {name: entry for name, entry in entries.items() if plain(name) not in map(plain, own)} | own
    return Scenario(title, briefing, rules, state, written_out)


def _refusal(faults: list[Fault], path: Path, text: str) -> FileError:
    lines = Lines(text)
    messages = []
    for fault in sorted(dict.fromkeys(faults), key=lambda fault: lines.of(fault.path) or 0):
        line = lines.of(fault.path)
        messages.append(
            f"{path}{f', line {line}' if line else ''}: {f'{fault.place}: ' if fault.place else ''}{fault.cause}"
        )
    return FileError(messages)
