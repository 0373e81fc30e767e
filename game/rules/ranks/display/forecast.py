"""What an answer may lead to, by the same sums that will settle it."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

from msgspec import structs

from game.board.lines import sight_line
from game.engine.display import Chance, Fact, Forecast, Tone
from game.engine.questions import Answer, Question
from game.rules.common.arithmetic import divide
from game.rules.common.display.forecast import is_about_unseen_figure
from game.rules.common.leaving import SURRENDERS
from game.rules.common.wording import listed
from game.rules.ranks.display import reactions
from game.rules.ranks.display.chances import of_blow, skill_facts, succeeds
from game.rules.ranks.display.telling import guard_label
from game.rules.ranks.display.track import beats_of
from game.rules.ranks.model.rolls import resistance
from game.rules.ranks.model.skills import parry_base, plain_skill
from game.rules.ranks.model.state import Figure, Intent, RankState
from game.rules.ranks.play.combat.blow import Blow
from game.rules.ranks.play.combat.grenades import FUSE, blast_area, throw_skill
from game.rules.ranks.play.combat.impaling import extraction_skill, held_by, loose_in, pull_skill
from game.rules.ranks.play.combat.odds import grenade_odds, spell_odds
from game.rules.ranks.play.combat.shot import melee_around
from game.rules.ranks.play.intents.declaring import habit_of, intent_of
from game.rules.ranks.play.intents.deeds import ATTACKS, BLOWS, DRAFTING, RULES
from game.rules.ranks.play.intents.guards import guards_for
from game.rules.ranks.play.intents.offers import CARRY_ON
from game.rules.ranks.play.intents.outlook import Outlook, outlook
from game.rules.ranks.play.intents.rehearsal import Course, rehearse_intent
from game.rules.ranks.play.magic.casting import casting_skill
from game.rules.ranks.play.manoeuvres import LOCK
from game.rules.ranks.play.movement.footwork import Pointing

_SKILLED = {
    "first-aid": ("Succeeds", "first aid"),
    "search": ("Would find", "perception"),
    "leap": ("Closes", "jump"),
    "vault": ("Gets across", "jump"),
    "toss": ("Caught", "throw"),
}


def forecast(view: RankState, question: Question, answer: Answer) -> Forecast | None:
    if answer.unplaced not in question.answers and answer not in question.asides():
        return None
    if answer in SURRENDERS or is_about_unseen_figure(view, question):
        return None
    if question.topic not in ("intent", "change"):
        return reactions.forecast(view, question, answer)
    figure, placing = view.figures[question.figure], question.placing.get(answer.unplaced)
    if placing and placing.refusal(answer):
        return None
    if isinstance(placing, Pointing):
        return Forecast(facing=placing.facings[answer.squares[0]]) if answer.verb == "turn" else None
    if answer == CARRY_ON:
        course = rehearse_intent(view, figure, None, with_all=False)
        return Forecast(spans=beats_of(view, figure, course, figure.intent.deed))
    if answer.verb == "guard":
        return _guard(view, figure, answer)
    intent = intent_of(figure, question, answer)
    if answer.verb in ("advance", "draw"):
        intent = structs.replace(intent, deed=Answer("move"))
    elif answer.verb in ("steady", "brace", "snap"):
        return _care(view, figure, question, intent)
    elif answer.verb in DRAFTING:
        return None
    whole = _intent(view, figure, intent)
    return replace(whole, facts=(*_why_not_shoot(question, answer), *whole.facts))


def _why_not_shoot(question: Question, answer: Answer) -> Iterator[Fact]:
    """A click on an enemy that cannot be shot at offers a kick, which would puzzle an archer."""
    if answer.verb in BLOWS and not any(
        one.verb == "shoot" and one.target == answer.target for one in question.answers
    ):
        shots = (why for one, why in question.refused().items() if (one.verb, one.target) == ("shoot", answer.target))
        if why := next(shots, None):
            yield Fact(f"No shot. {why.reason}", "", why.rule, "bad")


def _care(view: RankState, figure: Figure, question: Question, intent: Intent) -> Forecast | None:
    """What it would do to the timing of last round's attack, or else of the first shot on offer."""
    again = question.context.again
    deeds = (*([again.deed] if again else ()), *question.answers)
    shot = next((deed for deed in deeds if deed.verb == "shoot"), None)
    if not shot:
        return None
    course = rehearse_intent(view, figure, structs.replace(intent, deed=shot), with_all=False)
    return Forecast(facts=tuple(_timing(view, "shoot", course)), spans=beats_of(view, figure, course, shot))


def _guard(view: RankState, figure: Figure, answer: Answer) -> Forecast:
    habit = habit_of(figure, answer)
    assert habit
    item = figure.item(habit.using)
    if not item:
        return Forecast(facts=(*skill_facts(plain_skill(view, figure, "dodge"), "dodge"), Fact("Lasts", "all round")))
    skill = divide(parry_base(view, figure, item), habit.share)
    return Forecast(facts=(Fact("Parry", f"{skill}%", "parry"), Fact("Stops", f"{item.armour} points", "parry")))


