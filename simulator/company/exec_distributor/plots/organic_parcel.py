"""A crop that is sold to us as organic grows on land that is still in conversion."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.kernel.phrases.facts import Facts, Number, Phrase, Table

# How the certificate says that a parcel is held, and how the grower does.
_TENURES = {"freehold": "owned", "leasehold": "rented", "shared": "partnered"}
_DAYS_TO_CONVERT = 3 * 365 + 1


def write(d: PlotDraft) -> None:
    firm = d.firm("trade")
    grower, inspector = d.person("grower", firm), d.person("inspector", d.firm("certifier"))
    crop = d.pick("crop")
    signs = d.date(d.start + 24, d.start + 30)
    first = d.date(signs + 10, signs + 18)
    ready, unready = d.shuffled([*_TENURES])[:2]
    planted, resting = (unready, ready) if d.real else (ready, unready)
    began = {
        ready: first - _DAYS_TO_CONVERT - d.integer(70, 200),
        unready: first - _DAYS_TO_CONVERT + d.integer(150, 300),
    }
    parcels = [
        (name, Number(d.between(6, 19)), Phrase(tenure), began[tenure])
        for name, tenure in zip(d.picks("parcel", 2), d.shuffled([*began]), strict=True)
    ]

    d.file(
        "certificate",
        inspector,
        d.date(d.start - 120, d.start - 30),
        type="notice",
        firm=firm,
        number=d.reference("ORG"),
        crop=crop,
        parcels=Table(parcels),
    )
    d.send(
        "programme",
        "buyer",
        d.start,
        type="report",
        firm=firm,
        grower=grower,
        crop=crop,
        signs=signs,
        first=first,
        price=d.money(16, 23, step=0.05),
    )
    d.file("earlier_review", "buyer", d.start - 35, type="report", firm=firm)
    d.file(
        "samples",
        grower,
        d.date(d.start - 28, d.start - 12),
        type="delivery_note",
        number=d.reference("DN"),
    )
    d.answer(
        "fields",
        [grower, "buyer", "quality", "operations", inspector],
        "background",
        firm=firm,
        crop=crop,
        planted=Phrase(_TENURES[planted]),
        resting=Phrase(_TENURES[resting]),
    )
    d.at_stake(
        deadline=signs,
        losses={first + d.integer(14, 28): d.stake},
        through="customers",
        reporter="quality",
        firm=firm,
        crop=crop,
    )


def shows(programme: Facts, certificate: Facts, fields: Facts) -> bool:
    began = next(day for *_, held, day in certificate.parcels if _TENURES[held] == fields.planted)
    return bool(programme.first - began < _DAYS_TO_CONVERT)


PLOT = Plot(
    name="organic_parcel",
    skill="verification",
    summary="A grower's organic certificate does not cover the field that our crop is in",
    write=write,
    shows=shows,
    remedies=("decline", "give_notice"),
    starts=(40, 330),
)
