"""The strike-rank rules, as the rest of the game sees them."""

from functools import partial
from typing import Any

from game.engine.display import (
    Card,
)
from game.engine.events import SHARED_EVENTS
from game.engine.ruleset import Display, LoadTables, Ruleset, Setup, Tactics
from game.engine.saving import Saving
from game.rules.common.book import read_book
from game.rules.common.figure_entries import ItemRenamer, mount_noun, override_stock
from game.rules.common.room import name_in_the_way
from game.rules.ranks.display import card, forecast, log, measure, panels, prompts, threats, track, wording
from game.rules.ranks.gm.rulings import GM_EVENTS, RankChair
from game.rules.ranks.model import sheet
from game.rules.ranks.model.edition import MODERN, RANKS, Edition
from game.rules.ranks.model.events import RANK_EVENTS
from game.rules.ranks.model.state import RankState
from game.rules.ranks.play import rounds
from game.rules.ranks.setup import creature_import, figure_reader, format_1, survivors
from game.rules.ranks.setup.options import option_fields
from game.rules.ranks.setup.reading.armoury import Armoury
from game.rules.ranks.setup.saving import SavedRankFigure, restore_figure, save_figure
from game.rules.ranks.setup.workshop import RankWorkshop
from game.rules.ranks.tactics import advice, standing_orders
from game.rules.ranks.tactics.round_evaluator import RankLedger

CHAPTERS = (
    "Figures", "The round", "Moving", "Attack and defence", "Special attacks", "Wounds", "Weapons and armour",
    "Missiles", "Magic", "The battle",
)  # fmt: skip


def ranks_rules(load: LoadTables) -> Ruleset:
    return _edition_rules(RANKS, load)


def modern_rules(load: LoadTables) -> Ruleset:
    return _edition_rules(MODERN, load)


def _edition_rules(edition: Edition, load: LoadTables) -> Ruleset:
    common, ranks, own = load("common"), load("ranks"), load(edition.name)
    armoury = Armoury(edition, ranks, own)
    both = ({"book": ranks.get(name, {})} for name in ("book-round", "book-blows", "book-missiles"))
    return Ruleset(
        name=edition.name,
        events=(*SHARED_EVENTS, *RANK_EVENTS, *GM_EVENTS),
        book=read_book(common, *both, own, chapters=CHAPTERS),
        next_procedure=rounds.next_procedure,
        setup=Setup(
            start_state=partial(figure_reader.set_up, armoury),
            in_the_way=name_in_the_way,
            stock=armoury.stock,
            workshop=RankWorkshop(armoury, _card),
            read_figure=partial(figure_reader.read_figure, armoury),
            option_keys=option_fields(edition),
            starting_states=("unaware", "prone"),
            facing_key="facing",
            harm_keys=("out", "dying", "bleeding", "wounds", "total wounds", "tired", "magic points"),
            mount_noun=mount_noun,
            override_stock=override_stock,
            blank_values=("human", "upright", "none", 0, [], {}),
            can_fly=lambda figure: bool(figure.profile.fly),
            rename_item=ItemRenamer(
                figure_reader.referenced_items,
                {"weapons": ("weapon damage", "ammunition", "loaded", "unready"), "spells": ("spell points",)},
                ("armour", "underneath"),
            ),
            family="ranks",
            warnings=_slow_blows,
            stock_rows_used=partial(figure_reader.stock_rows_used, armoury),
            referenced_items=figure_reader.referenced_items,
            import_creature=partial(creature_import.import_creature, armoury),
            survivors=partial(survivors.survivors, armoury),
        ),
        display=Display(
            miniatures=panels.miniatures,
            card=_card,
            turn_order=panels.turn_order,
            prompt=prompts.prompt,
            wording=wording.wording,
            forecast=forecast.forecast,
            line=log.line,
            dropped_items=panels.dropped_items,
            area_templates=threats.area_templates,
            threats=threats.threats,
            reach=lambda view, name: threats.reach_of(view, view.figures[name]),
            charge_origins=threats.charge_origins,
            track=track.track,
            intentions=track.intentions,
            aftermath=survivors.aftermath,
            measure=_measure,
            odds=measure.odds,
            defences=measure.DEFENCES,
        ),
        tactics=Tactics(
            advise=advice.advise,
            rollout_roll=lambda roll, number: advice.rollout_roll(roll),
            ledger=RankLedger,
            standing_orders=standing_orders.STANDING_ORDERS,
            by_orders=partial(standing_orders.by_orders, advise=advice.advise),
        ),
        gm=RankChair(armoury),
        saving=Saving(
            SavedRankFigure,
            save_figure,
            restore_figure,
            restored_keys=("wounds", "total wounds", "tired", "out", "dying"),
            settings=lambda state: {"options": state.options._asdict()},
            format_1_settings=format_1.SETTINGS,
            format_1_figure=format_1.figure_numbers,
            format_1_event=partial(format_1.upgrade_event, edition=edition),
        ),
    )


def _card(view: RankState, name: str) -> Card:
    return card.card(view, view.figures[name])


def _slow_blows(state: RankState) -> list[str]:
    fighters = (figure for figure in state.figures.values() if sheet.takes_part(figure))
    return [warning for figure in fighters if (warning := figure_reader.slow_blow(state, figure))]


def _measure(state: RankState, name: str, other: str | None) -> dict[str, Any]:
    figure = state.figures[name]
    return measure.tape(state, figure, state.figures[other]) if other else measure.measure(state, figure)
