"""Hosting and joining, through the windows."""

import socket
import subprocess
import sys
from concurrent.futures import Future

import pygame
import pytest

from game.engine.rulings import Ruling
from game.files.settings import load_settings
from game.ui.battle import BattleScreen
from game.ui.battle.chat import SHOWN_SECONDS
from game.ui.menu import Menu
from game.ui.result import ResultScreen
from game.view.requests import GetCard
from tests.ui.player import Player
from tests.ui.remote import WALLED, Party, fight, invitations, is_listening, port_of, start_on_port


@pytest.fixture
def party():
    yield (party := Party())
    party.close()


def seated(party, battle=None, choose=""):
    """Hal hosts and plays Red, unless he chooses otherwise, and Gil takes the first seat."""
    host = party.host(battle, choose)
    guest = party.join(invitations(host)[0])
    party.shows(host, "Gil")
    host.key("Enter")
    return host, guest


def test_the_menu_loads_none_of_the_network():
    code = "import sys, game.ui.app; print([name for name in sys.modules if name.startswith(('game.net', 'websock'))])"
    root = __file__.rpartition("tests")[0]
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=root).stdout.endswith(
        "[]\n"
    )


def test_a_friend_joins_and_each_waits_for_the_other(party):
    host = party.host()
    host.key("C")
    assert [pygame.scrap.get_text()] == invitations(host)
    guest = party.join(f"Come and play: {pygame.scrap.get_text()}")
    party.shows(guest, "Waiting for Hal…")
    assert "At the table: Hal (Red), Gil (Blue)" in guest.words and load_settings().player_name == "Gil"
    party.shows(host, "Here")
    host.key("Enter")
    while host.battle.question.figure != "Grub":
        party.until(lambda: host.screen.decision)
        host.key("Space")
    party.until(lambda: guest.screen.decision and "Waiting for Gil…" in host.words)
    host.key("F7")  # the table is served under a dialog too
    guest.click((7, 2))
    party.until(lambda: host.screen.playback.scene.miniatures["Grub"].base.corner == (7, 2))


def test_a_scenario_is_hosted_from_the_menu_and_nothing_listens_until_then(party):
    host = party.add(Player())
    host.key("H")
    assert "Start hosting" in host.words and not host.window.connection
    with socket.create_server(("127.0.0.1", 0)) as other:
        start_on_port(host, port := other.getsockname()[1])
    assert f"Port {port} is in use" in host.words and isinstance(host.window.screen, Menu)
    host.key("Enter")
    assert is_listening(port) and len(invitations(host)) == len(host.table.sides) - 1


def test_a_quick_skirmish_is_hosted(party):
    host = party.add(Player())
    host.keys("Q Space Tab Space H")
    host.press("A guest")
    start_on_port(host, 0)
    assert len(invitations(host)) == 1 and len(host.battle.state.figures) == 2


def test_a_bad_address_leaves_nothing_listening(party):
    host = party.add(Player(fight()))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    host.key("F9")
    host.press("Address")
    host.type("my house")
    start_on_port(host, port)
    assert "Type an address such as" in host.words and not is_listening(port) and not host.table.guests


def test_idle_windows_are_not_drawn(party):
    host, guest = seated(party)
    party.until(lambda: not (host.window.update(5) or guest.window.update(5)) and "Waiting for Hal" in guest.words)
    party.until(lambda: not any(player.window.update(0.02) for player in [host, guest] * 30))


def test_chat_shows_for_a_while_stays_in_the_list_and_is_only_text(party):
    host, guest = seated(party)
    guest.key("Ctrl+T")
    guest.type("<b>{0}</b> %s ready?")
    guest.key("Enter")
    party.shows(host, "Gil: <b>{0}</b> %s ready?")
    host.window.update(SHOWN_SECONDS)
    assert "ready?" not in host.words
    host.key("Ctrl+T")
    assert "ready?" in host.words


