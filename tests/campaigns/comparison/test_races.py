"""Sequential campaigns, played without Prefect: who plays on, the reports, and their reveals."""

import json
import shutil

import pytest

from campaigns.comparison.campaign import Campaign
from campaigns.comparison.plans.checking import draft_plan
from campaigns.comparison.races import draft_race, policies_of, prepare_race
from campaigns.comparison.reports.commitments import commit, public_log, records_of
from campaigns.comparison.reports.reveal import reveal
from campaigns.comparison.reports.writing import write_report
from campaigns.runtime.errors import CapReachedError
from campaigns.runtime.meter import watching
from campaigns.runtime.options import RunOptions
from simulator.kernel.errors import IncompleteRunError, InputError
from tests.campaigns.comparison.reports.published import Published
from tests.support.agents import process_agent
from tests.support.campaigns import run, write_plan
from tests.support.racing import WastefulModels
from verification.formats.attempts import Attempts
from worldseq import open_results

pytestmark = pytest.mark.xdist_group("races")  # so that one process alone plays `raced`

OPTIONS = RunOptions(dashboard=False, workers=2)
slow = pytest.mark.slow
PRICE = {"input": 1, "output": 2}
_TIMED = {"commitments": True, "policies": {"__all__": {"seconds", "suspensions", "waits"}}}


def reopened(folder):
    return Campaign(folder / "race", folder / "control.json")


def reported(campaign):
    with campaign.verifying(OPTIONS) as verification:
        verification.replay_all()
        return write_report(campaign, verification)


@pytest.fixture(scope="module")
def raced(tmp_path_factory):
    """One registration, played straight through in `whole`, and stopped by a cap in `capped`."""
    top = tmp_path_factory.mktemp("races")
    whole, capped, stopped, news = top / "whole", top / "capped", top / "stopped", []
    with WastefulModels() as endpoint, pytest.MonkeyPatch.context() as patch:
        patch.setenv("LOOPBACK_KEY", endpoint.key)
        shared = {"base_url": endpoint.url, "api_key_env": "LOOPBACK_KEY", "price": PRICE}
        shared["max_output_tokens"] = 500
        entrants = [(None, f"openai-chat:m{surveys}") for surveys in (8, 1, 16)]
        plan = {"policies": policies_of(entrants, shared, ()), "tasks": ["saas"], "scenarios": 30}
        prepare_race(
            draft_race(plan, {}, whole / "race"), whole / "race", whole / "control.json", OPTIONS
        )
        shutil.copytree(whole, capped)
        with watching(lambda reading: reading.is_news and news.append(reading.stage)):
            unbroken = reported(run(reopened(whole), workers=2))
        cost = endpoint.bill.total.cost(**PRICE, cached=1, cache_write=1)
        endpoint.bill.clear()
        endpoint.caches.clear()
        with pytest.raises(CapReachedError):
            run(reopened(capped), workers=2, max_cost=0.7 * cost)
        assert endpoint.bill.total.cost(**PRICE, cached=1, cache_write=1) <= 0.7 * cost
        interim = reported(reopened(capped))
        shutil.copytree(capped, stopped)
        continued = reported(run(reopened(capped), workers=2))
        assert endpoint.bill.total.cost(**PRICE, cached=1, cache_write=1) == pytest.approx(cost)
    for folder in (whole, stopped):
        reveal(reopened(folder))
    return {
        "top": top,
        "unbroken": unbroken,
        "interim": interim,
        "continued": continued,
        "news": news,
    }


@pytest.mark.long
def test_a_race_finds_the_best_and_stops(raced):
    report = raced["unbroken"]
    assert (report.answer.best, report.race.ended) == ("m1", "goal")
    assert report.answer.sentence == "m1 is the best of the 3, by wins."
    assert [row.policy for row in report.leaderboard] == ["m1", "m8", "m16"]
    assert [row.policy for row in report.references] == ["adaptive", "tuned", "idle"]
    best = report.leaderboard[0]
    assert best.rank == (1, 1) and best.profit < 0 < best.cost_per_episode
    assert 9 <= best.episodes == report.scenarios < 30
    assert "Spent 0." in raced["news"][0] and "more rounds, costing" in raced["news"][0]
    results = open_results(raced["top"] / "whole/race")
    played = sum(row.episodes for row in (*report.leaderboard, *report.references))
    assert results.finished and len(results.rows("SELECT 1 FROM episodes")) == played


