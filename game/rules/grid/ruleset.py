"""The grid rules, as the rest of the game sees them."""

from functools import partial

from game.engine.events import SHARED_EVENTS
from game.engine.ruleset import Display, LoadTables, Ruleset, Setup, Tactics
from game.engine.saving import Saving
from game.rules.common.book import read_book
from game.rules.common.figure_entries import ItemRenamer, mount_noun, override_stock
from game.rules.common.room import name_in_the_way
from game.rules.common.tactics import rollout_roll
from game.rules.grid.display import area_templates, forecast, log, measure, panels, threats, wording
from game.rules.grid.gm.events import GM_EVENTS
from game.rules.grid.gm.rulings import GridChair
from game.rules.grid.model.events import GRID_EVENTS, Refreshed
from game.rules.grid.model.state import GridState
from game.rules.grid.play import rounds
from game.rules.grid.play.movement.origins import charge_origins
from game.rules.grid.setup import creature_import, format_1, needs, survivors
from game.rules.grid.setup.figure_reader import Armoury, FigureReader
from game.rules.grid.setup.options import OPTION_FIELDS
from game.rules.grid.setup.saving import SavedGridFigure, restore_figure, save_figure
from game.rules.grid.setup.workshop import GridWorkshop
from game.rules.grid.tactics import advice, standing_orders
from game.schema.reading import Table


def grid_rules(load: LoadTables) -> Ruleset:
    tables = load("grid")
    armoury, book = Armoury(tables), read_book(load("common"), tables)
    return Ruleset(
        name="grid",
        events=(*SHARED_EVENTS, *GRID_EVENTS, *GM_EVENTS),
        book=book,
        next_procedure=rounds.next_procedure,
        setup=Setup(
            start_state=lambda scenario, *rest: FigureReader(armoury, scenario).state(*rest),
            in_the_way=name_in_the_way,
            stock=tables["figures"],
            workshop=GridWorkshop(armoury),
            read_figure=lambda state, recruit: FigureReader(armoury, Table({}, [])).enrol(recruit),
            option_keys=OPTION_FIELDS,
            starting_states=("unaware", "prone"),
            harm_keys=("out", "dying", "bleeding", "wounds", "useless", "fatigue", "magic points"),
            mount_noun=mount_noun,
            override_stock=override_stock,
            blank_values=("human", "upright", "none", 0, [], {}),
            can_fly=lambda figure: bool(figure.profile.fly),
            rename_item=ItemRenamer(
                needs.referenced_items, {"weapons": ("weapon damage", "ammunition", "ammunition left")}, ("armour",)
            ),
            family="grid",
            stock_rows_used=partial(needs.stock_rows_used, tables),
            referenced_items=needs.referenced_items,
            import_creature=partial(creature_import.import_creature, armoury),
            survivors=partial(survivors.survivors, armoury),
        ),
        display=Display(
            miniatures=panels.miniatures,
            card=lambda view, name: panels.card(view, view.figures[name]),
            turn_order=panels.turn_order,
            prompt=wording.prompt,
            wording=partial(wording.wording, book=book),
            forecast=forecast.forecast,
            line=log.line,
            dropped_items=panels.dropped_items,
            patches=panels.patches,
            area_templates=area_templates.area_templates,
            threats=threats.threats,
            reach=lambda view, name: panels.reach_of(view, view.figures[name]),
            charge_origins=charge_origins,
            measure=lambda state, name, other: (
                measure.tape(state, name, other) if other else measure.measure(state, name)
            ),
            odds=measure.attack_odds,
            refreshed=_refreshed,
            defences=("none", "parry", "conditional", "evade"),
        ),
        tactics=Tactics(
            advise=advice.advise,
            rollout_roll=partial(rollout_roll, middling=("initiative", "location", "fumble")),
            standing_orders=standing_orders.STANDING_ORDERS,
            by_orders=standing_orders.by_orders,
        ),
        gm=GridChair(armoury),
        saving=Saving(
            SavedGridFigure,
            save_figure,
            restore_figure,
            restored_keys=("wounds", "magic points", "dying"),
            settings=lambda state: {"options": state.options._asdict()},
            format_1_settings=format_1.SETTINGS,
            format_1_figure=format_1.figure_numbers,
            format_1_event=format_1.upgrade_event,
        ),
    )


def _refreshed(state: GridState, name: str) -> GridState:
    """Return a copy of the state in which the figure has a whole round's actions."""
    state = state.copy()
    Refreshed(name, *rounds.actions_for(state, state.figures[name])).apply(state)
    return state
