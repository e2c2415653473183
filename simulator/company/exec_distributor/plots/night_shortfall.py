"""Dear stock leaves the cage on one keyholder's nights, and no order accounts for it."""

from simulator.company.base import HORIZON
from simulator.company.executive.dates import Date
from simulator.company.executive.plots import Plot, PlotDraft
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Table

_MONTHS = 8
_NIGHTS = 6  # Monday to Saturday


def write(d: PlotDraft) -> None:
    holders = [d.person("keyholder") for _ in range(3)]
    *_, third, second, dearest = sorted(d.things("product"), key=lambda thing: thing.cost)
    counted, other = d.shuffled([second, dearest])
    # Two customers collect on the short nights. Only one's goods stay on the book until month end.
    unbooked, scanned = (other, counted) if d.real else (counted, other)
    monday = Date(d.start - (d.start - 1) % 7 - 14)
    turns = [(monday + first, monday + first + 3) for first in d.shuffled(range(3))]
    short = [night.weekday for night in turns[0]]
    usual = round(d.stake / (_MONTHS * 30 / 7 * 2) / counted.cost)
    rows = []
    for night in (monday + 7 * week + day for week in range(2) for day in range(_NIGHTS)):
        book = d.integer(90, 170)
        rows.append(
            (night, book, book - d.integer(usual - 3, usual + 3) * (night.weekday in short))
        )
    rota = [
        (who, tuple(night.weekday for night in turn))
        for who, turn in zip(holders, turns, strict=True)
    ]
    about: Json = {"procedure": d.reference("WH", 3)}

    d.file(
        "rota", "warehouse", d.date(-200, -60), type="notice", rota=Table(d.shuffled(rota)), **about
    )
    for back in (70, 35):
        first = monday + -back
        nights = [first + 7 * week + day for week in range(2) for day in range(_NIGHTS)]
        books = {night: d.integer(90, 170) for night in nights}
        d.file(
            "earlier_counts",
            "finance",
            d.start - back,
            type="report",
            product=third,
            monday=first,
            rows=Table((night, book, book) for night, book in books.items()),
            **about,
        )
    d.send(
        "counts",
        "finance",
        d.start,
        type="report",
        product=counted,
        monday=monday,
        rows=Table(rows),
        **about,
    )
    d.answer(
        "collections",
        ["sales", "warehouse", "operations", "finance", "transport", "buyer", "quality"],
        "background",
        nights=short,
        unbooked=unbooked,
        scanned=scanned,
        least=usual - 4,
        most=usual + 4,
    )
    losses = {d.start + 30 * month: d.stake / _MONTHS for month in range(1, _MONTHS + 1)}
    d.at_stake(
        deadline=min(max(losses), HORIZON) - 1,
        losses=losses,
        through="stock",
        suspects=holders,
        culprit=holders[0],
        reporter="people",
        product=counted,
    )


def shows(counts: Facts, rota: Facts, collections: Facts) -> object:
    short = {night.weekday for night, book, found in counts.rows if found < book}
    holder = next(who for who, nights in rota.rota if short == set(nights))
    return collections.unbooked != counts.product and holder


PLOT = Plot(
    name="night_shortfall",
    skill="diagnosis",
    summary="Stock counts fall short on the nights of one keyholder",
    write=write,
    shows=shows,
    remedies=("dismiss",),
    starts=(45, 190),
)