@pytest.mark.long
def test_a_cap_leaves_a_valid_report_and_going_on_gives_that_of_an_unbroken_race(raced):
    interim, unbroken = raced["interim"], raced["unbroken"]
    assert interim.race.ended is None and 0 < interim.race.rounds < unbroken.race.rounds
    assert any("short of its goal" in warning for warning in interim.warnings)
    assert raced["continued"].model_dump(exclude=_TIMED) == unbroken.model_dump(exclude=_TIMED)


@pytest.mark.long
@pytest.mark.parametrize("name", [pytest.param("whole", marks=slow), "stopped"])
def test_a_reveal_recomputes_a_race_whether_or_not_it_ended(raced, tmp_path, name):
    assert Published(raced["top"] / name / "race", tmp_path).verify().claims == 3


@pytest.mark.long
def test_a_race_that_was_revealed_cannot_go_on(raced, tmp_path):
    moved = shutil.copytree(raced["top"] / "stopped", tmp_path / "moved")
    shutil.rmtree(moved / "race/revealed")
    with pytest.raises(InputError, match="no longer secret"):
        run(reopened(moved))


def test_a_race_that_ends_undecided_names_a_clear_lead(tmp_path):
    policies = {name: name for name in ("adaptive", "idle", "careless")}
    plan = {"policies": policies, "tasks": ["credit-note"], "references": False, "scenarios": 7}
    out = tmp_path / "race"
    prepare_race(draft_race(plan, {}, out), out, tmp_path / "control.json", OPTIONS)
    answer = reported(run(reopened(tmp_path))).answer
    assert answer.best is None and "though adaptive leads" in answer.sentence
    assert answer.sentence.endswith("by 7 wins to 0.")


@pytest.mark.long
def test_a_crashing_entrant_stops_a_race_once_and_is_then_beaten(tmp_path):
    policies = {
        "broken": str(process_agent(tmp_path / "agent", "crash", capabilities=["billing"])),
        "sound": "adaptive",
    }
    plan = {"policies": policies, "tasks": ["duplicate-charge", "credit-note"], "references": False}
    out = tmp_path / "race"
    prepare_race(draft_race(plan, {}, out), out, tmp_path / "control.json", OPTIONS)
    with pytest.raises(IncompleteRunError, match="three times in a row"):
        run(reopened(tmp_path))
    early = reported(reopened(tmp_path)).answer
    assert (early.best, early.cheapest) == (None, None) and "too little" in early.sentence
    report = reported(run(reopened(tmp_path)))
    assert (report.answer.best, report.race.rounds) == ("sound", 5)
    assert all(row.pass_k for row in report.billing)


def test_the_price_of_a_local_model_does_not_replace_a_listed_one():
    entrants = [(None, "openai:gpt-4o"), (None, "ollama:small")]
    paid, local = policies_of(entrants, {"price": {"input": 0, "output": 0}}, ()).values()
    assert paid.price is None and local.price.input == 0


def test_bare_names_beside_a_base_url_are_models_as_they_are_for_eval():
    served = {"base_url": "http://127.0.0.1:9/v1"}
    names = "qwen2.5:7b", "big=meta/llama", "Tuned", "mine.json"
    policies = policies_of([(None, name) for name in names], served, ())
    assert [each.model for each in policies.values()] == ["qwen2.5:7b", "meta/llama", None, None]
    assert policies["big"].base_url == served["base_url"]
    with pytest.raises(InputError, match="no entrant is one"):
        policies_of([(None, "idle"), (None, "tuned")], served, ())


def test_a_race_too_short_for_a_verdict_warns_and_its_rule_cannot_be_changed(tmp_path):
    plan = {"policies": {"a": "idle", "b": "tuned"}, "tasks": ["saas"], "scenarios": 7}
    out, control, news = tmp_path / "race", tmp_path / "control.json", []
    with watching(lambda reading: news.append(reading.stage)):
        prepare_race(draft_race(plan, {}, out), out, control, OPTIONS)
    assert "Even 7 wins in 7" in news[0]
    with pytest.raises(InputError, match="stopping changed"):
        prepare_race(draft_race(plan, {"margin": 0.1}, out), out, control, OPTIONS)


