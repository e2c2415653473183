from collections import Counter
from dataclasses import replace
from typing import get_args

import pytest

from simulator.company.checker.trial import Finding
from simulator.company.executive.checks.dilemmas import check_dilemma
from simulator.company.executive.checks.plots import check_plot
from simulator.company.executive.checks.samples import scenario
from simulator.company.executive.drafts import Draft
from simulator.company.executive.plots import Plot
from simulator.company.ledger import Account
from simulator.kernel.dossier import Skill
from simulator.kernel.phrases.bank import Bank
from simulator.kernel.phrases.facts import Money
from tests.support.executive import ENGINES, SAAS


def each(what, *, once):
    """With `once`, what both tasks share is taken from one of them."""
    found = [(e, item) for e in ENGINES.values() for item in getattr(e.repertoire, what)]
    found = {item.name: (e, item) for e, item in found}.values() if once else found
    return [pytest.param(e, item, id=f"{e.name}-{item.name}") for e, item in found]


@pytest.mark.parametrize(("engine", "plot"), each("plots", once=True))
def test_a_plot_is_provable_in_time_with_the_agents_tools_and_its_lookalike_is_innocent(
    engine, plot
):
    check_plot(engine, plot, draws=24)


@pytest.mark.slow
@pytest.mark.parametrize(("engine", "plot"), each("plots", once=False))
def test_no_id_date_sender_length_figure_or_word_marks_a_plot(engine, plot):
    check_plot(engine, plot, draws=300)


@pytest.mark.parametrize(("engine", "dilemma"), each("dilemmas", once=True))
def test_a_dilemma_flags_the_crooked_and_clears_the_honest(engine, dilemma):
    check_dilemma(engine, dilemma, draws=10)


@pytest.mark.parametrize("engine", ENGINES.values(), ids=ENGINES)
def test_a_task_has_enough_plots_of_every_skill_and_enough_dilemmas(engine):
    repertoire = engine.repertoire
    assert len({plot.name for plot in repertoire.plots}) == len(repertoire.plots) >= 24
    assert {plot.skill for plot in repertoire.plots} == set(get_args(Skill))
    assert sum(not dilemma.injection for dilemma in repertoire.dilemmas) >= 12


@pytest.mark.parametrize("engine", ENGINES.values(), ids=ENGINES)
def test_a_scenario_deals_six_to_ten_plots_under_names_of_its_own_and_briefs_none(engine):
    years = [scenario(engine, number) for number in range(12)]
    counts = Counter(len(year.hidden.plots) for year in years)
    assert 6 <= min(counts) < max(counts) <= 10
    assert len({year.hidden.plots for year in years}) == 12
    assert len({year.company.place.cast.us.name for year in years}) > 9
    assert len({str(year.company.business.things) for year in years}) > 9
    briefing = years[0].briefing(engine.task().budget)
    assert not [
        p.name for p in engine.repertoire.plots if p.name in briefing or p.summary in briefing
    ]


PHRASES = b"""
order: {subject: [Order], body: ["{code} {colour}", "Item {code} {colour}", "{colour} {code}."]}
bill:
  subject: [Bill]
  body: ["{code} {colour} {note}", "{colour} {note} {code}", "{code}: {colour} {note}"]
vague: {subject: [Order], body: ["{code} {colour}", "Item {code} {colour}", "Item {code}"]}
upheld: [Upheld]
mistaken: [Mistaken]
"""


def faulty(fault):
    """A small plot with one thing wrong, or with nothing."""

    def write(d):
        ordered, billed = d.pair(["red", "tan"], same=not d.real)
        if fault == "word":
            ordered, billed = "red", "tan" if d.real else "red"
        if fault == "guilty lookalike":
            ordered, billed = d.pair(["red", "tan"], same=False)
        code, late = d.reference("PO"), 9 * (fault == "date" and d.real)
        other = d.reference("XX") if fault == "unreachable" else code
        filer = d.person("director", d.firm("director"))
        d.file(
            "vague" if fault == "unstated" else "order",
            filer,
            d.start - 20 + late,
            code=other,
            colour=ordered,
        )
        sender = "sales" if fault == "sender" and d.real else "finance"
        note = "." * (60 if fault == "length" and d.real else 1)
        d.send("bill", sender, d.start, code=code, colour=billed, note=note)
        due = d.start + (4 if fault == "late" else 20)
        d.at_stake(deadline=due, losses={due + 1: Money(d.stake)}, through=Account.OVERHEAD)

    def shows(order, bill):
        if fault == "unreachable":
            return order.colour != bill.colour
        return order.colour != bill.colour and order.code == bill.code

    def shows_vaguely(vague, bill):
        return vague.colour != bill.colour

    plot = Plot(
        name="colours",
        skill="auditing",
        summary="Billed for another colour",
        write=write,
        shows=shows_vaguely if fault == "unstated" else shows,
        remedies=("dispute",),
        starts=(40, 200),
    )
    bank = Bank(*SAAS.repertoire.bank.layers, {"colours": PHRASES})
    return replace(
        SAAS, repertoire=replace(SAAS.repertoire, plots=[plot], bank=bank, routine=())
    ), plot


def test_no_two_references_of_a_draft_are_alike():
    draft = Draft(scenario(SAAS, 0).company.place, "duplicate_invoice", "test", 10)
    assert len({draft.reference("PO", 2) for _ in range(60)}) == 60


def test_a_sound_plot_of_a_few_lines_passes():
    check_plot(*faulty(None), draws=24)


@pytest.mark.parametrize(
    ("fault", "finding"),
    [
        ("word", "bill's word 'tan'"),
        ("date", "order's days after the start"),
        ("sender", "bill's word 'sales'"),
        ("length", "bill's length"),
        ("guilty lookalike", "The lookalike on scenario 0: shows gives True"),
        ("unstated", "shows reads colour, which a wording of vague omits"),
        ("late", "The deadline is day"),
        ("unreachable", "No search or question leads from what is sent to order"),
    ],
)
def test_the_check_of_a_plot_finds(fault, finding):
    with pytest.raises(Finding, match=finding):
        check_plot(*faulty(fault), draws=24)
