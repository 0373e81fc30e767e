"""The records that an export is made from. The modules that paint an export have nothing else."""

from dataclasses import dataclass

from game.board.map import Map
from game.engine.display import AreaTemplate, Card
from game.view.position import Briefing, Position


@dataclass(frozen=True)
class GmSecrets:
    """What a GM's export marks. The notes on single squares are in the map."""

    notes: str
    secret_doors: frozenset[int]
    figure_labels: dict[str, str]  # "hidden", or the round in which the figure arrives


@dataclass(frozen=True)
class ExportContents:
    briefing: Briefing
    position: Position
    cards: tuple[Card, ...]
    area_templates: tuple[AreaTemplate, ...]
    secrets: GmSecrets | None = None  # only for the GM

    @property
    def map(self) -> Map:
        return self.position.ground.map

    @property
    def secret_doors(self) -> frozenset[int]:
        """Return the numbers of the doors to mark as secret. A players' export has none."""
        return self.secrets.secret_doors if self.secrets else frozenset()

    @property
    def figure_labels(self) -> dict[str, str]:
        """Return a label for each figure that is hidden or has yet to arrive. A players' export has none."""
        return self.secrets.figure_labels if self.secrets else {}
