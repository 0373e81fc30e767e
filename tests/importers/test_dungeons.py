import pytest

from game.disk.errors import FileError
from tests.importers.sources import DONJON, WATABOU, convert, listed, map_of, reached


def test_watabou(tmp_path):
    scenario, imported = convert(tmp_path, WATABOU)
    found = scenario.start.board.map
    assert found.rows == ("#######", "#..#~.#", "#.....#", "#######")
    assert found.doors == (((3, 2, 3, 3), "secret", "wooden"),)
    assert found.notes == (((1, 1), "1. A key."),)
    assert (scenario.title, scenario.notes, scenario.briefing) == (WATABOU["title"], WATABOU["story"], "")
    assert (listed(imported, "unknown type"), listed(imported, "Columns")) == ([[5, 2]], [[5, 2]])


def test_donjon_adds_the_bleed_to_listed_places(tmp_path):
    scenario, _ = convert(tmp_path, DONJON)
    found = scenario.start.board.map
    assert found.rows == ("#####", "#.../", "#####")
    assert found.doors == (((3, 1, 3, 2), "locked", "iron"),)
    assert dict(found.notes) == {(3, 1): "Trapped and Locked Iron Door\nA blade", (1, 1): "Room 1\nA ghoul"}
    assert (scenario.title, scenario.notes) == ("The Keep", "History: Old.")


def test_donjon_text_keeps_its_leading_tabs(tmp_path):
    found = map_of(tmp_path, "\t\t\t\r\n\tF\tDSR\tF\r\n\tDPT\t\t\r\n\tSU\tSUU\t\r\n".encode("utf-16"))
    assert found.rows == ("####", "#...", "#.##", "#//#")
    assert found.doors == (((3, 1, 3, 2), "secret", "wooden"), ((1, 2, 2, 2), "shut", "iron"))


def test_watabou_lists_round_rooms_portcullises_and_stray_doors(tmp_path):
    rects = [{"x": 0, "y": 0, "w": 5, "h": 5, "rotunda": True}, {"x": 5, "y": 2, "w": 2, "h": 1}]
    doors = [{"x": x, "y": 2, "dir": {"x": 1, "y": 0}, "type": 4} for x in (5, 9)]
    imported = convert(tmp_path, {"rects": rects, "doors": doors})[1]
    places = [listed(imported, words) for words in ("Round", "Portcullis", "outside every room")]
    assert places == [[[3, 3]], [[6, 3]], [[10, 3]]]


def test_a_door_at_a_junction_cannot_be_walked_round(tmp_path):
    scenario, imported = convert(tmp_path, "F\tDL\tF\n\tF\t\n")
    board, ends = scenario.start.board, {(0, 0), (2, 0), (1, 1)}
    assert all(reached(board, end) & ends == {end} and reached(board, end, "open") > ends for end in ends)
    assert listed(imported, "several") == [[1, 0]]


def test_donjon_lists_what_its_doors_lose_and_keeps_the_dark(tmp_path):
    described = {1: "Stuck Stone Door", 3: "Secret Locked Good Wooden Door", 5: "Wooden Portcullis"}
    doors = {"east": [{"col": x, "row": 0, "desc": text} for x, text in described.items()]}
    content = {
        "cells": [[2, 0x20004, 4, 0x100004, 4, 0x200004, 4]],
        "rooms": [{"west": 0, "east": 0, "north": 0, "south": 0, "doors": doors}],
        "details": {"illumination": "Dark (no lamps)"},
    }
    scenario, imported = convert(tmp_path, content)
    found = scenario.start.board.map
    assert [door[1:] for door in found.doors] == [("shut", "iron"), ("secret", "wooden"), ("shut", "reinforced")]
    places = [listed(imported, words) for words in ("Stuck", "Stone", "also locked", "Portcullis")]
    assert places == [[[1, 0]], [[1, 0]], [[3, 0]], [[5, 0]]]
    assert (found.light, dict(found.notes)[1, 0]) == ("dark", "Stuck Stone Door")


CRYPT = "\t\t\t\t\n\tF\tDL\tF\t\n\tF\t\tF\t\n\t\t\t\t\n"


@pytest.mark.parametrize("separator", ",;")
def test_a_donjon_table_that_a_spreadsheet_saved_as_csv(tmp_path, separator):
    found = map_of(tmp_path, CRYPT.replace("\t", separator))
    assert found.rows == ("#####", "#...#", "#.#.#", "#####") and len(found.doors) == 1


@pytest.mark.parametrize("remark", ["12", "ogre here!", "клад"])
def test_a_remark_typed_into_a_donjon_table_is_named_with_its_place(tmp_path, remark):
    with pytest.raises(FileError, match=f'line 3, column 3: "{remark}" is not the code of a square'):
        convert(tmp_path, CRYPT.replace("F\t\tF", f"F\t{remark}\tF"))


def test_empty_rows_and_columns_that_cut_a_donjon_table_apart_are_listed(tmp_path):
    assert "cut" not in " ".join(convert(tmp_path, CRYPT)[1].notes)
    notes = " ".join(convert(tmp_path, "\t\t\t\n\tF\t\tF\n\t\t\t\n\tF\t\tF\n")[1].notes)
    assert "rows cut the dungeon apart, at y = 2." in notes and "columns cut the dungeon apart, at x = 2." in notes
