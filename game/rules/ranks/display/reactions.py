"""Forecasts for the questions that come in the middle of someone's deed."""

from game.engine.display import Chance, Fact, Forecast
from game.engine.questions import Answer, Question
from game.rules.common.display.forecast import as_chances
from game.rules.ranks.display.chances import damage_fact, of_blow, skill_facts, succeeds
from game.rules.ranks.display.telling import deed_label
from game.rules.ranks.model.rolls import resistance
from game.rules.ranks.model.skills import plain_skill
from game.rules.ranks.model.state import Guard, RankState, Task
from game.rules.ranks.play.combat.blow import Blow, melee_blow
from game.rules.ranks.play.combat.defence import as_answer, attack_skill, defence_skill, usable_guards
from game.rules.ranks.play.combat.impaling import pull_skill
from game.rules.ranks.play.combat.odds import odds
from game.rules.ranks.play.intents.able import main_weapon
from game.rules.ranks.play.intents.deeds import ATTACKS


def forecast(view: RankState, question: Question, answer: Answer) -> Forecast | None:
    figure, other, context = view.figures[question.figure], view.figures.get(question.about or ""), question.context
    if question.topic == "defence":
        return _defence(view, context, guard_of(view, context, answer))
    if answer.verb == "opportunity":
        given_up = (task.deed for task in figure.tasks if task.deed.verb in ATTACKS and not task.is_extra)
        facts = [Fact("Gives up", deed_label(deed, view.figures), "opportunity-attack", "bad") for deed in given_up]
        whole = of_blow(view, context)
        return Forecast(whole.chances, (*whole.facts, *facts[:1]), table=whole.table)
    if answer.verb == "counter" and other and (weapon := main_weapon(view, figure)):
        task = Task(view.rank, Answer("counter", other.name, weapon.name))
        return of_blow(view, melee_blow(view, figure, other, weapon, task))
    if answer.verb == "jump-back":
        skill = plain_skill(view, figure, "jump").plus("backwards", -10, "leaping")
        return Forecast((Chance("Keeps the distance", succeeds(view, skill)),), tuple(skill_facts(skill, "leaping")))
    if answer.verb == "pull":
        skill = pull_skill(view, figure, context)
        return Forecast((Chance("Comes free", succeeds(view, skill)),), tuple(skill_facts(skill, "stuck-weapon")))
    if answer.verb == "wrest" and other:
        return Forecast((Chance("Wrests it", resistance(figure.profile.stats.STR, other.profile.stats.STR) / 100),))
    return None


def guard_of(view: RankState, blow: Blow, answer: Answer) -> Guard | None:
    return next((guard for guard in usable_guards(view, blow) if as_answer(guard) == answer), None)


def _defence(view: RankState, blow: Blow, guard: Guard | None) -> Forecast:
    found = odds(view, blow, guard)
    chances = {"Wounded": found.wounds, "Disabled": found.disables, "Taken out": found.takes_out}
    if blow.manner in ("disarm", "sunder"):
        chances = {f"Loses the {blow.aimed_at}": found.gear}
    facts = [
        *skill_facts(attack_skill(view, blow, guard), "success-levels", blow.attacker.name),
        damage_fact(view, blow),
    ]
    if guard:
        facts += skill_facts(defence_skill(view, blow, guard), "parry" if guard.kind == "parry" else "dodge")
        item = blow.target.item(guard.using)
        facts += [Fact("A parry stops", f"{item.armour} points", "parry")] if item else []
    return Forecast(as_chances(chances), tuple(facts))
