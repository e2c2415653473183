"""The ways in which people write numbers and dates. Each spelling has exactly one reading."""

from simulator.billing.ops.shop import Shop
from simulator.billing.resources.invoicing.periods import as_datetime

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
# Not from `strftime`, whose names follow the locale.
_MONTHS = """January February March April May June July August September October November
December""".split()  # noqa: SIM905


def in_words(number: int) -> str:
    """Below a million."""
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if number >= size:
            head, rest = f"{in_words(number // size)} {name}", number % size
            return f"{head} {'and ' * (rest < 100)}{in_words(rest)}" if rest else head
    if number < 20:
        return _SMALL[number]
    return _TENS[number // 10 - 2] + (f"-{_SMALL[number % 10]}" if number % 10 else "")


def amount(shop: Shop, cents: int) -> str:
    dollars = cents // 100
    exact = f"{dollars:,}.{cents % 100:02}"
    spellings = [f"${exact}", f"USD {exact}", f"{exact.replace(',', '')} USD"]
    if not cents % 100:
        spellings += [f"${dollars}", f"US${dollars:,}", f"{dollars:,} dollars"]
        spellings += [f"{in_words(dollars)} dollars"] * 2
    if dollars > 1000 and not cents % 1000:
        spellings.append(f"${dollars / 1000:g}k")
    return shop.choice(spellings)


def percent(shop: Shop, whole: int) -> str:
    words = in_words(whole)
    return shop.choice(
        (
            *(f"{whole}%", f"{whole} percent", f"{words} per cent", f"{words} percent"),
            *(f"{whole} cents in the dollar", f"{100 * whole:,} basis points"),
        )
    )


def date(shop: Shop, moment: int) -> str:
    when = as_datetime(moment)
    day, month = when.day, _MONTHS[when.month - 1]
    nth = f"{day}{'th' if 10 < day < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"
    return shop.choice(
        (
            *(f"{day} {month}", f"{month} {day}", f"{month[:3]} {nth}", f"the {nth} of {month}"),
            *(f"{day} {month[:3]} {when.year}", iso_date(moment)),
        )
    )


def iso_date(moment: int) -> str:
    return as_datetime(moment).date().isoformat()


def phone(shop: Shop, digits: str) -> str:
    """Write a phone number in a layout drawn at random. `digits` are its last ten digits."""
    layouts = ("({}) {}-{}", "{}-{}-{}", "+1 {} {} {}", "{}.{}.{}")
    return shop.choice(layouts).format(digits[:3], digits[3:6], digits[6:])


def digit_by_digit(digits: str) -> str:
    return " ".join(_SMALL[int(digit)] for digit in digits)
