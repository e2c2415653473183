"""`compare` and `sample size` on other harnesses' output, with gaps, clusters and many policies."""

import json
import shutil
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pandas
import pytest
from scipy.stats import binomtest, ttest_rel

import worldseq
from simulator.kernel.errors import InputError
from tests.support.harness_logs import LOGS
from tests.support.harnesses import play, write_plan, write_quiz

STRONG, WEAK = "inspect/models/strong.eval", "inspect/models/weak.eval"


@pytest.fixture(autouse=True)
def _among_the_logs(monkeypatch):
    monkeypatch.chdir(LOGS)


def inspects_own(log, scorer=0):
    from inspect_ai.log import read_eval_log

    score = read_eval_log(log, header_only=True).results.scores[scorer]
    return pytest.approx((score.metrics.get("accuracy") or score.metrics["mean"]).value)


def frame(values, **columns):
    """From each policy's values, in the order of the scenarios."""
    wide = pandas.DataFrame(values | columns).rename_axis("scenario").reset_index()
    return wide.melt(["scenario", *columns], var_name="policy")


@pytest.mark.parametrize(("metric", "scorer"), [("value", 0), ("Graded", 1), ("even", 3)])
def test_two_inspect_logs_give_inspects_own_means(cli, metric, scorer):
    found = cli("compare", STRONG, WEAK, "--metric", metric, "--json").json
    assert (found["candidate"], found["baseline"]) == ("scripted/strong", "scripted/weak")
    assert found["candidate_mean"] == inspects_own(STRONG, scorer)
    assert found["baseline_mean"] == inspects_own(WEAK, scorer)
    assert (found["scenarios"], found["warnings"]) == (12, [])


def test_two_models_of_a_folder_are_named_and_the_others_play_no_part():
    named = worldseq.compare(
        "inspect", candidate="scripted/middling", baseline="scripted/flaky", missing="drop"
    )
    apart = worldseq.compare("inspect/models/middling.eval", "inspect/flaky.eval", missing="drop")
    assert (named.ci, named.warnings) == (apart.ci, apart.warnings)


def test_errored_samples_are_counted_and_the_user_says_what_they_are_worth(cli):
    command = "compare", "inspect/flaky.eval", WEAK
    refused = cli(*command)
    assert refused.code == 2 and "3 of the 24 samples" in refused.err
    assert "provider is down" in refused.err and "--missing drop" in refused.err
    dropped, failed, halved = (
        cli(*command, "--missing", how, "--json").json for how in ("drop", "Fail", 0.5)
    )
    tries = {"scripted/flaky": 3, "scripted/weak": 0}
    assert dropped["candidate_mean"] == inspects_own("inspect/flaky.eval")
    assert dropped["missing"] == {"tries": tries, "scenarios_left_out": 1}
    assert failed["missing"] == {"tries": tries, "scenarios_left_out": 0}
    assert (failed["candidate_mean"], halved["candidate_mean"]) == (14 / 24, 15.5 / 24)
    assert "3 of scripted/flaky's tries" in cli(*command, "--missing", "drop").out


def test_what_a_cancelled_run_never_played_is_missing():
    inspect = worldseq.compare("inspect/stopped.eval", WEAK, missing="drop")
    assert (inspect.scenarios, inspect.missing.tries["scripted/stopped"]) == (7, 17)
    harbor = worldseq.compare("harbor/oracle", "harbor/stopped", missing="fail")
    assert (harbor.candidate_mean, harbor.missing.tries) == (0.5, {"oracle": 2, "nop": 6})


@pytest.mark.parametrize("metric", ["reward", "style"])
def test_a_harbor_job_gives_harbors_own_mean(metric):
    found = worldseq.compare("harbor/oracle", "harbor/nop", metric=metric, missing="drop")
    stats = json.loads((LOGS / "harbor/oracle/result.json").read_text())["stats"]
    assert found.candidate_mean == pytest.approx(
        stats["evals"]["oracle__chores"]["metrics"][0][metric]
    )
    assert any("2 of 8 tries that its harness still scored" in each for each in found.warnings)