def test_alt_click_pings_and_moves_nobody(party):
    host, guest = seated(party)
    host.window.settings.speed = 5
    host.send(pygame.KEYDOWN, key=pygame.K_LALT, mod=pygame.KMOD_LALT, unicode="")
    host.click((2, 2))
    host.send(pygame.KEYUP, key=pygame.K_LALT, mod=0)
    ((ping, _),) = party.until(lambda: guest.screen.playback.pings)
    assert (ping.name, ping.at) == ("Hal", (2, 2)) and host.battle.state.figures["Ada"].base.corner == (1, 1)
    host.window.update(1)
    assert host.screen.playback.pings  # however fast the animations are
    host.click((2, 2))
    assert host.battle.state.figures["Ada"].base.corner == (2, 2)


def test_a_guest_is_offered_nothing_that_would_get_it_dropped(party):
    _, guest = seated(party)
    assert not any(map(guest.spots, ("GM", "Options", "Players", "Second screen", "Pause")))
    guest.keys("F8 Ctrl+D F6 F12 Ctrl+S")
    assert not guest.window.dialogs
    guest.key("F5")
    party.shows(guest, "Standing orders")
    assert guest.screen.client.seat.status == "seated"


def test_the_lobby_names_no_unseen_enemy_until_the_host_is_the_gm(party):
    host = party.host(fight(rows=WALLED, fog=True))
    host.key("S")
    host.press("Single figures")
    assert "Grub" not in host.words
    host.keys("Esc G Enter S")
    host.press("Single figures")
    host.press("Yes")
    host.key("Enter")
    assert "Plays Grub (Blue)" in host.words
    host.keys("W Enter A")
    host.press("Blue")
    host.press("The whole side")
    host.keys("Enter A")
    host.press("Blue")
    host.press("Yes")
    host.keys("Enter G")
    party.shows(host, "Over to Red")
    assert "Plays figures that you cannot see (Blue)" in host.words and "Grub" not in host.words


def test_a_friend_is_given_one_hero(party):
    host = party.host()
    host.keys("A Down Down Down Space Enter")
    assert "Plays Ada (Red)" in host.words
    guest = party.join(invitations(host)[1])
    assert party.until(lambda: guest.screen.decision).question.figure == "Ada"
    host.keys("A Down Down Down Space Enter")
    assert "Gil has Ada already." in host.words


def test_an_absent_seat_is_named_and_can_be_handed_to_the_computer(party):
    host, guest = seated(party, choose="Right")
    guest.keys("Esc")
    assert "Leave this table?" in guest.words
    guest.key("Enter")
    party.shows(host, "Waiting for Gil, who is away.")
    host.keys("F9 P")
    party.until(lambda: host.battle.question.side == "Blue")


def test_pause_holds_the_computer_but_not_the_chat(party):
    host = party.host(Red="quick", Blue="quick")
    host.keys("Enter P F9 A Left Enter")
    guest = party.join(invitations(host)[0])
    host.key("Enter")
    answered = host.battle.answered
    guest.key("Ctrl+T")
    guest.type("Why the wait?")
    guest.key("Enter")
    party.shows(host, "Why the wait?")
    assert host.battle.answered == answered
    host.key("P")
    party.until(lambda: host.battle.answered > answered)


def test_a_withdrawn_guest_is_told_and_cannot_join_again(party):
    host = party.host()
    (invitation,) = invitations(host)
    guest = party.join(invitation)
    host.keys("W Enter")
    party.shows(guest, "You have been disconnected")
    assert "The host has withdrawn your invitation." in guest.words
    again = party.join(invitation)
    party.shows(again, "This invitation is wrong, or has been withdrawn.")
    assert "Join a friend's table" in again.words


def test_join_says_what_is_wrong_and_can_be_cancelled(party):
    assert "That is not an invitation." in party.join("hello").words
    with socket.create_server(("127.0.0.1", 0)) as silent:
        invitation = f"spearpoint://127.0.0.1:{silent.getsockname()[1]}/{'s' * 22}/{'f' * 43}"
        guest = party.add(Player())
        guest.key("J")
        guest.type(invitation)
        guest.key("Enter")
        assert "Connecting to 127.0.0.1" in guest.words
        guest.window.connection._seat.download = 1_500_000, 6_000_000
        party.shows(guest, "Pictures are arriving: 1.5 of 6.0 MB.")
        guest.key("Esc")
        assert not (guest.window.connection or guest.window.dialogs)
    party.shows(party.join(invitation), "No table answers at 127.0.0.1")


