"""Real dice by side, retyping a roll and enemies' cards, at a table with no guests."""

from game.scenario.lessons import lesson_files
from game.ui.tutorial import start_lesson
from tests.ui.player import Player
from tests.ui.remote import fight


def type_roll(player, total):
    player.key("Enter")
    player.type(str(total))
    player.key("Enter")
    player.wait()


def test_real_dice_hold_from_the_first_roll_and_a_slip_can_be_retyped():
    player = Player(fight())
    player.keys("Ctrl+D Right Enter")
    player.wait()
    first = player.screen.client.prompt.roll
    assert (first.figure, first.purpose) == ("Ada", "initiative") and not player.spots("Retype the roll")
    type_roll(player, 1)
    assert player.screen.client.prompt.roll.figure == "Bea"
    player.press("Retype the roll")
    assert player.screen.client.prompt.roll == first
    type_roll(player, 10)
    type_roll(player, 1)
    assert player.screen.decision.question.figure == "Ada"  # the game has rolled for Grub


def test_real_dice_are_chosen_on_the_menu():
    player = Player()
    player.keys("D Right Enter Enter")
    assert player.battle.has_real_dice and player.table.seating.own_dice == [player.table.sides[0]]


def test_enemies_cards_can_be_cut_down_to_what_is_observed():
    player = Player(fight(), Blue="quick")
    whole = player.screen.playback.card("Grub")
    player.key("Ctrl+D")
    player.press("Only what can be observed")
    assert not player.table.shows_whole_cards and player.screen.playback.card("Grub") != whole


def test_the_pointers_note_does_not_show_through_the_coach():
    player = Player()
    start_lesson(player.window, lesson_files()[0])
    player.wait()
    (panel,) = (spot.rect for spot in player.window.canvas.spots if spot.covers)
    pixel = panel.move(-6, -6).bottomright
    assert player.screen.decision.proposal_at(player.screen.map_view.point_at(pixel))
    before = player.words
    player.move_to(pixel)
    assert player.words == before
