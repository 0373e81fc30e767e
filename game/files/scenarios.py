"""Finds and reads scenarios."""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from game.board.board import Board
from game.board.map import TERRAIN, Map
from game.engine.fog import keep_secrets
from game.engine.reading import Fault, Table, known, plain, quoted
from game.engine.ruleset import Scenario
from game.engine.terms import ROUND_LIMIT, Terms
from game.files.bundled import ASSETS, MAPS
from game.files.disk import read_text
from game.files.errors import FileError
from game.files.lines import Lines
from game.files.maps import LARGEST_MAP, read_map
from game.files.roster import MOST_FIGURES, SHELVED, Roster
from game.files.rulesets import load_ruleset
from game.rules import RULESETS

FORMAT = 1
DEFAULT_RULES = "grid"  # for a scenario that names none
_TOP_KEYS = ("title", "briefing", "rules", "format", "round limit", "fog")
_SLOW_TO_PARSE = 1_000_000  # characters
_HEADER = re.compile(r"^([ \t]*\[\[?[ \t]*)(\w+)", re.MULTILINE)
_SYNTAX_HINTS = {
    r"[\u2018\u2019\u201c\u201d]": 'use straight quotation marks, "like these"',
    r"[\xa0\u2000-\u200b\u202f\u3000]": "the line has a no-break or other special space; type a plain one",
    r"^\s*```": "take out this line",
    r"=\s*(?:(?!true\b|false\b)[A-Za-z]|\d+\s*[%dD])": "text needs quotation marks",
}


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
    if len(text) > _SLOW_TO_PARSE:
        _refuse_outsize(text, path)
    document = _parse(text, path)
    if mixed := {key for key, spellings in Counter(map(plain, document)).items() if spellings > 1}:
        # To TOML, [[Figures]] and [[figures]] are two lists.
        text = _HEADER.sub(lambda header: header[0].lower() if plain(header[2]) in mixed else header[0], text)
        document = _parse(text, path)
    return read_scenario(document, path, text)


def _refuse_outsize(text: str, path: Path) -> None:
    """A glance for what is plainly past the limits, before the slow work of parsing."""
    square = f"[{re.escape(''.join(TERRAIN))}]"
    if re.search(rf'\n[ \t]*"?{square}{{{LARGEST_MAP + 1},}}+"?,?[ \t]*\n', text):
        raise FileError([f"{path}: the map is past the limit of {LARGEST_MAP} x {LARGEST_MAP} squares"])
    if text.count("\n[[figures]]") > MOST_FIGURES:
        raise FileError([f"{path}: there are more than the limit of {MOST_FIGURES:,} figures"])


def _parse(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text + "\n")
    except tomllib.TOMLDecodeError as error:
        raise FileError([f"{path}, {_syntax_fault(str(error), text)}"]) from None
    except (RecursionError, ValueError):
        raise FileError([f"{path}: a value is nested too deeply or is too long"]) from None


def _syntax_fault(error: str, text: str) -> str:
    cause, _, place = error.removesuffix(")").rpartition(" (at ")
    cause = cause[:1].lower() + cause[1:]
    cause = cause.replace("cannot overwrite a value", "a key is given twice, or a heading is missing above it")
    if not (found := re.match(r"line (\d+)", place)):
        return f"at the end: this is not valid TOML: {cause}"
    line = f"{text}\n".split("\n")[int(found[1]) - 1]
    hint = next((f"; {hint}" for pattern, hint in _SYNTAX_HINTS.items() if re.search(pattern, line[:1000])), "")
    return f"{place}: {quoted(line.strip())} is not valid TOML: {cause}{hint}"


def read_scenario(document: Mapping[str, Any], path: Path, text: str = "") -> Scenario:
    """`path` and `text` say where a fault is. Without `text`, as in a save, the art need not be at hand."""
    faults: list[Fault] = []
    top = Table(document, faults)
    if (version := top.whole("format", FORMAT, 1, 1_000_000)) > FORMAT:
        raise FileError(
            [f"{path}: this is scenario format {version}, from a newer Spearpoint; this one reads {FORMAT}"]
        )
    rules_name = top.one_of("rules", RULESETS, None if "rules" in top else DEFAULT_RULES, "ruleset")
    if rules_name is None:
        raise _refusal(faults, path, text)
    rules = load_ruleset(rules_name)
    title, briefing = top.text("title") or path.stem, top.text("briefing")
    notes = top.text("notes")
    top.table(SHELVED)
    if "map" not in top:
        top.fault(None, "there is no [map]")
    map_table = top.table("map")
    battlefield = read_map(map_table, path.parent) if "map" in top else None
    size = (battlefield.width, battlefield.height) if battlefield else (LARGEST_MAP, LARGEST_MAP)
    roster = Roster(top, rules, size, path.parent)
    terms = Terms(roster.sides, top.whole("round_limit", ROUND_LIMIT, 1, 1000), top.flag("fog"))
    state = rules.set_up(top, Board(battlefield or Map((".",))), terms, roster.recruits)
    art = sorted(picture.stem for picture in (ASSETS / "art" / "figures").glob("*.svg")) if text else []
    for entry in dict.fromkeys(recruit.entry for recruit in roster.recruits):
        if art:
            entry.one_of("art", art, None)
        entry.finish()
    if battlefield and len(state.figures) == len(roster.recruits):
        roster.place(state)
    top.finish()
    if faults:
        raise _refusal(faults, path, text)
    keep_secrets(state)
    written_out: dict[str, Any] = top.data | {"title": title, "figures": roster.written_out}
    if battlefield and battlefield.picture:
        written_out["map"] = map_table.data
    for key, entries in rules.borrowed(state).items():
        own = written_out.get(key, {})
        written_out[key] = {name: entry for name, entry in entries.items() if plain(name) not in map(plain, own)} | own
    return Scenario(title, briefing, rules, state, written_out, notes)


def _refusal(faults: list[Fault], path: Path, text: str) -> FileError:
    lines = Lines(text)
    messages = []
    for fault in sorted(dict.fromkeys(faults), key=lambda fault: lines.of(fault.path) or 0):
        line, cause = lines.of(fault.path), fault.cause
        if len(fault.path) > 1 and fault.path[-1] in _TOP_KEYS and cause.startswith("unknown key"):
            cause = f"{cause.partition(';')[0]} here; it belongs at the top of the file, above every [heading]"
        messages.append(f"{path}{f', line {line}' if line else ''}: {f'{fault.place}: ' if fault.place else ''}{cause}")
    return FileError(messages)
