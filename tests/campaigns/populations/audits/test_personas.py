"""Audits of a survey of ten people from a table, whom every replication asks again."""

import json
import random
import re
from collections import defaultdict
from functools import partial

import numpy as np
import pytest

import worldseq
from campaigns.populations.audits.wording import headline
from tests.campaigns.statistics.test_shifts import shift_of
from tests.support.audits import audit
from tests.support.in_process import in_process  # noqa: F401
from tests.support.model_endpoint import Endpoint, completion, running
from tests.support.population_service import axis

pytestmark = pytest.mark.usefixtures("in_process")

AGES = range(30, 40)
QUESTION = {"id": "buy", "prompt": "Would you buy it?"}


def survey(folder, model, replications=10):
    """The report on whether the persona's format moves the share who say yes."""
    folder.mkdir(exist_ok=True)
    (folder / "people.csv").write_text("age\n" + "".join(f"{age}\n" for age in AGES))

    def answer(request):
        prompt = " ".join(message["content"] for message in request["messages"])
        age = int(re.search(r"age\D+(3\d)", prompt)[1])
        says_yes = model(age, "|" in prompt, request["seed"])
        return completion(content=json.dumps({"action": "yes" if says_yes else "no"}))

    with running(Endpoint(answer)) as endpoint:
        source = {"kind": "csv", "path": "people.csv"}
        base = {
            "scenarioId": "survey",
            "seed": 1,
            "population": {"n": 10, "source": source, "fields": [{"name": "age", "dtype": "i32"}]},
            "providers": {"main": "llm"},
            "executors": [{"kind": "focal", "options": {"virtualActions": ["rest"]}}],
            "instruments": [
                {"kind": "questionnaire", "name": "poll", "options": {"questions": [QUESTION]}}
            ],
            "steps": [{"kind": "questionnaire", "name": "poll"}],
            "llm": {"baseUrl": endpoint.url, "model": "m"},
        }
        axes = [axis("format", "prompt.personaFormat", ["plain", "table"])]
        plan = {"base": base, "axes": axes, "metrics": ["poll.buy.yes"]}
        return audit(plan | {"replications": replications}, folder / "audit")


def test_one_changed_answer_in_ten_is_no_finding_however_often_it_is_repeated(tmp_path):
    report = survey(tmp_path, lambda age, is_table, _: age < 34 + is_table)
    row = report.pairwise[1]
    assert (row.basis, row.paired_p, report.evidence_grade) == ("personas", 1, "weak")
    assert row.ci95 == pytest.approx((-0.1262, 0.3262), abs=1e-4)  # t, with 9 degrees of freedom
    assert headline(report).startswith("No axis moved the result detectably")
    assert worldseq.open_population_results(tmp_path / "audit").verify().logs == 20
    asked = {"candidate": "format=1", "baseline": "base", "metric": "poll.buy.yes"}
    compared = worldseq.compare(tmp_path / "audit", **asked)
    assert compared.ci == pytest.approx(row.ci95)
    assert (compared.verdict, compared.wins.verdict) == ("inconclusive", "descriptive")
    with pytest.raises(worldseq.InputError, match="Add personas"):
        worldseq.sample_size(tmp_path / "audit", effect=0.1, **asked)


def test_a_wording_that_turns_nearly_everybody_is_found(tmp_path):
    report = survey(tmp_path, lambda age, is_table, _: is_table and age > 30, replications=2)
    assert headline(report) == "The result depends on format."


@pytest.mark.slow
@pytest.mark.parametrize("noise", [0, 0.3])
def test_audits_of_a_wording_with_no_effect_seldom_raise_an_alarm(noise, tmp_path):
    """Whole audits are too slow to count by the thousand, so ten vouch for a short cut."""
    seeds = defaultdict(dict)

    def says_yes(number, age, is_table, seed):
        seeds[age, is_table][seed] = None
        draws = random.Random(f"{number} {is_table} {seed}")
        own = random.Random(f"{number} persona {age} {is_table}")
        return (draws if draws.random() < noise else own).random() < 0.5

    def p_value(number):
        answers = (
            [[says_yes(number, age, side, seed) for seed in seeds[age, side]] for age in AGES]
            for side in (False, True)
        )
        return shift_of(*(np.array(side, float).T for side in answers)).p_value or 1.0

    for number in range(10):
        report = survey(tmp_path / str(number), partial(says_yes, number))
        assert (report.pairwise[1].paired_p or 1.0) == pytest.approx(p_value(number))
        assert report.sensitivity_rank[0].sensitive == (p_value(number) < 0.05)
    assert np.mean([p_value(number) < 0.05 for number in range(4000)]) <= 0.05