def _intent(view: RankState, figure: Figure, intent: Intent) -> Forecast:
    assert intent.deed
    course, deed = rehearse_intent(view, figure, intent, with_all=True), intent.deed
    spans, facing = beats_of(view, figure, course, deed), course.facing if course.path else None
    if deed.verb == "move":
        return Forecast(spans=spans, facing=facing)
    ahead = outlook(view, figure, intent)
    # An attack that carries over to the next round is counted as if its target stood still.
    attack = course.first_attack or next(((one.scene, one.blows) for one in ahead.strokes if one.blows), None)
    if deed.verb in ATTACKS and not any(task.deed.verb in ATTACKS for task in course.tasks):
        whole = Forecast()  # it will never be rolled, so it has no odds
    elif attack:
        whole = _attack(view, deed, attack[0], attack[1], 1 - _too_late(view, course) / 6)
    else:
        whole = _deed(view, ahead.figure, deed)
    if deed.verb == "aim":
        spans = tuple(beat._replace(last=beat.last + 5) if beat.kind == "strike" else beat for beat in spans)
    guards = guard_label(ahead.guards, view.figures)
    facts = (
        *_timing(view, deed.verb, course),
        *_race(view, figure, course),
        *_way_in(view, figure, deed, course),
        *whole.facts,
        *_ammunition(ahead),
        Fact("Guard", guards or "none", "actions", "plain" if guards else "bad"),
    )
    return replace(whole, facts=facts, lane=tuple(course.path), spans=spans, facing=facing)


def _ammunition(ahead: Outlook) -> Iterator[Fact]:
    """What an automatic weapon gets through this round, if its target stays up."""
    blows = [blow for stroke in ahead.strokes for blow in stroke.blows]
    if blows and "bursts" in blows[0].weapon.traits:
        loaded = blows[0].item.loaded
        fired = min(sum(blow.rounds for blow in blows), loaded)
        yield Fact("Fires", f"{fired} of {loaded} loaded", "bursts", "bad" if fired == loaded else "plain")


def _race(view: RankState, figure: Figure, course: Course) -> Iterator[Fact]:
    """Whether its attack comes before the first of those declared on it."""
    names = [name for name, _ in course.exchange]
    foe, rank = next((one for one in course.exchange if one[0] != figure.name), ("", 0))
    if not foe:
        return
    if (figure.name, rank) in course.exchange and view.figures[foe].profile.stats.DEX == figure.profile.stats.DEX:
        order = "at once" if course.exchange[0][1] == rank else "later"
    else:
        order = "later" if names[0] == figure.name else "first"
    yield Fact(f"{foe} attacks", f"{order}, on rank {rank}", "strike-ranks", "good" if order == "later" else "bad")


def _way_in(view: RankState, figure: Figure, deed: Answer, course: Course) -> Iterator[Fact]:
    if deed.verb == "leap" and not deed.choice:
        yield Fact("The leap closes", f"{succeeds(view, plain_skill(view, figure, 'jump')):.0%}", "leaping")
    if deed.verb == "charge" and course.loses_its_run_up:
        yield Fact("No straight run-up: it will be a plain blow.", "", "charge", "bad")
    if course.path and deed.target in view.to_declare:
        yield Fact(f"{deed.target} has yet to declare, and may move.", "", "statement-of-intent", "quiet")


def _timing(view: RankState, verb: str, course: Course) -> Iterator[Fact]:
    ranks = view.edition.ranks
    spoken_of = ("release",) if verb == "cast" else (verb, "attack") if verb in BLOWS else (verb,)
    landing = [task.rank for task in course.tasks if task.deed.verb in spoken_of]
    landing = landing or [task.rank for task in course.tasks if task.deed.verb == verb]
    if course.is_lost and not landing:
        yield Fact("It will not come off this round.", "", "movement", "grave")
    elif verb == "aim" and landing:
        yield Fact("Lands on", f"rank {landing[0]} to {landing[0] + 5}", "aimed-blow")
        if late := _too_late(view, course):
            yield Fact("Lost after the last rank", f"{late} in 6", "aimed-blow", "bad")
            yield Fact("The odds allow for that.", "", "aimed-blow")
    elif verb == "unjam":
        yield Fact("Takes", "1D6 rounds", "malfunctions", "bad")
    elif landing and landing[0] > ranks:
        rounds, rank = divmod(landing[0] - 1, ranks)
        when = "next round" if rounds == 1 else f"{rounds} rounds from now"
        yield Fact("Carries over", f"rank {rank + 1}, {when}", "long-actions", "bad")
    elif landing:
        label = "Lands on" if verb in ATTACKS or verb == "cast" else "Done on"
        yield Fact(label, f"rank{'s' * (len(landing) > 1)} {listed(map(str, landing))}", "strike-ranks")


