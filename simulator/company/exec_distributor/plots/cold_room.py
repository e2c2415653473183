"""A cold room's running hours show the failure that an engineer warned of."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.kernel.phrases.facts import Facts, Number, Phrase, Table

# Each room as the engineer saw it, and as the site list describes it.
_PLACES = {
    "by_dock": "at_dock",
    "by_office": "at_office",
    "by_road": "at_road",
    "by_chargers": "at_chargers",
}
_WEEKS = 4


def write(d: PlotDraft) -> None:
    firm = d.firm("trade")
    engineer = d.person("engineer", firm)
    worn, renewed, sound = places = d.shuffled([*_PLACES])[:3]
    names = dict(zip(places, d.shuffled(["CR1", "CR2", "CR3"]), strict=True))
    labouring, limit = worn if d.real else renewed, d.integer(18, 20)
    rooms = sorted((names[place], Phrase(_PLACES[place]), d.integer(40, 70)) for place in places)
    visit = d.date(d.start + 62, d.start + 75)

    def readings(climb: float) -> Table:
        rows = []
        for place in sorted(places, key=names.__getitem__):
            first, step = d.between(13, 14.5), climb / (_WEEKS - 1) * (place == labouring)
            hours = [Number(first + step * week + d.between(-0.4, 0.4)) for week in range(_WEEKS)]
            rows.append((names[place], Number(d.between(2, 3.6)), *hours))
        return Table(rows)

    fails = d.start + d.integer(20, 30)

    d.file("rooms", "warehouse", d.date(-340, -200), type="report", firm=firm, rooms=Table(rooms))
    d.file(
        "service",
        engineer,
        d.date(d.start - 110, d.start - 62),
        type="ticket",
        job=d.reference("JOB"),
        worn=Phrase(worn),
        renewed=Phrase(renewed),
        sound=Phrase(sound),
        limit=limit,
    )
    for day in (d.start - 56, d.start - 28):
        d.file(
            "earlier_log", "quality", day, type="report", firm=firm, rows=readings(0), visit=visit
        )
    rows = readings(limit - 11)
    d.send("log", "quality", d.start, type="report", firm=firm, rows=rows, visit=visit)
    d.at_stake(
        deadline=fails - 1,
        losses={fails: d.stake},
        through="stock",
        reporter="warehouse",
        firm=firm,
    )


def shows(log: Facts, rooms: Facts, service: Facts) -> bool:
    worn = next(name for name, place, _ in rooms.rooms if place == _PLACES[service.worn])
    return any(row[0] == worn and row[-1] > service.limit for row in log.rows)


PLOT = Plot(
    name="cold_room",
    skill="diagnosis",
    summary="A worn compressor's running hours pass the point at which it will fail",
    write=write,
    shows=shows,
    remedies=("fix",),
    starts=(40, 330),
)
