"""Numbers as they are rounded by hand: a half goes away from zero."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from flask_babel import format_decimal, format_percent


def rounded(value: float | Fraction, decimals: int) -> Decimal:
    # By way of nine decimals, since a float may hold a half as a hair less. Plus 0 mends −0.
    return Decimal(f"{float(value):.9f}").quantize(Decimal(10) ** -decimals, ROUND_HALF_UP) + 0


def decimal(value: float | Fraction) -> str:
    return str(format_decimal(rounded(value, 1), "0.0")).replace("-", "−")


def hundredths(value: float | Fraction) -> str:
    return str(format_decimal(rounded(value, 2), "0.00"))


def percent(share: float | Fraction) -> str:
    return str(format_percent(rounded(share, 2)))


def points(value: Fraction) -> str:
    return str(format_decimal(rounded(value, 2), "0.##"))
