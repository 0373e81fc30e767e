"""Which blow or shot, at whom, and what is worth doing first to make the most of it."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.board.base import Base
from game.board.map import LOW_OBSTACLE
from game.board.sight import in_sight
from game.engine.questions import Advice, Answer, Moves
from game.engine.questions import Plan as Route
from game.rules.common.flight import is_behind_obstacle
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.state import Figure, Intent, RankState
from game.rules.ranks.play.combat.charge import set_blow
from game.rules.ranks.play.combat.defence import usable_guards
from game.rules.ranks.play.combat.shot import cannot_hit, cannot_shoot, has_cover_beside, is_full_auto, shots_in
from game.rules.ranks.play.intents.able import is_blow, main_weapon
from game.rules.ranks.play.intents.attacks import FULL_AUTO
from game.rules.ranks.play.intents.declaring import habit_of
from game.rules.ranks.play.intents.offers import ADVANCE
from game.rules.ranks.play.intents.rehearsal import rehearse_intent
from game.rules.ranks.play.intents.timing import as_drafted
from game.rules.ranks.play.movement.facing import arc
from game.rules.ranks.play.movement.melee import in_reach, is_engaged
from game.rules.ranks.tactics.values import share_of, value
from game.rules.ranks.tactics.weighing import Plan, Scales

WEIGHED = 3  # enemies; those further off are rated by their distance alone
FIRST = 0.002  # an adjustment comes this much before the deed that it is for
COVER = 0.22  # of its own worth: the legs and belly are hidden, and it has a rest, in the rounds to come too
ARMING = 0.08  # for one with nothing in hand to fight with
_PLAIN = ("attack", "charge", "shoot")
_WHY = {
    "attack": "strikes at {}",
    "charge": "charges {}, for a harder blow on arrival",
    "shoot": "shoots at {}",
    "spray": "sprays {} and those nearby",
    "split": "has skill enough for two blows at {}",
    "two-weapons": "gives up its guard for two blows at {}",
    "sweep": "sweeps at {}",
    "disarm": "does better to disarm {} than to wound",
    "sunder": "does better to break what {} holds than to wound",
    "aim": "aims for {}'s weak spot",
    "place": "places the attack on {}'s weak spot",
    "close": "gets inside {}'s longer weapon",
}


def attack_advice(scales: Scales) -> tuple[list[Advice], Plan | None]:
    """The best attack on each enemy, and the best of them all."""
    by_target: dict[str | None, list[Answer]] = {}
    for verb in _PLAIN:
        for answer in scales.offers(verb):
            if not _is_beneath_it(scales, answer):
                by_target.setdefault(answer.target, []).append(answer)
    named = [one.name for one in scales.enemies if one.name in by_target]
    wanted = scales.view.terms.sides[scales.figure.side].fell
    weighed = [name for number, name in enumerate(named) if number < WEIGHED or name == wanted] or list(by_target)[:1]
    deeds = (answer for name in weighed for answer in _worth_a_look(scales, by_target[name]))
    plans = [_weigh(scales, deed) for deed in deeds if not _is_cut_short(scales, deed)]
    best = max(plans, key=lambda plan: plan.score, default=None)
    if best:
        plans += [_rated(scales, _weigh(scales, answer)) for answer in _variants(scales, best)]
        best = max(plans, key=lambda plan: plan.score)
    advice = list(_by_way_of_the_switch(scales, [_advice(scales, plan) for plan in plans]))
    for number, name in enumerate(name for name in by_target if name not in weighed):
        answer = _worth_a_look(scales, by_target[name])[0]
        advice.append(Advice(answer, -0.1 - number / 1000, f"{name} is not the first to deal with."))
    return advice, best


def _by_way_of_the_switch(scales: Scales, advice: list[Advice]) -> Iterator[Advice]:
    """A click on an enemy takes its best rated answer, and should never spend a magazine unasked."""
    for one in advice:
        if is_full_auto(one.answer) and scales.offers(FULL_AUTO.verb):
            yield one._replace(answer=FULL_AUTO)
            shots = (it for it in advice if it.answer.verb == "shoot" and it.answer.target == one.answer.target)
            yield one._replace(score=min((it.score for it in shots), default=one.score) - FIRST)
        else:
            yield one


def _is_beneath_it(scales: Scales, deed: Answer) -> bool:
    """Nobody with a gun walks up to kick."""
    view, ghost = scales.view, scales.ghost
    item = ghost.item(deed.using)
    if not scales.gun or not item or view.weapon(item).kind not in ("natural", "shield"):
        return False
    return bool(scales.draft.route) or not in_reach(view, ghost, item, view.figures[deed.target or ""].base)


def _is_cut_short(scales: Scales, deed: Answer) -> bool:
    """A charge at one who is on the move may meet it too soon, and be a plain blow with no guard."""
    if deed.verb != "charge" or not scales.view.figures[deed.target or ""].sets_off:
        return False
    return rehearse_intent(
        scales.view, scales.figure, replace(scales.draft, deed=deed), with_all=False
    ).loses_its_run_up


def _weigh(scales: Scales, deed: Answer, **changes: object) -> Plan:
    return scales.weigh(replace(scales.draft, deed=deed, **changes))


def _advice(scales: Scales, plan: Plan) -> Advice:
    deed = plan.deed
    why = _WHY[deed.verb].format(deed.target) if plan.gain or deed.verb == "shoot" else f"closes with {deed.target}"
    return Advice(deed, plan.score, f"{scales.figure.name} {why}.", plan.at_stake)


def _worth_a_look(scales: Scales, answers: list[Answer]) -> list[Answer]:
    """Single shots, and one kind of blow with each proper weapon. A fist or a shield is a last resort."""
    view, ghost = scales.view, scales.ghost
    kinds = {item.name: view.weapon(item).kind for item in ghost.gear}
    shots = [one for one in answers if one.verb == "shoot" and not one.choice]
    shots = shots or [one for one in answers if one.verb == "shoot"]
    blows = list({(one.verb, one.using): one for one in answers if one.verb != "shoot"}.values())
    proper = [one for one in blows if kinds[one.using or ""] == "melee"]
    return [*shots, *(proper or ([] if shots else blows))] or answers[:1]


def _variants(scales: Scales, best: Plan) -> Iterator[Answer]:
    """Other ways with the same weapon at the same target."""
    deed = best.deed
    target, is_shot = scales.view.figures[deed.target or ""], deed.verb == "shoot"
    if deed.verb == "charge" or not best.might:
        return
    if not is_shot:
        yield from (one for one in scales.offers("attack") if _is_alike(one, deed))
    if not best.gain:
        return
    blow = best.seen.strokes[0].blows[0]
    if blow.weapon.kind in ("natural", "shield") and any(item.place == "spare" for item in scales.ghost.gear):
        return
    is_hard = best.might < 0.12  # to wound
    spots = _weak_spots(target) if blow.skill.total >= 65 or is_hard else []
    wanted = {
        "shoot": is_shot,
        "spray": True,
        "split": True,
        "two-weapons": True,
        "sweep": not is_shot,
        "disarm": is_hard,
        "sunder": is_hard,
        "close": _is_outreached(scales, blow.item, target),
    }
    for verb in ("aim", "place", *(verb for verb, is_wanted in wanted.items() if is_wanted)):
        for answer in scales.offers(verb):
            if _is_alike(answer, deed) and (verb in wanted or answer.choice in spots):
                yield answer


def _is_alike(answer: Answer, deed: Answer) -> bool:
    return answer.target == deed.target and answer.using == deed.using and answer != deed


def _weak_spots(target: Figure) -> list[str]:
    """The vital part that is soonest got through."""
    profile = target.profile
    vitals = [n for n, part in enumerate(profile.parts) if part.kind in ("head", "chest") and target.hit_points[n] > 0]
    vitals.sort(key=lambda n: target.hit_points[n] + target.worn[n].points + profile.hide[n])
    return [profile.parts[number].name for number in vitals[:1]]


def _is_outreached(scales: Scales, item: Item, target: Figure) -> bool:
    its = main_weapon(scales.view, target)
    return bool(its and scales.view.weapon(item).rank - scales.view.weapon(its).rank >= 2)


def _rated(scales: Scales, plan: Plan) -> Plan:
    """Once closed, a long weapon has one action a round, and strikes last."""
    if plan.deed.verb != "close" or not plan.gain:
        return plan
    return plan._replace(score=plan.score + 0.02 + 0.3 * scales.harm(plan.deed.target or "", None))


def preparations(scales: Scales, best: Plan | None) -> Iterator[Advice]:
    """Adjustments to the draft that would better the best attack."""
    yield from _drawing(scales, best)
    yield from _setting(scales)
    if not best:
        return
    yield from _guarding(scales, best)
    if best.gain and scales.view.edition.has_gunplay:
        yield from _steadying(scales, best)
    if best.gain and scales.offers("advance"):
        moves = scales.question.placing[ADVANCE]
        assert isinstance(moves, Moves)
        yield from (_flanking if is_blow(scales.view, scales.ghost, best.deed) else _sheltering)(scales, best, moves)


def _guarding(scales: Scales, best: Plan) -> Iterator[Advice]:
    guards, name = [replace(one, after=0) for one in best.seen.guards], scales.figure.name
    if not scales.threats or len(set(guards)) != 1:
        return
    may_dodge = scales.view.edition.dodges_while_attacking
    for answer in scales.offers("guard"):
        guard = habit_of(scales.figure, answer)
        if guard and (guard.kind == "parry" or (may_dodge and guard.foe in scales.threats)):
            saved = scales.danger(guards) - scales.danger([guard] * guard.share)
            if saved > FIRST:
                how = f"dodging {guard.foe}" if guard.foe else f"parrying with the {guard.using}"
                yield Advice(answer, best.score + saved, f"{name} is safest {how}.", best.at_stake + saved)


def _steadying(scales: Scales, best: Plan) -> Iterator[Advice]:
    name, skill = scales.figure.name, best.seen.strokes[0].blows[0].skill.total
    if brace := scales.offers("brace"):
        plan = _weigh(scales, best.deed, braced=True)
        lasting = 0.3 * (plan.might - best.might)
        yield Advice(
            brace[0], plan.score + max(lasting, 0) - FIRST, f"{name} shoots better from a rest.", plan.at_stake
        )
    for answer in scales.offers("steady") if skill < 90 and not scales.threats else ():
        if answer.choice in ("2", "3", "4"):
            plan = _weigh(scales, best.deed, steady=int(answer.choice))
            yield Advice(answer, plan.score - FIRST, f"{name} gains more by aiming than the wait costs.", plan.at_stake)


def _going_by(scales: Scales, best: Plan, moves: Moves, to: Base) -> Plan | None:
    route = moves.plan(to)
    return _weigh(scales, best.deed, route=route.steps) if isinstance(route, Route) and not route.dangers else None


def _flanking(scales: Scales, best: Plan, moves: Moves) -> Iterator[Advice]:
    """Only a foe who is held in melee cannot turn to meet it."""
    view, target = scales.view, scales.view.figures[best.deed.target or ""]
    if best.deed.verb != "attack" or not is_engaged(view, target) or arc(target, best.seen.figure.base) == "blind":
        return
    item = best.seen.strokes[0].blows[0].item
    behind = [to for to in moves.stops if to.distance(target.base) == 1 and arc(target, to) == "blind"]
    behind = [to for to in behind if in_reach(view, _standing(scales, to), item, target.base)]
    if behind and (plan := _going_by(scales, best, moves, to := min(behind, key=moves.stops.__getitem__))):
        why = f"{scales.figure.name} goes round to {target.name}'s blind side."
        yield Advice(ADVANCE.moving(to), plan.score - FIRST, why, plan.at_stake)


def _standing(scales: Scales, place: Base) -> Figure:
    return as_drafted(scales.view, scales.figure, replace(scales.draft, route=(place,)))


def _sheltering(scales: Scales, best: Plan, moves: Moves) -> Iterator[Advice]:
    view, figure, target = scales.view, scales.figure, scales.view.figures[best.deed.target or ""]
    is_needed_elsewhere = scales.has_orders and (scales.goal or view.terms.sides[figure.side].hold)
    if not scales.shooters or figure.mount or is_needed_elsewhere:
        return
    if not view.board.has(LOW_OBSTACLE, view.board.clipped(figure.base.grown(4))):
        return
    shooter = scales.shooters[0]
    if is_behind_obstacle(view, shooter, figure) or not in_sight(view.board, shooter.base, figure.base):
        return
    for to in sorted((to for to, metres in moves.stops.items() if metres <= 8), key=moves.stops.__getitem__):
        there = _standing(scales, to)
        is_shelter = has_cover_beside(view, there) and is_behind_obstacle(view, shooter, there)
        if is_shelter and in_sight(view.board, to, target.base):
            if plan := _going_by(scales, best, moves, to):
                why = f"{figure.name} shoots from behind cover."
                yield Advice(ADVANCE.moving(to), plan.score + COVER * value(view, figure), why, plan.at_stake)
            return


def _setting(scales: Scales) -> Iterator[Advice]:
    """A spear is set only against a charge that has been declared."""
    view, figure = scales.view, scales.figure
    for answer in scales.offers("set-spear"):
        spear = figure.item(answer.using)
        for name in scales.threats:
            charge = scales.blow_from(name)
            if spear and charge and charge.manner == "charge" and not view.rank:
                blow = set_blow(view, charge, spear)
                share = share_of(view, blow, next(iter(usable_guards(view, blow)), None))
                gain, is_first = share * value(view, blow.target), blow.weapon.rank <= charge.weapon.rank
                risk = scales.danger(()) * (1 - share * is_first) - scales.usual_danger
                yield Advice(answer, gain + 0.03 - risk, f"{name} will run on to the {spear.name}.", gain - risk)


def _drawing(scales: Scales, best: Plan | None) -> Iterator[Advice]:
    """A better weapon serves in the rounds to come as well."""
    view, figure = scales.view, scales.figure
    for answer in scales.offers("draw"):
        item = figure.item(answer.using)
        assert item
        score = at_stake = 0.0
        if deed := _use_for(scales, best, item):
            plan = scales.weigh(Intent(deed, scales.draft.route, item.name))
            score, at_stake = plan.score + 0.5 * (plan.might - (best.might if best else 0)) - FIRST, plan.at_stake
        if not scales.gun and not scales.blade and not scales.foes and not best and _is_serviceable(view, item):
            score = max(score, ARMING + FIRST * bool(view.weapon(item).bands))
        if score > 0:
            first = (scales.offers("let-go") or [answer])[0]
            yield Advice(first, score, f"{figure.name} will do better with the {item.name}.", at_stake)


def _is_serviceable(view: RankState, item: Item) -> bool:
    weapon = view.weapon(item)
    return weapon.kind == "melee" or bool(weapon.bands and shots_in(weapon, item) and not item.jammed)


def _use_for(scales: Scales, best: Plan | None, item: Item) -> Answer | None:
    """The attack to draw it for, if what is in hand will not do as well."""
    view, ghost, weapon = scales.view, scales.ghost, scales.view.weapon(item)
    targets = [view.figures[best.deed.target or ""]] if best and best.gain else scales.enemies[:WEIGHED]
    for target in targets:
        gap = ghost.base.distance(target.base)
        if weapon.kind == "melee" and not scales.blade and (not scales.gun or gap <= 2):
            if best and best.deed.verb == "shoot":
                return None
            if not scales.draft.route or in_reach(view, ghost, item, target.base):
                return Answer("attack", target.name, item.name)
        elif weapon.bands and not scales.gun and not cannot_shoot(view, ghost, item):
            is_better = not scales.blade or (gap > 5 and weapon.kind != "thrown")
            if is_better and not cannot_hit(view, ghost, item, target):
                return Answer("shoot", target.name, item.name)
    return None
