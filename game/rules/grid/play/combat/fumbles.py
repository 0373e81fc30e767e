"""The three fumble tables: weapons, natural weapons and missiles."""

import dataclasses

from msgspec.structs import replace

from game.board.base import DIRECTIONS, Square
from game.engine.dice import Dice, Roll
from game.engine.events import Noted
from game.engine.procedure import Procedure, pick, roll
from game.rules.common.pushing import where_item_lands
from game.rules.common.reach import can_touch
from game.rules.common.stepping import reveal
from game.rules.grid.model.arms import item_numbered, weapon_reach
from game.rules.grid.model.events import Aimed, ArmourChanged
from game.rules.grid.model.state import Figure, GridState, Impairment
from game.rules.grid.model.weapons import Weapon
from game.rules.grid.play.bookkeeping import impose, lose_actions
from game.rules.grid.play.combat.blow import NO_DEFENCE, Blow
from game.rules.grid.play.combat.damage import land
from game.rules.grid.play.combat.knockback import knock_back
from game.rules.grid.play.combat.wounds import D3, fall_prone, hurt, impair, random_part
from game.rules.grid.play.handling import damage_item, drop, give_up, update

NEARBY = 5  # squares, for an ally in the way of a fumbled shot


class Fumble:
    """`swing` is the fumbled blow, or a blow with the weapon of a fumbled defence. `against` is the weapon it met."""

    def __init__(self, state: GridState, swing: Blow, against: Weapon | None = None) -> None:
        self.state, self.swing, self.against = state, swing, against
        self.figure, self.weapon, self.item = swing.attacker, swing.weapon, swing.arm.item
        self.struck_someone = False

    def suffer(self) -> Procedure[None]:
        result: int = yield Roll("fumble", self.figure.name, 20)
        if result <= 18:
            yield from self._mishap(result)
            return
        yield from self._say(f"{self.figure.name} fumbles badly, and rolls {('twice', 'three times')[result - 19]}.")
        for _ in range(result - 17):
            while (again := (yield Roll("fumble", self.figure.name, 20))) > 18:
                pass
            if not self.figure.out:
                yield from self._mishap(again)

    def _mishap(self, result: int) -> Procedure[None]:
        if self.weapon.range:
            table = (
                self._lose_aim,
                self._fling,
                self._stumble,
                self._lose_missile,
                self._chip,
                self._hit_ally,
                self._hit_self,
            )
        elif self.item:
            table = (self._falter, self._fling, self._stumble, self._chip, self._fall, self._shed, self._hit_ally)
        else:
            table = (self._falter, self._numb, self._stumble, self._jar, self._fall, self._sprain, self._hit_ally)
        return table[next(row for row, highest in enumerate((3, 6, 9, 12, 14, 16, 18)) if result <= highest)]()

    def _say(self, text: str) -> Procedure[None]:
        yield Noted("fumbles", self.figure.name, text, tone="bad")

    def _falter(self) -> Procedure[None]:
        yield from impose(self.state, self.figure, "faltering", 1, "fumbles")

    def _lose_aim(self) -> Procedure[None]:
        yield from self._say(f"{self.figure.name} loses the target, and an action.")
        yield Aimed(self.figure.name)
        yield from lose_actions(self.figure, 1)

    def _stumble(self) -> Procedure[None]:
        lost = yield from roll("actions", self.figure, D3)
        yield from self._say(f"{self.figure.name} stumbles, and loses {lost} action{'s' * (lost > 1)}.")
        yield from lose_actions(self.figure, lost)

    def _fall(self) -> Procedure[None]:
        yield from fall_prone(self.state, self.figure, "fumbles")
        yield from self._stumble()

    def _fling(self) -> Procedure[None]:
        if self.item and item_numbered(self.figure, self.item.number):
            metres = yield from roll("metres", self.figure, Dice(1, 2 if self.weapon.range else 4))
            direction = yield from pick("direction", self.figure, DIRECTIONS)
            yield from self._say(f"{self.figure.name}'s {self.item.name} lands {metres} m away.")
            yield from drop(self.state, self.figure, self.item, self._landing(direction, metres))

    def _landing(self, direction: Square, metres: int) -> Square:
        (dx, dy), base = direction, self.figure.base
        edge = base.x + (base.width - 1) * (dx > 0), base.y + (base.height - 1) * (dy > 0)
        return where_item_lands(self.state.board, edge, direction, metres)

    def _chip(self) -> Procedure[None]:
        if self.item:
            damage = yield from roll("damage", self.figure, (self.against or self.weapon).damage)
            yield from damage_item(self.state, self.figure, self.item, damage, "fumbles")

    def _lose_missile(self) -> Procedure[None]:
        item = item_numbered(self.figure, self.item.number) if self.item else None
        if item and self.weapon.load:
            yield from self._say(f"The string of {self.figure.name}'s {item.name} snaps, and it can shoot no more.")
            yield from update(self.figure, replace(item, shots=0))
        elif item:
            yield from self._say(f"{self.figure.name}'s {item.name} is lost.")
            yield from give_up(self.state, self.figure, item)

    def _shed(self) -> Procedure[None]:
        figure = self.figure
        if not any(figure.worn):
            yield from self._say(f"{figure.name} has no armour to lose.")
            return
        while not figure.worn[part := (yield from random_part(figure))]:
            pass
        yield from self._say(f"The armour falls from {figure.name}'s {figure.profile.parts[part].name}.")
        yield ArmourChanged(figure.name, part, 0, figure.hide[part])

    def _limb(self) -> int:
        """The right arm, or a beast's right front leg."""
        limbs = self.figure.profile.parts_of(self.weapon.limb) or self.figure.profile.parts_of("leg") or (0,)
        return limbs[-2:][0]

    def _numb(self) -> Procedure[None]:
        yield from impair(self.state, self.figure, Impairment(self._limb(), "numb"), "fumbles")

    def _jar(self) -> Procedure[None]:
        damage = yield from roll("damage", self.figure, self.weapon.damage)
        yield from self._say(f"{self.figure.name} is hurt by the blow.")
        yield from hurt(self.state, self.figure, self._limb(), damage, None, "fumbles")

    def _sprain(self) -> Procedure[None]:
        limb = self._limb()
        yield from self._say(f"{self.figure.name} wrenches something.")
        yield from hurt(self.state, self.figure, limb, self.figure.hit_points[limb], None, "fumbles")

    def _hit_ally(self) -> Procedure[None]:
        state, figure = self.state, self.figure
        squares = NEARBY if self.weapon.range else weapon_reach(figure, self.weapon)
        allies = [ally for ally in state.friends_of(figure) if can_touch(state, figure.base, ally.base, squares)]
        if allies:
            yield from self._hit((yield from pick("ally", figure, allies)))
        elif self.weapon.range:
            yield from self._say("The shot flies wild, but no ally is near.")
        else:
            yield from self._hit(figure)

    def _hit_self(self) -> Procedure[None]:
        return self._hit(self.figure)

    def _hit(self, victim: Figure) -> Procedure[None]:
        figure = self.figure
        self.struck_someone = True
        yield from reveal(self.state, victim)
        yield from self._say(f"{figure.name}'s fumble strikes {victim.name}.")
        stray = dataclasses.replace(self.swing, target=victim, pulled=False, astray=True)
        landed = yield from land(self.state, stray, NO_DEFENCE, None, None, None)
        if victim is not figure:
            yield from knock_back(self.state, victim, stray.origin, landed.force, bashed=False)
