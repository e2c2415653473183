import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import worldseq
from campaigns.maintenance.companies.gates import judge
from simulator.catalog import COMPANIES, SUITES, bundled_engines

HARBOUR = Path(__file__).parents[4] / "examples/worlds/harbour-town"
LEVELS = {
    "idle": -0.4,
    "random": -0.5,
    "tuned": 0.1,
    "adaptive": 0.4,
    "informed": 0.6,
    **dict.fromkeys(["fire-sale", "max-leverage", "max-price", "accept-all"], 0.2),
}
SOLVENT = [False] * 40


def values(shared_luck=0.1, **levels):
    """Each control's level, with luck that all share and a little of its own."""
    return {
        name: [
            level + shared_luck * (n % 5 - 2) + 0.01 * (n * (own + 1) % 11 - 5) for n in range(40)
        ]
        for own, (name, level) in enumerate((LEVELS | levels).items())
        if level is not None
    }


def failed(*arguments):
    return [gate.gate for gate in judge("firm", *arguments).gates if not gate.passed]


def test_a_company_that_separates_its_controls_passes():
    assert judge("firm", values(), SOLVENT).passed


@pytest.mark.parametrize(
    ("changes", "gate"),
    [
        ({"random": 0.1}, "tuned − random"),
        ({"tuned": 0.32}, "adaptive − tuned"),
        ({"informed": 0.48}, "informed − adaptive"),
        ({"idle": 0.02}, "idle's mean value"),
        ({"max-price": 0.45}, "adaptive − max-price"),
        ({"fire-sale": None}, "adaptive − fire-sale"),
        ({"shared_luck": 0}, "adaptive − tuned: paired ÷ unpaired variance"),
    ],
)
def test_each_gate_can_fail_by_itself(changes, gate):
    assert failed(values(**changes), SOLVENT) == [gate]


def test_five_percent_insolvent_is_too_many():
    assert failed(values(), [True] * 2 + SOLVENT[2:]) == ["adaptive's insolvency rate"]


@pytest.mark.long
def test_the_command_judges_the_store_of_a_campaign_with_a_world_package(tmp_path, cli):
    (task, *_) = [t["name"] for t in worldseq.list_catalog(HARBOUR)["tasks"][len(COMPANIES) :]]
    command = "company", "gates", task, "--world-package", HARBOUR, "--scenarios", 5, "--json"
    outcome = cli(*command, "--out", tmp_path)
    (company,) = outcome.json
    assert outcome.code == (0 if company["passed"] else 1)
    sql = "SELECT policy, avg(value) AS mean FROM episodes GROUP BY policy"
    stored = {
        row["policy"]: row["mean"] for row in worldseq.open_results(tmp_path / "campaign").rows(sql)
    }
    assert company["mean_values"] == pytest.approx(stored) and len(stored) == 9
    assert cli(*command, "--out", tmp_path).json == outcome.json
    assert worldseq.verify_results(tmp_path / "campaign/private/tuned").episodes == 5


def test_the_plot_is_a_file_of_its_own_and_overwrites_nothing(tmp_path, cli):
    assert cli("company", "plot", "distributor", "--out", tmp_path / "year.svg").code == 0
    texts = ElementTree.parse(tmp_path / "year.svg").iter("{http://www.w3.org/2000/svg}text")
    assert {"adaptive", "tuned", "idle"} <= {text.text for text in texts}
    assert cli("company", "plot", "distributor", "--out", tmp_path / "year.svg").code == 2


@pytest.mark.slow
def test_a_poor_search_returns_the_committed_dials(cli):
    size = "--rounds", 1, "--candidates", 2, "--each", 1
    found = json.loads(cli("company", "tune", "distributor", *size, "--workers", 2, "--json").out)
    assert found["dials"] == bundled_engines("distributor")[2].constant.tuned


@pytest.mark.slow
@pytest.mark.parametrize("task", COMPANIES)
def test_every_bundled_company_passes_the_gates_on_fresh_scenarios(task, tmp_path):
    (company,) = worldseq.admission_gates([task], out=tmp_path, workers=2)
    assert [gate for gate in company.gates if not gate.passed] == []
    assert task in SUITES["executive"] or 0.3 <= company.mean_values["adaptive"] <= 1