@pytest.mark.long
@pytest.mark.parametrize(
    ("is_cut", "cause"),
    [
        (lambda case: case.scenario == 5, "a round or an entrant was cut"),
        pytest.param(
            lambda case: case.policy == "m16", "a round or an entrant was cut", marks=slow
        ),
        pytest.param(lambda case: case.scenario >= 7, "is not what the episodes give", marks=slow),
    ],
    ids=["a round", "an entrant", "the last rounds"],
)
def test_a_reveal_from_which_something_was_cut_is_refused(raced, tmp_path, is_cut, cause):
    published = Published(raced["top"] / "whole/race", tmp_path)
    registration, log = published.registration, published.revealed / "attempts.jsonl"
    records = records_of(registration.design, Attempts.read(log))
    for record in (record for record in records if is_cut(record.case)):
        (published.revealed / f"journals/case-{record.case.id}.json").unlink()
    kept = [record for record in records if not is_cut(record.case)]
    log.write_bytes(public_log(registration, kept))
    commitments = commit(registration, kept).as_json()
    published.edit("public/report.json", lambda report: report.update(commitments=commitments))
    published.refuses(cause)


def test_entrants_are_labelled_by_model_and_prompt(tmp_path):
    given = ["openrouter:acme/big:free", "mine=openai:x", "{model: 'openai:x', reasoning: high}"]
    given += ["bots/v2/agent.json", "idle", "idle", "idle-2=tuned"]
    policies = policies_of(
        [(None, each) for each in given], {"temperature": 0}, ["none", "a/terse.md"]
    )
    assert list(policies) == [
        *("big-free", "big-free.terse", "mine", "mine.terse", "x.high", "x.terse.high"),
        *("v2", "idle", "idle-2", "idle-2-2"),
    ]
    assert (policies["mine.terse"].prompt, policies["mine"].temperature) == ("a/terse.md", 0)


def test_all_pairs_takes_options_and_stands_beside_other_claims(tmp_path):
    claims = [
        {
            "candidate": "a",
            "baseline": "b",
            "metric": "cost",
            "kind": "Non-Inferiority",
            "margin": 1,
        },
        {"all_pairs": {"by": "Wins"}},
        {"all_pairs": True, "metric": "tokens"},
    ]
    plan = write_plan(tmp_path, {"a": "idle", "b": "tuned", "c": "adaptive"}, claims=claims)
    design = draft_plan(plan).design
    assert [(c.metric, c.by, c.ranks, c.higher_is_better) for c in design.claims] == [
        ("cost", None, None, False),
        *[("value", "wins", True, True)] * 3,
        *[("tokens", None, None, False)] * 3,
    ]
    assert design.ranking and design.stopping is None


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"goal": "best"}, "goal needs stopping: sequential"),
        (
            {"claims": [{"all_pairs": {"by": "wins", "kind": "equivalence", "margin": 1}}]},
            "by mean",
        ),
        ({"claims": [{"all_pairs": True, "candidate": "a"}]}, "takes no candidate"),
        ({"claims": ["all_pairs", {"candidate": "a", "baseline": "b"}]}, "repeats an earlier"),
        ({"claims": [{"all_pairs": {"metric": "cost"}}]}, "needs a price for a"),
        (
            {
                "stopping": "sequential",
                "goal": "best",
                "claims": [{"candidate": "a", "baseline": "b"}],
            },
            "needs all_pairs",
        ),
        (
            {
                "scenarios": None,
                "by": "wins",
                "sizing": {"pilot_scenarios": 5, "effect": 1, "candidates": [9]},
            },
            "use stopping: sequential",
        ),
    ],
)
def test_a_plan_that_asks_for_the_impossible_is_refused(tmp_path, changes, advice):
    unpriced = {"model": "m", "base_url": "http://127.0.0.1:1/v1"}
    with pytest.raises(InputError, match=advice):
        draft_plan(write_plan(tmp_path, {"a": unpriced, "b": "idle"}, **changes))


def test_a_plan_for_a_race_needs_only_its_policies(tmp_path):
    plan = tmp_path / "race.json"
    plan.write_text(json.dumps({"policies": {"idle": "idle", "b": "tuned"}, "suite": "public-dev"}))
    design = draft_race(plan, {"tasks": ["saas"], "margin": 0.1}, tmp_path / "out").design
    assert (design.stopping.goal, design.stopping.margin, design.claims[0].by) == (
        "best",
        0.1,
        "wins",
    )
    assert design.references == ["adaptive", "tuned", "idle-reference"]
    assert (design.name, design.schedule.scenarios) == ("idle vs b", 100)
