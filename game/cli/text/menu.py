"""The open question as a numbered list, and what is typed as an answer to it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from game.board.base import Base, Square
from game.cli.text.terminal import MistypedError, percent, squares_in, whole_number, written
from game.cli.text.track import timing
from game.engine.battle import Battle
from game.engine.display import Forecast, Wording
from game.engine.groping import too_far
from game.engine.questions import Aim, Answer, Moves, Plan, Question

_LONG_LIST = 24  # answers, beyond which each large group is folded into one line
_LARGE_GROUP = 3


class Menu:
    """The asides are numbered after the answers, and listed only on request."""

    def __init__(self, battle: Battle, question: Question, knows: Callable[[Square], bool]) -> None:
        self._knows = knows
        self._rules, self.question, self.view = battle.rules, question, battle.view(question.side)
        self.answers = [*question.answers, *question.asides()]
        self._track = self._rules.display.track(self.view)

    def words(self, answer: Answer) -> Wording:
        return self._rules.display.wording(self.view, self.question, answer)

    def lines(self) -> Iterator[str]:
        yield f"{self.question.side}: {self._rules.display.prompt(self.view, self.question)}"
        groups = self._groups() if len(self.question.answers) > _LONG_LIST else {}
        folded = {place: group for group, places in groups.items() if len(places) >= _LARGE_GROUP for place in places}
        for place in range(len(self.question.answers)):
            group = folded.get(place)
            if group is None:
                yield self._line(place)
            elif place == groups[group][0]:
                yield f'{self._line(place)}; "list {group.lower()}" has {len(groups[group]) - 1} more'

    def listed(self, text: str) -> Iterator[str]:
        """The answers whose group or label has these words."""
        wordings = enumerate(map(self.words, self.question.answers))
        places = [place for place, words in wordings if text.lower() in f"{words.group} {words.label}".lower()]
        if not places:
            raise MistypedError(f'No answer has "{text}" in it.')
        return map(self._line, places)

    def _groups(self) -> dict[str, list[int]]:
        groups = defaultdict(list)
        for place, answer in enumerate(self.question.answers):
            if group := self.words(answer).group:
                groups[group].append(place)
        return groups

    def more(self) -> Iterator[str]:
        yield from map(self._line, range(len(self.question.answers), len(self.answers)))
        refused = ((self.words(answer), refusal) for answer, refusal in self.question.refused().items())
        yield from dict.fromkeys(f"  Not now: {words.group or words.label}. {why.reason}" for words, why in refused)

    def _line(self, place: int) -> str:
        answer = self.answers[place]
        label = self.words(answer).label
        if answer.door is not None and answer.at:
            label += f" by {written(answer.at)}"
        if answer in self.question.placing:
            return f"  {place + 1}. {label}: type {place + 1} x,y"
        forecast = self._rules.display.forecast(self.view, self.question, answer) or Forecast()
        odds = ", ".join(
            f"{one.label[:1].lower()}{one.label[1:]} {percent(one.chance)}" for one in forecast.chances[:3]
        )
        if self._track and forecast.spans:
            ahead = [beat for beat in forecast.spans if beat.last >= self._track.now] or forecast.spans
            deed = next((beat for beat in ahead if beat.kind in ("strike", "shoot")), ahead[-1])
            when = "not this round" if odds and deed.kind == "move" else deed.when(self._track.ranks)
            odds = "; ".join(filter(None, (odds, when)))
        return f"  {place + 1}. {label}" + f" ({odds})" * bool(odds)

    def numbered(self, text: str) -> Answer:
        """A full stop is the default answer."""
        if text == "." and (default := [one for one in self.question.answers if self.words(one).key == "space"]):
            return default[0]
        number = whole_number(text.removesuffix("."))
        if number is None or not 1 <= number <= len(self.answers):
            raise MistypedError(f'Give the number of an answer, from 1 to {len(self.question.answers)}, or "help".')
        return self.answers[number - 1]

    def placed(self, answer: Answer, text: str) -> Answer:
        """For a move, the last square is the end and the rest are waypoints."""
        placing, turned = self.question.placing.get(answer), text.endswith("turned")
        squares = squares_in(text.removesuffix("turned"))
        if not placing and squares:
            raise MistypedError("That answer takes no square.")
        if isinstance(placing, Moves) and squares:
            size = placing.start[2:]
            via = [self._lying(at, placing, ()) for at in squares[:-1]]
            if unseen := [place for place in via if not self._is_known(place)]:
                raise MistypedError(f"The waypoint {written(unseen[0].corner)} is on unseen ground.")
            return answer.moving(
                Base(*squares[-1], *size[::-1]) if turned else self._lying(squares[-1], placing, via), via
            )
        return answer.aimed(*squares) if squares else answer

    def is_blind(self, answer: Answer) -> bool:
        """Whether it is a move onto ground that the side has never seen."""
        return answer.to is not None and not self._is_known(answer.to)

    def _is_known(self, place: Base) -> bool:
        return all(at not in self.view.board.map or self._knows(at) for at in place.squares())

    def _lying(self, at: Square, moves: Moves, via: Sequence[Base]) -> Base:
        """An oblong base turns only if it must."""
        size = moves.start[2:]
        lies = Base(*at, *size), Base(*at, *size[::-1])
        return next((lie for lie in lies if self._is_known(lie) and isinstance(moves.plan(lie, via), Plan)), lies[0])

    def where(self, answer: Answer) -> Iterator[str]:
        placing = self.question.placing.get(answer)
        if isinstance(placing, Aim):
            yield f"Type up to {placing.most} squares." if placing.most > 1 else "Type one square."
            yield from _rows(list(filter(self._knows, placing.squares)))
        elif placing:
            by_gait = defaultdict(list)
            for stop in placing.stops:
                if self._is_known(stop):
                    by_gait[placing.gait_for(stop)].append(stop.corner)
            for gait in filter(by_gait.get, placing.gaits):
                yield f"{gait.capitalize()}{f', up to {placing.gaits[gait]} m' * bool(placing.gaits[gait])}:"
                yield from _rows(by_gait[gait])

    def odds(self, answer: Answer) -> Iterator[str]:
        """All that can be known of an answer beforehand."""
        words, placing = self.words(answer), self.question.placing.get(answer.unplaced)
        yield f"{words.label}. {words.hint}".strip()
        if placing and answer == answer.unplaced:
            yield from self.where(answer)
            return
        if isinstance(placing, Moves) and answer.to and self.is_blind(answer):
            if refusal := too_far(placing, answer.to):
                raise MistypedError(refusal.reason)
            yield "  That ground is unseen. The move goes there, or as near as it can get, and cannot be undone."
            return
        if refusal := self.question.refusal(answer):
            raise MistypedError(refusal.reason)
        if isinstance(placing, Moves) and answer.to and isinstance(plan := placing.plan(answer.to, answer.via), Plan):
            route = " ".join(written(step.corner) if self._is_known(step) else "?" for step in plan.steps)
            yield f"  {plan.gait.capitalize()}, {plan.metres} m, by {route}"
            yield from (f"  {enemy} may strike at {written(place.corner)}" for place, enemy in plan.dangers)
        forecast = self._rules.display.forecast(self.view, self.question, answer) or Forecast()
        if self._track and forecast.spans:
            yield f"  When: {timing(forecast.spans, self._track)}"
        yield from (f"  {fact.text}" for fact in forecast.facts)
        if table := forecast.table:
            for number, defence in enumerate(table.columns):
                chances = (f"{row.label.lower()} {percent(row.chances[number])}" for row in table.rows)
                yield f"  Defence, {defence.lower()}: {', '.join(chances)}"
        else:
            yield from (f"  {one.label}: {percent(one.chance)}" for one in forecast.chances)
        if forecast.at_risk:
            yield f"  At risk: {', '.join(forecast.at_risk)}"

    def as_typed(self, answer: Answer) -> str:
        squares = [place.corner for place in (*answer.via, answer.to) if place] or answer.squares
        placing = self.question.placing.get(answer.unplaced)
        turned = ["turned"] if isinstance(placing, Moves) and answer.to and answer.to[2:] != placing.start[2:] else []
        return " ".join([str(self.answers.index(answer.unplaced) + 1), *map(written, squares), *turned])


def _rows(squares: Sequence[Square]) -> Iterator[str]:
    for y, row in groupby(sorted(set(squares), key=lambda at: at[::-1]), lambda at: at[1]):
        runs = ([at[0] for _, at in run] for _, run in groupby(enumerate(row), lambda pair: pair[1][0] - pair[0]))
        yield "  " + "; ".join(f"{run[0]},{y}" + f" to {run[-1]},{y}" * (len(run) > 1) for run in runs)
