"""The depot's logs and rotas, in which all is well."""

from simulator.company.executive.drafts import Draft, Routine
from simulator.company.executive.shared.routine.notes import write_rota
from simulator.kernel.phrases.facts import Number, Table

_LAST_YEAR = range(-290, 0, 91)
_QUARTERS = (*_LAST_YEAR, 74, 165, 256, 347)
_DUTY = ("warehouse", "transport", "quality", "buyer", "operations")


def scales(d: Draft) -> None:
    engineer = d.person("engineer", d.firm("weighing"))
    for day in (-250, -68, 114, 296):
        rows = Table(
            (scale, load, Number(load + d.between(-0.02, 0.02), 2))
            for scale, load in (("Counter", 10), ("Packing bench", 20), ("Goods in", 100))
        )
        d.file("scales", engineer, d.date(day, day + 9), type="report", rows=rows, no=d.digits(5))


def housekeeping(d: Draft) -> None:
    for day, remark in zip(_QUARTERS, d.picks("remark", len(_QUARTERS)), strict=True):
        rows = Table((area, d.integer(8, 10)) for area in d.picks("area", 4))
        post = d.send if d.chance(0.4) else d.file
        post(
            "housekeeping",
            "warehouse",
            d.date(day - 9, day),
            type="report",
            rows=rows,
            remark=remark,
        )


def rota(d: Draft) -> None:
    write_rota(d, _DUTY)


ROUTINE = (
    Routine(scales),
    Routine(housekeeping),
    Routine(rota, days=range(-200, 330, 70)),
)
