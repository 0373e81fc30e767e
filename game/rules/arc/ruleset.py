"""The arc rules, as the rest of the game sees them."""

from functools import partial
from typing import Any

from game.engine.events import SHARED_EVENTS
from game.engine.ruleset import Display, LoadTables, Ruleset, Setup, Tables, Tactics
from game.rules.arc.display import forecast, log, measure, panels, wording
from game.rules.arc.gm.rulings import ArcChair
from game.rules.arc.model.events import ARC_EVENTS
from game.rules.arc.model.state import CONDITIONS, ArcState
from game.rules.arc.play import turn
from game.rules.arc.setup import creature_import, figure_reader, survivors, workshop
from game.rules.arc.setup.saving import SAVING
from game.rules.arc.tactics import advice
from game.rules.common.book import read_book
from game.rules.common.figure_entries import ItemRenamer, mount_noun, override_stock
from game.rules.common.figure_reader import in_use
from game.rules.common.reach import within_reach
from game.rules.common.room import name_in_the_way


def arc_rules(load: LoadTables) -> Ruleset:
    tables = load("arc")
    return Ruleset(
        name="arc",
        events=(*SHARED_EVENTS, *ARC_EVENTS),
        book=read_book(load("common"), tables),
        next_procedure=turn.next_procedure,
        setup=Setup(
            start_state=partial(figure_reader.set_up, tables),
            in_the_way=name_in_the_way,
            stock=tables["figures"],
            workshop=workshop.ArcWorkshop(tables),
            read_figure=lambda state, recruit: figure_reader.enrol(state.numbers, state.weapons, recruit),
            option_keys=workshop.OPTION_FIELDS,
            harm_keys=("out", "wounds", "bound"),
            mount_noun=mount_noun,
            override_stock=override_stock,
            blank_values=("human", "upright", "none", 0, [], {}),
            rename_item=ItemRenamer(workshop.referenced_items),
            family="arc",
            starting_states=CONDITIONS,
            stock_rows_used=partial(_stock_rows_used, tables),
            referenced_items=workshop.referenced_items,
            import_creature=partial(creature_import.import_creature, tables["weapons"]),
            survivors=survivors.survivors,
        ),
        display=Display(
            miniatures=panels.miniatures,
            card=lambda view, name: panels.card(view, view.figures[name]),
            turn_order=panels.turn_order,
            prompt=wording.prompt,
            wording=lambda view, question, answer: wording.wording(view, answer),
            forecast=forecast.forecast,
            line=log.line,
            threats=panels.threats,
            reach=lambda view, name: within_reach(view, view.figures[name], view.figures[name].sheet.build.reach),
            intentions=panels.intentions,
            aftermath=lambda state, name: panels.aftermath(state.figures[name]),
            measure=_measure,
            odds=measure.odds,
            defences=measure.DEFENCES,
        ),
        tactics=Tactics(
            advise=advice.advise,
            rollout_roll=lambda roll, number: advice.rollout_roll(roll),
            foresight=20,  # a declaration costs more to rate than a turn under other rules
            standing_orders=advice.STANDING_ORDERS,
            by_orders=advice.by_orders,
        ),
        gm=ArcChair(tables["figures"]),
        saving=SAVING,
    )


def _stock_rows_used(tables: Tables, state: ArcState) -> dict[str, Any]:
    gear = {name for one in state.figures.values() for name in (*one.held, *one.spare, *one.sheet.natural)}
    return in_use(tables, {"weapons": gear, "numbers": tables["numbers"]})


def _measure(state: ArcState, name: str, other: str | None) -> dict[str, Any]:
    figure = state.figures[name]
    return measure.tape(state, figure, state.figures[other]) if other else measure.measure(state, figure)
