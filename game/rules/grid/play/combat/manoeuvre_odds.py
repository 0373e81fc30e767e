"""The harm that a blow would do with one manoeuvre or another."""

from collections.abc import Mapping

from game.rules.grid.play.combat.blow import in_cover, location_dice
from game.rules.grid.play.combat.exchange import parry_gap
from game.rules.grid.play.combat.odds import NO_PARRY, Harm, blended, harm_to, parts_struck
from game.rules.grid.play.combat.opening import Opening

CHANGE_THE_DAMAGE = (
    "choose-location", "impale", "maximise-damage", "bypass-armour", "bypass-parry", "enhance-parry", "redirect-blow",
)  # fmt: skip


def landing(opening: Opening, also: str | None = None, details: Mapping[str, str] | None = None) -> Harm:
    """With the manoeuvres chosen so far and `also`. A location that is yet to be named is the chooser's best."""
    options = [blended((chance, harm) for _, chance, harm in option) for option in landings(opening, also, details)]
    return (max if opening.is_attackers else min)(options, key=lambda harm: (harm.serious, harm.wound))


def landings(
    opening: Opening, also: str | None, details: Mapping[str, str] | None
) -> list[list[tuple[int, float, Harm]]]:
    """For each location that could yet be named: every part that may be struck, its chance, and the harm."""
    state, blow, guard = opening.state, opening.blow, opening.defence.arm
    chosen = (*opening.chosen, also) if also else tuple(opening.chosen)
    named = opening.details | dict(details or {})
    gap = NO_PARRY
    if guard and opening.result.parried:
        gap = parry_gap(blow.weapon, guard.weapon) + chosen.count("bypass-parry") - chosen.count("enhance-parry")
    bypassed = named.get("bypass-armour") or (opening.armours()[0] if "bypass-armour" in chosen else None)
    covered = in_cover(state, blow)

    def at(part: int) -> Harm:
        return (
            Harm()
            if part in covered
            else harm_to(state, blow, part, gap, in_full=opening.in_full, chosen=chosen, bypassed=bypassed)
        )

    profile = blow.target.profile
    if aimed := next((name for name in ("choose-location", "redirect-blow") if name in chosen), None):
        parts = map(profile.part_named, [named[aimed]] if aimed in named else opening.parts())
        return [[(part, 1.0, at(part))] for part in parts]
    return [[(part, chance, at(part)) for part, chance in parts_struck(profile, location_dice(blow)).items()]]