def test_lm_evals_tasks_weigh_equally_each_on_its_main_score():
    found = worldseq.compare("lm-eval/one", "lm-eval/two")
    results = json.loads(next((LOGS / "lm-eval/two").glob("results*")).read_text())["results"]
    theirs = results["choosing"]["acc,none"], results["writing"]["exact_match,whole"]
    assert (found.tasks, found.baseline) == (2, "two")
    assert found.baseline_mean == pytest.approx(sum(theirs) / 2)


def test_a_document_without_the_main_score_does_not_make_another_score_the_main_one(cli, tmp_path):
    samples = next(shutil.copytree("lm-eval/one", tmp_path / "one").glob("samples_choosing*"))
    samples.write_text(samples.read_text().replace('"acc": 0.0', '"acc": NaN', 1))
    assert (
        "1 of the 24 samples of one have no score 'acc"
        in cli("compare", tmp_path / "one", "lm-eval/two").err
    )


def test_one_model_twice_is_told_apart_and_another_reducer_is_pointed_out():
    found = worldseq.compare("inspect/best-of-two.eval", WEAK)
    assert found.candidate == "scripted/weak (inspect/best-of-two.eval)"
    assert any("itself gives match as 0.1667" in warning for warning in found.warnings)


def test_less_spending_is_better():
    found = worldseq.compare(STRONG, WEAK, metric="tokens")
    assert (found.candidate_mean, found.higher_is_better) == (9, False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (f"{STRONG} inspect/version-2.eval", "different versions of task 'doubling': 1 and 2"),
        (f"{STRONG} inspect/reworded.eval --missing drop", "the content of '1' of task"),
        (f"{WEAK} inspect/first-three.json", "different items: '4' of task 'doubling' is only"),
        (f"{WEAK} inspect/first-three.json --missing fail", "different items"),
        ("lm-eval/one lm-eval/reworded --missing drop", "the content of '0' of task 'choosing'"),
        (f"{STRONG} harbor/nop", "different tasks: 'doubling' and 'chores'"),
        (f"{STRONG} {WEAK} --metric grade", "Did you mean graded?"),
        (f"{STRONG} {WEAK} --metric cost", "has no 'cost'"),
        (f"{STRONG} {WEAK} --cluster-by famly", "Did you mean family?"),
        (f"{STRONG} {WEAK} --cluster-by family --sequential", "no --cluster-by"),
        (f"{STRONG} {WEAK} --missing skip", "fail, drop or a number"),
        (f"{STRONG} {WEAK} --missing fail --lower-is-better", "not the worst"),
        (f"{STRONG} {WEAK} --columns value=match", "is for a table"),
        (f"{STRONG} harbor/nop/lock.json", "logs or tables"),
        (STRONG, "has only the policy"),
        ("inspect/models --require supported", "for one pair"),
    ],
)
def test_logs_that_cannot_be_compared_are_refused_by_name(cli, arguments, message):
    outcome = cli("compare", *arguments.split())
    assert outcome.code == 2 and message in outcome.err


def test_a_folder_may_hold_other_things_and_a_log_may_come_from_windows(tmp_path):
    shutil.copy(WEAK, tmp_path / "weak.EVAL")
    log = json.loads((LOGS / "inspect/first-three.json").read_text())
    text = json.dumps(dict(reversed(log.items())), indent=2)
    (tmp_path / "logs.json").write_text(json.dumps({"strong.json": log}))  # as eval_set writes
    (tmp_path / "strong.json").write_text(text, "utf-8-sig", newline="\r\n")
    for name in ("notes.json", "._weak.eval", "Thumbs.db"):
        (tmp_path / name).write_text("{}")
    found = worldseq.compare(tmp_path, candidate="scripted/strong", missing="drop")
    assert (found.scenarios, found.missing.scenarios_left_out, found.difference) == (3, 9, 0.5)


