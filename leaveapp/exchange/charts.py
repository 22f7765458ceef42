"""The geometry of a column chart by month, in percent, so that it fits any width and its text keeps its size."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.utils import dateformat
from django.utils.translation import get_language

# The stylesheet has this many colours for series.
MAX_SERIES = 5
BASELINE = 88
TALLEST = 78
BAR_SHARE = Decimal("0.64")

Series = tuple[str, Sequence[Decimal]]


@dataclass(frozen=True)
class Piece:
    series: int
    name: str
    hours: Decimal
    top: Decimal
    height: Decimal


@dataclass(frozen=True)
class Bar:
    month: date
    left: Decimal
    width: Decimal
    pieces: list[Piece]

    @property
    def middle(self) -> Decimal:
        return self.left + self.width / 2

    @property
    def top(self) -> Decimal:
        return self.pieces[-1].top if self.pieces else Decimal(BASELINE)

    @property
    def hours(self) -> Decimal:
        return sum((piece.hours for piece in self.pieces), Decimal(0))

    @property
    def label(self) -> str:
        # Django's short Chinese month names are too wide for twelve on a phone.
        return dateformat.format(self.month, "n月" if (get_language() or "").startswith("zh") else "M")


@dataclass(frozen=True)
class Chart:
    legend: list[str]
    bars: list[Bar]
    baseline: int = BASELINE


def stacked(months: Sequence[date], series: Sequence[Series], rest: str = "") -> Chart:
    """Series that have no colour left are added up under the name `rest`."""
    if len(series) > MAX_SERIES:
        others = zip(*(hours for _name, hours in series[MAX_SERIES - 1 :]), strict=True)
        series = [*series[: MAX_SERIES - 1], (rest, [sum(month, Decimal(0)) for month in others])]
    stacks = [[(name, max(hours[index], Decimal(0))) for name, hours in series] for index in range(len(months))]
    highest = max(sum(hours for _name, hours in stack) for stack in stacks)
    slot = Decimal(100) / len(months)
    bars = []
    for index, (month, stack) in enumerate(zip(months, stacks, strict=True)):
        pieces, top = [], Decimal(BASELINE)
        for number, (name, hours) in enumerate(stack, 1):
            if hours:
                height = round(TALLEST * hours / highest, 2)
                top -= height
                pieces.append(Piece(number, name, hours, top, height))
        bars.append(Bar(month, round(slot * (index + (1 - BAR_SHARE) / 2), 2), round(slot * BAR_SHARE, 2), pieces))
    return Chart([name for name, _hours in series], bars)
