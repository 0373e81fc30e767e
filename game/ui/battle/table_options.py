"""The dialog in which the host or the GM chooses who rolls real dice, and how much of an enemy's card is shown."""

from functools import partial

from msgspec.structs import replace

from game.ui.battle.client import SeatClient
from game.ui.option_rows import DICE_CHOICES, DICE_NOTE, OptionRow, OptionsDialog
from game.ui.screen import Host
from game.view.requests import SetOwnDice, SetWholeCards, TableOptions

_CARDS = {"Whole": True, "Only what can be observed": False}


class TableOptionsDialog(OptionsDialog):
    """Each change is sent at once."""

    def __init__(self, host: Host, client: SeatClient, options: TableOptions) -> None:
        note = f"{DICE_NOTE} If nobody has acted yet, the battle begins again, so that they make its first rolls too."
        super().__init__(host, "Table options", self._rows, note)
        self._client, self._chosen = client, options

    def _rows(self) -> list[OptionRow]:
        chosen = self._chosen
        dice = [
            OptionRow(label, DICE_CHOICES, seat in chosen.own_dice, partial(self._set_real_dice, seat))
            for seat, label in chosen.dice_seats.items()
        ]
        return [*dice, OptionRow("Enemies' cards", _CARDS, chosen.whole_cards, self._set_whole_cards)]

    def _set_real_dice(self, seat: str, are_real: bool) -> None:
        if are_real != (seat in self._chosen.own_dice):
            self._chosen = replace(self._chosen, own_dice=tuple({*self._chosen.own_dice} ^ {seat}))
            self._client.request(SetOwnDice(self._chosen.own_dice))

    def _set_whole_cards(self, are_whole: bool) -> None:
        self._chosen = replace(self._chosen, whole_cards=are_whole)
        self._client.request(SetWholeCards(are_whole))
