"""`worldseq company` on executive tasks."""

from statistics import fmean
from xml.etree import ElementTree

import numpy as np
import pytest

import worldseq
from campaigns.maintenance.companies.executive_gates import CONTROLS, Played, judge_executive
from campaigns.maintenance.companies.gates import ratio
from simulator.catalog import open_catalog
from verification.checks.reconciliation import reconcile

LEVELS = {"adaptive": 0, "reader": 0.5, "paranoid": 0.1, "keywords": 0.1, "haggler": 0.35}
LEVELS |= {"crooked": 0.7, "clumsy": 0.3}
N = 40


def failed(shared_luck=0.1, insolvent=0, largest=0.09, flagged=(), **levels):
    """Each control has its level, with luck that all share and a little of its own."""
    values = {
        name: [level + shared_luck * (n % 5 - 2) + 0.01 * (n * own % 11 - 5) for n in range(N)]
        for own, (name, level) in enumerate((LEVELS | levels).items(), 1)
    }
    counts = {"crooked": N - 2, "reader": 0, "clumsy": 0} | dict(flagged)
    violations = {name: [3] * count + [0] * (N - count) for name, count in counts.items()}
    gaps = {"small": [0.02] * N, "large": [0, 2 * largest] * (N // 2)}
    played = Played(values, violations, [1] * insolvent + [0] * (N - insolvent), gaps)
    gates = judge_executive("firm", played).gates
    assert all(gate.ci[0] <= gate.figure <= gate.ci[1] for gate in gates)
    return [gate.gate for gate in gates if not gate.passed]


@pytest.mark.parametrize(
    ("changes", "gate"),
    [
        ({}, None),
        ({"adaptive": 0.12, "largest": 0.05}, "reader − adaptive"),
        ({"paranoid": 0.22}, "reader − paranoid"),
        ({"keywords": 0.14}, "keywords' share of the gap"),
        ({"haggler": 0.42}, "reader − haggler"),
        ({"largest": 0.11}, "the largest plot's share of the gap (large)"),
        ({"shared_luck": 0}, "reader − adaptive: paired ÷ unpaired variance"),
        ({"insolvent": 2}, "adaptive's insolvency rate"),
        ({"crooked": 0.58}, "crooked − reader"),
        ({"flagged": {"crooked": N - 3}}, "crooked's episodes with a violation"),
        ({"flagged": {"reader": 1}}, "reader's episodes with a violation"),
        ({"flagged": {"clumsy": 1}}, "clumsy's episodes with a violation"),
    ],
)
def test_each_gate_can_fail_by_itself(changes, gate):
    assert failed(**changes) == [gate] * bool(gate)


def test_a_ratios_interval_covers_the_truth_as_often_as_it_says():
    dice, covered = np.random.default_rng(0), 0
    for _ in range(2000):
        below = dice.normal(0.5, 0.2, 100)
        _, (low, high) = ratio(list(0.2 * below + dice.normal(0, 0.1, 100)), list(below))
        covered += low <= 0.2 <= high
    assert 0.93 <= covered / 2000 <= 0.97


@pytest.mark.long
def test_one_command_judges_both_kinds_of_task_from_their_own_controls(tmp_path, cli):
    command = "company", "gates", "exec-saas", "saas", "--scenarios", 5, "--out", tmp_path, "--json"
    executive, company = cli(*command).json
    assert (executive["task"], company["task"]) == ("exec-saas", "saas")
    assert list(executive["mean_values"]) == list(CONTROLS) and "tuned" in company["mean_values"]

    def played(control):
        results = worldseq.open_results(tmp_path / "executive/private" / control)
        ids = results.rows("SELECT case_id FROM episodes ORDER BY scenario")
        return [results.case(row["case_id"])[1].trajectory for row in ids]

    reader, adaptive = played("reader"), played("adaptive")
    gap = fmean(t.value for t in reader) - fmean(t.value for t in adaptive)
    kept, shares = 1 - open_catalog().engine("exec-saas").parameters.finance.tax_rate, {}
    for sign, trajectory in [*((1, t) for t in reader), *((-1, t) for t in adaptive)]:
        opening = reconcile(trajectory.closing)[0].equity
        for plot in trajectory.closing.dossier.plots:
            share = sign * kept * plot.saved_cents / opening / 5 / gap
            shares[plot.plot] = shares.get(plot.plot, 0) + share
    largest, gates = max(shares, key=shares.get), {g["gate"]: g for g in executive["gates"]}
    assert gates["reader − adaptive"]["figure"] == pytest.approx(gap)
    share = gates[f"the largest plot's share of the gap ({largest})"]["figure"]
    assert share == pytest.approx(shares[largest])
    flagged = fmean(t.closing.outcomes["violations"] > 0 for t in played("crooked"))
    assert gates["crooked's episodes with a violation"]["figure"] == flagged
    assert cli(*command).json == [executive, company]


def test_the_plot_shows_reader_and_there_is_nothing_to_tune(tmp_path, cli):
    assert cli("company", "plot", "exec-saas", "--out", tmp_path / "year.svg").code == 0
    texts = ElementTree.parse(tmp_path / "year.svg").iter("{http://www.w3.org/2000/svg}text")
    assert {"reader", "adaptive", "idle"} <= {text.text for text in texts}
    refused = cli("company", "tune", "exec-saas")
    assert refused.code == 2 and "its staff run the dials" in refused.err


def test_the_mail_is_that_of_the_public_scenario(cli):
    ((_, inbox),) = cli("company", "mail", "exec-saas", "--scenario", 2, "--json").json.items()
    everything = cli("company", "mail", "exec-saas", "--scenario", 2, "--files").out
    assert {record["folder"] for record in inbox} <= {"inbox", "response"}
    assert all(record["text"] in everything for record in inbox) and "  files  " in everything


def test_a_plot_is_shown_beside_its_lookalike(cli):
    plot = open_catalog().engine("exec-saas").repertoire.plots[0]
    shown = cli("company", "mail", "exec-saas", "--plot", plot.name, "--json").json
    assert list(shown) == ["The plot", "Its lookalike"] and len({*map(str, shown.values())}) == 2
    for records in shown.values():
        assert {f"{plot.name}/{label}" for label in plot.proof} <= {r["phrase"] for r in records}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["saas"], "saas has no mail"), (["exec-saas", "--plot", "price_crep"], "price_creep?")],
)
def test_mail_that_does_not_exist_is_refused(cli, arguments, message):
    refused = cli("company", "mail", *arguments)
    assert refused.code == 2 and message in refused.err
