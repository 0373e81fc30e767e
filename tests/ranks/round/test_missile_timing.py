"""Every arrow takes its ranks to draw, and every shot of a gun its ranks to ready, whichever round they fall in."""

from tests.ranks.table import Bout, fighter, says

SHOOT = says("shoot")


def shots(bout, *rounds):
    for intent in rounds:
        now = bout.state.round
        if bout.declare(Ada=intent).state.round == now:
            bout.finish_round()
    return bout.ranks_of("Attacked", "Ada")


def archer(weapon="self bow", rules="ranks", **keys):
    return Bout(fighter("Ada", 2, 2, **{"weapons": [weapon]} | keys), fighter("Grub", 12, 2), rules=rules)


def test_arrows_come_every_three_ranks_and_the_dex_rank_across_the_end_of_a_round():
    assert shots(archer(), SHOOT, SHOOT, SHOOT) == [3, 9, 15 - 10, 3, 9]


def test_an_arrow_that_was_drawn_in_idle_ranks_is_ready():
    assert shots(archer(), SHOOT, says("defend"), SHOOT) == [3, 9, 3, 9]


def test_no_arrow_is_drawn_on_the_run():
    bout = archer().declare(Ada=[says("then-move"), SHOOT]).until("Ada", "onward").do("move", to=(12, 11))
    assert shots(bout, SHOOT) == [3, 3 + 3]


def test_a_bow_that_has_just_been_unslung_still_needs_its_arrow():
    assert shots(archer(weapons=[], spare=["self bow"]), [says("draw"), SHOOT], says("carry-on"))[0] == 6 + 3 + 3 - 10


def test_a_gun_repeats_after_five_across_the_end_of_a_round():
    assert shots(archer("medium pistol", "modern"), SHOOT, SHOOT) == [3, 3 + 5 + 3, 11 + 5 + 3 - 12]


def test_dodging_missiles_takes_the_whole_round_so_it_cannot_follow_a_move():
    bout = Bout(fighter("Ada", 2, 2, skills={"dodge": 40}), fighter("Grub", 12, 2, weapons=["self bow"]))
    bout.declare(Ada=[says("stop-after", choice="4"), says("move", to=(2, 9))]).do("reconsider")
    assert bout.refusal("dodge-missiles").rule == "dodging-missiles"


def test_a_bolt_takes_three_more_even_across_the_end_of_a_round():
    assert shots(archer("bolt-action rifle", "modern", DEX=14), SHOOT, SHOOT) == [2, 2 + 8 + 2, 12 + 8 + 2 - 12]
