from game.files.autosave import autosave, newest_saves
from tests.ui.finished import played
from tests.ui.player import Player


def test_the_list_deletes_the_chosen_save_once_the_player_agrees():
    paths = autosave(played(answers=1)), autosave(played(answers=2))
    newest, older = newest_saves()
    player = Player()
    player.press("Saved battles")
    player.key("Delete")
    assert newest.name in player.words
    for harmless in "Enter", "Esc":
        player.key(harmless)
    assert set(newest_saves()) == set(paths)
    player.key("Delete")
    player.press("Delete it")
    assert newest_saves() == [older]
    player.key("Delete")
    player.press("Delete it")
    assert "Nothing here yet" in player.words
    assert not player.spots("Continue")
