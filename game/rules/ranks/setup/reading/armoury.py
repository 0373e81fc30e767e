"""An edition's tables, read once."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from game.engine.ruleset import Tables
from game.rules.common.figure_reader import named
from game.rules.ranks.model.edition import Edition
from game.rules.ranks.model.gear import Weapon
from game.rules.ranks.model.profile import Part
from game.rules.ranks.model.spells import Spell
from game.rules.ranks.setup.reading.armour import Material, read_material
from game.rules.ranks.setup.reading.rows import as_body, read_spell, read_weapon, variants
from game.schema.reading import Fault, Table


class Stores(NamedTuple):
    """What a figure's entry can name."""

    weapons: Mapping[str, Weapon]
    spells: Mapping[str, Spell]
    materials: Mapping[str, Material]
    bodies: Mapping[str, tuple[Part, ...]]


class Armoury:
    """A file of `own_tables` takes the place of the one of that name in `ranks_tables`."""

    def __init__(self, edition: Edition, ranks_tables: Tables, own_tables: Tables) -> None:
        self.edition = edition
        self.tables: Tables = {**ranks_tables, **own_tables}
        self.stock = self.tables["figures"]
        faults: list[Fault] = []
        top = Table({**self.tables, "materials": self.tables["armour"]}, faults)
        self.plain = self._added(top, Stores({}, {}, {}, {}))  # without barbs or serrations
        self.stores = self.stores_for(Table({}, faults))
        if faults:
            raise ValueError(f"The rule tables are faulty: {faults}")

    def stores_for(self, scenario: Table) -> Stores:
        """With the scenario's own rows, and every barbed and serrated weapon."""
        stores = self._added(scenario, self.plain)
        extra = {name: one for name, one in variants(stores.weapons) if name not in stores.weapons}
        return stores._replace(weapons={**stores.weapons, **extra})

    def _added(self, top: Table, stock: Stores) -> Stores:
        bodies = top.table("bodies")
        return Stores(
            named(top.table("weapons"), partial(read_weapon, self.edition), stock.weapons),
            named(top.table("spells"), read_spell, stock.spells),
            named(top.table("materials"), read_material, stock.materials),
            {**stock.bodies, **{name: parts for name in bodies.written if (parts := bodies.read(name, as_body, None))}},
        )
