"""Numbers and names as every report, page and message writes them."""

from decimal import Decimal

_NOTHING = "–"


def figure(number: float, sign: str = "-") -> str:
    """Three significant digits, or whole units from 100 up."""
    number += 0.0  # turns -0.0 into 0.0
    if abs(number) >= 99.95:
        return f"{number:{sign},.0f}"
    return f"{number:{sign}#.3g}" if number else "0"


def confidence(alpha: float) -> str:
    """The confidence level as a percentage, with enough decimals that it never rounds to 100%."""
    decimals = max(1, len(str(int(1 / alpha))) - 1)
    return f"{100 * (1 - alpha):.{decimals}f}".rstrip("0").removesuffix(".") + "%"


def number(value: float | None, sign: str = "-") -> str:
    return _NOTHING if value is None else figure(value, sign).replace("-", "−")


def whole(value: int) -> str:
    return f"{value:,}"


def amount(money: float | None) -> str:
    """A sum of money: to the cent from 1 up, and below that to three digits, with no exponent."""
    if not money or money < 0:
        return number(money)
    return f"{money:,.2f}" if money >= 1 else f"{Decimal(figure(money)):f}"


def percent(share: float | None) -> str:
    """A share as a percentage. It is never rounded to 0% or to 100%."""
    if share is None:
        return _NOTHING
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{100 * share:.1f}".removesuffix(".0") + "%"


def interval(ends: tuple[float, float] | None) -> str:
    return _NOTHING if ends is None else " to ".join(number(end, "+") for end in ends)


def p_value(p: float | None) -> str:
    return _NOTHING if p is None else "<0.0001" if p < 0.0001 else f"{p:#.2g}"


def duration(seconds: float) -> str:
    unit, size = ("h", 3600) if seconds >= 5400 else ("min", 60) if seconds >= 90 else ("s", 1)
    return f"{seconds / size:,.1f} {unit}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def one_line(value: object) -> str:
    """A value's text, with a space for each line break or other control character."""
    return "".join(c if c.isprintable() else " " for c in str(value))


def shorten(label: str, length: int) -> str:
    """A label cut to `length` in the middle, because names tend to differ at their ends."""
    if len(label) <= length:
        return label
    return f"{label[: length // 2]}…{label[length // 2 + 1 - length :]}"
