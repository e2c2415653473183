import pytest
import yaml

import worldseq
from campaigns.populations.catalog import EXAMPLES
from tests.support.population_service import SECRET, axis, gated, planted, town
from tests.support.processes import descendants, eventually, is_running
from tests.support.server import running_server
from tests.worldseq.server.population.calling import ended, issues


def post(http, plan, **more):
    return http.post("/api/audits", json={"plan": plan} | more)


@pytest.fixture(scope="module")
def auditor(prefect_server, workdir, tmp_path_factory):
    data = tmp_path_factory.mktemp("auditor")
    with running_server(data, cwd=workdir, env=prefect_server) as server:
        yield server.http


@pytest.mark.long
def test_an_audit_runs_in_the_background_and_then_has_a_report(auditor, tmp_path):
    hidden = axis("illness", "population.fields.1.sampling.choices", [[f"{SECRET}-b"]])
    plan = planted(base=gated(opens=tmp_path / "open"), replications=1)
    plan["axes"].append(hidden)
    created = post(auditor, yaml.safe_dump(plan), name="first", replications=6)
    assert (created.status_code, created.json()) == (201, {"auditId": "first"})
    waiting = auditor.get("/api/audits/first").json()
    assert list(waiting) == ["auditId", "progress", "plan"]
    assert waiting["progress"] == {"completed": 0, "total": 24, "status": "running"}
    early = auditor.get("/api/audits/first/report.html")
    assert (early.status_code, list(early.json())) == (404, ["error"])
    assert post(auditor, plan, name="first").status_code == 409

    (tmp_path / "open").touch()
    summary = ended(auditor, "/api/audits/first")
    assert summary["progress"] == {"completed": 24, "total": 24, "status": "succeeded"}
    assert [(each["axis"], each["sensitive"]) for each in summary["report"]["sensitivityRank"]] == [
        ("talk", True),
        ("format", False),
        ("illness", False),
    ]
    assert summary["report"]["directionConsistency"] is None
    assert summary in auditor.get("/api/audits").json()
    assert {"auditId": "first", "progress": summary["progress"]} in auditor.get(
        "/api/audits?brief=true"
    ).json()
    page = auditor.get("/api/audits/first/report.html")
    assert page.headers["content-type"] == "text/html; charset=utf-8"
    assert "The result depends on talk." in page.text
    for text in (str(waiting), str(summary), page.text):
        assert SECRET not in text
        assert "diagnosis" not in text
    refused = post(auditor, plan, name="first")
    assert (refused.status_code, list(refused.json())) == (409, ["error"])
    assert any(run.kind == "audit" and run.finished == 24 for run in worldseq.list_runs().runs)


@pytest.mark.slow
def test_unnamed_audits_never_conflict_and_take_the_provider(auditor):
    text = (EXAMPLES["prisoners_dilemma"] / "audit.yaml").read_text()
    names = [post(auditor, text, replications=1, provider="mock").json()["auditId"] for _ in "ab"]
    assert names == ["prisoners_dilemma-audit-1", "prisoners_dilemma-audit-2"]
    first, second = (ended(auditor, f"/api/audits/{name}")["report"] for name in names)
    assert first["pairwise"] == second["pairwise"]
    assert first["evidenceGrade"] == "weak"
    assert "mock" in first["gradeReasons"][0]


@pytest.mark.slow
def test_a_killed_audit_is_listed_as_failed_after_a_restart(prefect_server, workdir, tmp_path):
    with running_server(tmp_path, cwd=workdir, env=prefect_server) as first:
        post(first.http, planted(base=gated(opens=tmp_path / "never")), name="cut")
        eventually(lambda: list(tmp_path.glob("populations/audits/cut/runs/*")), "a run starts")
        children = descendants(first.process.pid)
        first.kill()
        eventually(lambda: not any(map(is_running, children)), "the audit ends with its server")
    with running_server(tmp_path) as second:
        (summary,) = second.http.get("/api/audits").json()
    assert summary["progress"] == {"completed": 0, "total": 18, "status": "failed"}
    assert "stopped" in summary["error"]


HUGE = [axis(f"x{number}", f"p{number}", list(range(64))) for number in range(32)]


@pytest.mark.parametrize(
    ("changes", "path", "words"),
    [
        ({"axes": [axis("a", "tlak", [1])]}, "plan.axes", "Did you mean talk?"),
        ({"axes": [axis("a", "talk", [])]}, "plan.axes", "axes[0].levels"),
        ({"axes": [axis("a", "talk", [0.5, 7])]}, "plan.axes", "under a=1"),
        ({"axes": [axis("a", "talk", [1])] * 2}, "plan.axes", "listed twice"),
        ({"axes": HUGE, "design": "full_factorial"}, "plan.axes", "over the limit of 512"),
        ({"axes": [axis("a", "plugins", [["../outside.py"]])]}, "plan.axes", "working folder"),
        ({"base": town(plugins=["../outside.py"])}, "plan.base.plugins[0]", "working folder"),
        ({"base": None, "baseScenario": "../outside.py"}, "plan.baseScenario", "working folder"),
        ({"base": None}, "plan", "either baseScenario"),
    ],
)
def test_a_bad_plan_is_refused_before_anything_starts(http, changes, path, words):
    assert words in issues(post(http, planted(**changes)))[path]
    assert http.get("/api/audits").json() == []


@pytest.mark.parametrize(
    "field", [{"name": "../up"}, {"name": ".x"}, {"replications": 0}, {"provider": "rule"}]
)
def test_a_bad_field_is_refused_by_name(http, field):
    assert list(issues(post(http, planted(), **field))) == list(field)
