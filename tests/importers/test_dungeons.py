from tests.importers.sources import DONJON, WATABOU, convert, map_of


def test_watabou(tmp_path):
    scenario, imported = convert(tmp_path, WATABOU)
    found = scenario.start.board.map
    assert found.rows == ("#######", "#..#~.#", "#.....#", "#######")
    assert found.doors == (((3, 2, 3, 3), "secret", "wooden"),)
    assert found.notes == (((1, 1), "1. A key."),)
    assert (scenario.title, scenario.notes, scenario.briefing) == (WATABOU["title"], WATABOU["story"], "")
    assert "unknown type" in str(imported.notes) and "Columns" in str(imported.notes)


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