def test_leaving_asks_and_the_autosave_is_hosted_again_before_any_side_is_shown(party):
    host, guest = seated(party, fight(rows=WALLED, fog=True))
    port = port_of(host)
    host.key("Esc")
    assert "Your guests will be disconnected." in host.words and is_listening(port)
    host.key("L")
    assert not is_listening(port)
    party.shows(guest, "The connection to the host was lost. Trying to reconnect…")
    guest.keys("F3 F5 Ctrl+P Ctrl+T")
    guest.type("Hello?")
    guest.key("Enter")
    assert "Hello?" in guest.words and "has not been sent" in guest.words
    host.key("C")
    assert "Host this battle again?" in host.words and isinstance(host.window.screen, Menu)
    host.key("Enter")
    party.until(lambda: not guest.screen.banner)
    assert host.screen.playback.role.sees == ("Red",) and "Grub" not in host.words


def test_stopping_keeps_the_battle_and_forgets_the_invitations(party):
    host, guest = seated(party)
    port = port_of(host)
    host.keys("F9 X Enter")
    assert not is_listening(port) and host.screen.decision and host.table.local_sides == ("Red", "Blue")
    party.shows(guest, "The host has closed the table.")
    host.keys("Esc L C")
    assert isinstance(host.window.screen, BattleScreen) and not host.window.dialogs


def test_an_unexpected_error_closes_the_port_and_offers_the_way_back(party):
    host, guest = seated(party)
    port = port_of(host)
    host.window.survive(RuntimeError("staged"))
    assert not is_listening(port)
    host.keys("Enter Enter")
    assert is_listening(port)
    guest.window.survive(RuntimeError("staged"))
    guest.keys("Enter Enter")
    party.shows(guest, "Waiting for Hal")


def test_a_remote_gm_sees_everything_and_sets_the_tables_options(party):
    host = party.host(fight(rows=WALLED, fog=True))
    host.keys("A Right Enter")
    gm = party.join(invitations(host)[1])
    assert gm.screen.playback.scene.miniatures.keys() == {"Ada", "Bea", "Grub"} and gm.spots("GM")
    gm.key("F8")
    party.shows(gm, "The GM rules")
    gm.keys("Esc Ctrl+D")
    party.shows(gm, "Table options")
    gm.key("Right")
    party.until(lambda: host.table.seating.own_dice == ["Red"])
    host.keys("S Right Enter")
    party.shows(gm, "The host has changed your seat.")
    assert not gm.window.dialogs and not gm.spots("GM")


def test_everyone_is_shown_the_result_and_the_host_is_asked_before_closing(party):
    host, guest = seated(party)
    host.table.rule(Ruling("remove", "Grub"))
    party.until(lambda: isinstance(host.window.screen, ResultScreen) and "The battle is over" in guest.words)
    assert "Victory for Red" in guest.words and "Still fighting" in guest.words
    host.key("Esc")
    assert "Close the table?" in host.words
    host.key("Enter")
    party.shows(guest, "Disconnected. The host has closed the table.")
    assert "The battle is over" in guest.words


def test_no_frame_waits_for_a_reply_and_the_metres_follow_the_pointer(party, monkeypatch):
    _, guest = seated(party, choose="Right")
    party.until(lambda: guest.screen.decision)
    sent = []

    class Unanswered(Future):
        def result(self, timeout=None):
            raise AssertionError("a frame waited for the host")

    monkeypatch.setattr(guest.screen.client.seat, "send", lambda request: sent.append(request) or Unanswered())
    monkeypatch.setattr("game.ui.battle.map_aids.wait", lambda _, seconds: seconds and Unanswered().result())
    guest.keys("F3 F5 F1")
    for x in 2, 3:
        guest.point((x, 1))
        assert f"walk, {2 * (x - 1)} m" in guest.words  # a square is 2 m
    guest.screen.playback.forget_replies()
    sent.clear()
    guest.point((5, 1))
    assert sum(isinstance(request, GetCard) for request in sent) == 1  # and not one for every figure