def _too_late(view: RankState, course: Course) -> int:
    """The faces of an aimed blow's D6 that would put it past the last rank."""
    soonest = next((task.rank for task in course.tasks if task.deed.verb == "aim"), None)
    return 0 if soonest is None else min(max(soonest + 5 - view.edition.ranks, 0), 6)


def _attack(view: RankState, deed: Answer, scene: RankState, blows: Sequence[Blow], comes: float) -> Forecast:
    blow = blows[0]
    target = blow.target
    if not target.intent.deed and target.name in view.to_declare:
        # It has yet to declare, so it is taken to keep the guard that it would have beside an attack.
        target = copy(target)
        target.guards = guards_for(scene, target, Intent(Answer("attack", blow.attacker.name)))
        blow = blow._replace(target=target)
    whole = of_blow(scene, blow, comes)
    if target.base != view.figures[target.name].base:
        whole = replace(whole, meets=(target.name, target.base))
    facts = list(whole.facts)
    if target is not blows[0].target and not blow.is_missile:
        facts.append(Fact(f"That is {target.name}'s usual guard.", "", "statement-of-intent", "quiet"))
    if others := [one.target.name for one in blows[1:]]:
        facts.append(Fact("Also at", ", ".join(others), "sweep" if deed.verb == "sweep" else "bursts"))
    if not blow.is_missile:
        return replace(whole, facts=tuple(facts))
    at_risk = tuple(one.name for one in melee_around(scene, blow.attacker, target))
    flight = sight_line(view.board, blow.attacker.base, target.base)
    return replace(whole, facts=tuple(facts), flight=flight, at_risk=at_risk)


def _throw(view: RankState, figure: Figure, deed: Answer) -> Forecast:
    item, at = figure.item(deed.using), deed.squares[0]
    assert item
    found = grenade_odds(view, figure, item, at)
    facts = [*skill_facts(throw_skill(view, figure, item, at), "grenades"), Fact("Bursts", f"{FUSE} ranks later")]
    standing = {name: odds for name, odds in found.caught.items() if not view.figures[name].out}
    facts += [Fact("If it is on target, and nobody moves:", "", "grenades")] * bool(standing)
    for name, odds in standing.items():
        tone: Tone = "bad" if view.figures[name].side == figure.side else "good"
        facts.append(Fact(f"{name} taken out", f"{odds.takes_out:.0%}", "grenades", tone))
    return Forecast(
        (Chance("On target", found.on_target),),
        tuple(facts),
        flight=(figure.base.corner, at),
        area=blast_area(view, view.weapon(item), at),
        at_risk=tuple(name for name in found.caught if view.figures[name].side == figure.side),
    )


def _spell(view: RankState, caster: Figure, target: Figure, deed: Answer) -> Forecast:
    spell, points = view.spells[deed.using or ""], int(deed.choice or 1)
    found = spell_odds(view, caster, target, spell, points)
    chances = [Chance("Takes effect", found.takes_effect), *[Chance("Cast", found.casts)] * spell.is_hostile]
    chances += [Chance("Disables", found.harm.disables)] * bool(found.harm.disables)
    facts = [*skill_facts(casting_skill(view, caster), "casting")]
    facts += [Fact("Overcomes its will", f"{found.overcomes:.0%}", "resistance")] * spell.is_hostile
    facts.append(Fact("Magic points", f"{points} of {caster.magic_points}", "casting"))
    flight = sight_line(view.board, caster.base, target.base) if target.name != caster.name else None
    return Forecast(tuple(chances), tuple(facts), flight=flight)


def _deed(view: RankState, figure: Figure, deed: Answer) -> Forecast:
    """Anything but a blow or a shot."""
    target = view.figures.get(deed.target or "")
    if deed.verb == "cast" and target:
        return _spell(view, figure, target, deed)
    if deed.verb == "throw":
        return _throw(view, figure, deed)
    if deed.verb == "force-door":
        return Forecast((Chance("Bursts open", resistance(figure.profile.stats.STR, LOCK) / 100),))
    label, skill = "", None
    if deed.verb in _SKILLED:
        label, skill = _SKILLED[deed.verb][0], plain_skill(view, figure, _SKILLED[deed.verb][1])
    elif deed.verb == "pull" and (held := held_by(view, figure)):
        label, skill = "Comes free", pull_skill(view, figure, held[0][1])
    elif deed.verb == "extract" and target and (stuck := loose_in(target)):
        label, skill = "Comes out", extraction_skill(view, figure, target, stuck)
    if not skill:
        return Forecast()
    return Forecast((Chance(label, succeeds(view, skill)),), tuple(skill_facts(skill, RULES[deed.verb])))