def test_two_tables_need_no_policy_column_and_their_gaps_are_counted(cli, tmp_path):
    (tmp_path / "new.jsonl").write_text('{"id": 1, "ok": true}\n{"id": 2, "ok": null}\n')
    (tmp_path / "old.csv").write_text("id,ok\n1,no\n2,yes\n3,yes\n")
    command = "compare", tmp_path / "new.jsonl", tmp_path / "old.csv", "--json"
    command += "--columns", "scenario=id,value=ok"
    assert "new.jsonl: row 2: ok is empty" in cli(*command).err
    failed, dropped = (cli(*command, "--missing", how).json for how in ("fail", "drop"))
    assert (failed["candidate"], failed["missing"]["tries"]) == ("new", {"new": 2, "old": 0})
    assert (failed["difference"], dropped["difference"]) == (pytest.approx(-1 / 3), 1)


def test_logs_size_a_study_as_a_table_of_their_scores_does(cli):
    scores = {"strong": [1] * 10 + [0.5, 0], "weak": [1, 0.5] + [0] * 10}
    expected = worldseq.sample_size(frame(scores), effect=0.1).scenarios
    found = cli("sample", "size", "--pilot", STRONG, "--pilot", WEAK, "--effect", 0.1, "--json")
    assert found.json["scenarios"] == expected
    names = {"candidate": "scripted/strong", "baseline": "scripted/weak"}
    assert worldseq.sample_size("inspect/models", effect=0.1, **names).scenarios == expected


@pytest.fixture
def one_repository_apart():
    """The candidate solves all 40 problems of one repository, and is level in the other nine."""
    repositories = ["big"] * 40 + [f"r{n % 9}" for n in range(36)]
    old = [0] * 40 + [0, 1] * 18
    return frame({"new": [1] * 40 + old[40:], "old": old}, repo=repositories)


@pytest.mark.parametrize("by", ["mean", "wins"])
def test_a_lead_in_one_cluster_is_no_lead(one_repository_apart, by):
    plain = worldseq.compare(one_repository_apart, candidate="new", by=by)
    found = worldseq.compare(one_repository_apart, candidate="new", by=by, cluster_by="Repo")
    assert (plain.verdict, found.verdict, found.clusters) == ("supported", "inconclusive", 10)
    assert found.difference == plain.difference == pytest.approx(40 / 76)


def test_clusters_weigh_scenarios_equally_where_tasks_would_not(one_repository_apart):
    table = one_repository_apart.rename(columns={"repo": "task"})
    assert worldseq.compare(table, candidate="new").difference == pytest.approx(0.1)
    clustered = worldseq.compare(table, candidate="new", cluster_by="task")
    assert clustered.difference == pytest.approx(40 / 76)


def test_clusters_raise_the_size_of_a_study(one_repository_apart):
    plain, clustered = (
        worldseq.sample_size(one_repository_apart, effect=0.2, cluster_by=column)
        for column in (None, "repo")
    )
    assert clustered.scenarios > 10 * plain.scenarios


def test_a_scenario_is_in_one_cluster(one_repository_apart):
    one_repository_apart.loc[76, "repo"] = "r1"
    with pytest.raises(InputError, match="row 77: scenario '0' is in two clusters"):
        worldseq.compare(one_repository_apart, candidate="new", cluster_by="repo")


def test_logs_are_clustered_by_their_metadata_and_few_clusters_decide_nothing():
    found = worldseq.compare(STRONG, WEAK, cluster_by="family")
    assert (found.clusters, found.verdict, found.note) == (
        4,
        "descriptive",
        "fewer than 5 clusters",
    )


