from tests.ui.fights import fight
from tests.ui.player import Player

WALL = "walls = [[8, 0, 8, 9]]"


def foggy(lurker: str = "at = [12, 1]", grub: str = "at = [12, 4]", **seats: str) -> Player:
    """A lurker, who is the last to act, waits beyond a wall."""
    more = f'[[figures]]\nname = "Lurker"\nside = "Blue"\nstats = {{ INT = 3, DEX = 3 }}\n{lurker}'
    return Player.at("fog = true\n" + fight(grub=grub, map=WALL, more=more), **seats)


def test_the_screen_is_blank_until_the_next_side_has_it():
    player = foggy()
    assert "Over to Red" in player.words
    assert "Ada" not in player.words
    player.key("Enter")
    player.key("Space")
    assert "Hand over to Blue" in player.words
    assert set(player.screen.playback.scene.miniatures) == {"Ada"}
    player.key("Space")
    assert "Over to Blue" in player.words
    player.click_at((400, 200))
    assert "Ada" not in player.words
    assert "Grub" not in player.words
    player.key("Enter")
    player.wait()
    assert player.screen.decision.question.figure == "Grub"
    assert set(player.screen.playback.scene.miniatures) == {"Grub", "Lurker"}


def test_a_side_is_shown_again_what_it_saw_and_cannot_undo_it():
    player = foggy(grub="at = [7, 0]")
    player.key("Enter")
    player.click((2, 8))
    player.wait()
    player.keys("Space Enter")
    assert "Since you last looked" in player.words
    assert player.screen.playback.motion.figure == "Ada"
    player.wait()
    player.key("Ctrl+Z")
    assert "The screen has been handed over." in player.words
    assert player.screen.playback.scene.miniatures["Ada"].base.corner == (2, 8)


def test_a_reaction_needs_no_hand_over_and_shows_only_what_both_sides_see():
    player = foggy(grub="at = [3, 4]")
    player.key("Enter")
    player.click("Grub")
    player.wait()
    assert player.screen.decision.question.side == "Blue"
    assert set(player.screen.playback.scene.miniatures) == {"Ada", "Grub"}
    assert "Lurker" not in player.words


def test_there_is_no_hand_over_without_fog_or_against_the_computer():
    for player in Player.at(fight(map=WALL)), foggy(Blue="quick"):
        player.key("Space")
        player.wait()
        assert player.screen.decision
    assert set(player.screen.playback.scene.miniatures) == {"Ada"}


def test_positions_that_differ_only_in_unseen_enemies_look_the_same():
    def sights(lurker: str) -> list[tuple[str, bytes]]:
        player, seen = foggy(lurker, grub="at = [3, 4]"), []

        def look() -> None:
            player.wait()
            seen.append((player.words, player.pixels))

        look()
        player.key("Enter")
        for place in (6, 1), "Grub", (8, 4), (12, 1):
            player.point(place)
            look()
        for key in "F3", "F1", "Esc", "F2", "Esc":
            player.key(key)
            look()
        player.click("Grub")
        look()
        assert player.screen.decision.question.side == "Blue"
        return seen

    one, other = sights("at = [12, 1]"), sights('at = [8, 4]\nweapons = ["short bow"]')
    assert [words for words, _ in one] == [words for words, _ in other]
    assert [here == there for here, there in zip(one, other, strict=True)] == [True] * len(one)
    assert len(set(one)) > 6


def test_previews_are_the_same_whatever_walls_stand_on_unseen_ground():
    def sights(hidden: str) -> list[tuple[str, bytes]]:
        player, seen = Player.at("fog = true\n" + fight(map=f"walls = [[4, 1, 4, 9]{hidden}]"), Blue="quick"), []
        for square in (5, 4), (7, 3), (5, 2):
            player.point(square)
            player.wait()
            seen.append((player.words, player.pixels))
        assert "into unseen ground" in player.words
        return seen

    assert (sights("") == sights(", [5, 3, 9, 3]")) is True


def test_a_move_into_unseen_ground_is_made_if_there_is_a_way():
    player = Player.at("fog = true\n" + fight(map="walls = [[4, 1, 4, 9]]"), Blue="quick")
    player.click((6, 8))
    assert "Ada cannot get there in this move." in player.words
    player.click((5, 1))
    assert player.battle.state.figures["Ada"].base.corner != (2, 4)