@pytest.mark.parametrize("by", ["mean", "wins"])
@pytest.mark.parametrize("lower_is_better", [False, True])
def test_ranks_are_those_that_scipys_tests_of_every_pair_allow(by, lower_is_better):
    dice = np.random.default_rng(4)
    luck = dice.normal(size=60)
    skills = {"c": 0.5, "a": 0, "e": 2, "b": 0.1, "d": 0.9}
    values = {name: skill + luck + dice.normal(0, 0.7, 60) for name, skill in skills.items()}
    ranks = {name: [1, 5] for name in skills}
    for a, b in combinations(skills, 2):
        wins = int((values[a] > values[b]).sum())
        test = ttest_rel(values[a], values[b]) if by == "mean" else binomtest(wins, 60)
        if test.pvalue < 0.05 / 10:
            winner, loser = sorted((a, b), key=skills.get, reverse=not lower_is_better)
            ranks[winner][1] -= 1
            ranks[loser][0] += 1
    found = worldseq.rank(frame(values), by=by, lower_is_better=lower_is_better)
    assert {row.policy: list(row.rank) for row in found.leaderboard} == ranks
    assert [row.rank for row in found.leaderboard] == sorted(map(tuple, ranks.values()))
    assert {pair.verdict for pair in found.pairs} == {"supported", "inconclusive"}
    for pair in found.pairs:
        assert pair.difference == pytest.approx(
            (values[pair.candidate] - values[pair.baseline]).mean()
        )


def test_more_than_two_policies_get_a_leaderboard(cli, tmp_path):
    files = "--markdown", tmp_path / "a.md", "--junit", tmp_path / "a.xml"
    shown = cli("compare", "inspect/models", *files).out
    assert "Unbeaten: scripted/strong, scripted/middling." in shown and "exploratory" in shown
    assert "| 3 | scripted/weak | +0.125 |" in (tmp_path / "a.md").read_text()
    assert ElementTree.parse(tmp_path / "a.xml").getroot().get("failures") == "0"
    rows = cli("compare", WEAK, "inspect/models/middling.eval", STRONG, "--json").json[
        "leaderboard"
    ]
    assert [row["rank"] for row in rows] == [[1, 2], [1, 2], [3, 3]]
    assert (rows[0]["mean"], rows[0]["episodes"]) == (inspects_own(STRONG), 24)
    assert "scripted/strong is the best of 2" in cli("compare", WEAK, STRONG, "--rank").out


def test_a_ranking_leaves_a_scenario_out_for_everyone():
    found = worldseq.rank("inspect/models", "inspect/flaky.eval", missing="drop")
    rows = {row.policy: row for row in found.leaderboard}
    assert (found.scenarios, rows["scripted/weak"].episodes) == (11, 22)
    assert (rows["scripted/flaky"].failure_rate, rows["scripted/weak"].failure_rate) == (3 / 24, 0)


def test_a_pass_rate_has_its_exact_interval_and_the_cheapest_is_named(cli, tmp_path):
    table = frame({"a": [1] * 20, "b": [1] * 19 + [0], "c": [0] * 19 + [1]})
    table["usd"] = table.policy.map({"a": 3, "b": 2, "c": 1})
    table.to_excel(tmp_path / "t.xlsx", index=False)
    assert (
        "The cheapest of those is b."
        in cli("compare", tmp_path / "t.xlsx", "--columns", "cost=usd").out
    )
    assert worldseq.rank(table).leaderboard[0].ci == pytest.approx(
        binomtest(20, 20).proportion_ci()
    )


def test_recorded_runs_are_compared_as_runs_and_are_not_called_replayed(cli, tmp_path):
    write_quiz(tmp_path, 10)
    private = play(write_plan(tmp_path)).folder / "private"
    outcome = cli("compare", private / "good", private / "poor", "--json")
    assert (outcome.json["candidate_mean"], outcome.json["baseline_mean"]) == (0.9, 0.3)
    assert "good was recorded from a command, and cannot be replayed" in outcome.err
