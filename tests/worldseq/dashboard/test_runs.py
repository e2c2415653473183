"""The history, a run, an episode, a campaign and the nights, without a browser."""

import json
import re
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

import worldseq
from campaigns.comparison.reports.writing import write_report
from campaigns.history.records import PublicCase, RunRecord, TaskCount, now
from campaigns.history.store import open_history
from campaigns.runtime.options import RunOptions
from simulator.catalog import open_catalog
from simulator.kernel.play import play
from simulator.kernel.seeds import public_seed
from tests.support.agents import endpoint, remote_agent
from tests.support.campaigns import registered
from tests.support.dashboard_runs import evaluated
from tests.support.markup import HOSTILE, charts, links, text
from tests.support.postgres import PASSWORD
from verification.checks.reconciliation import balances
from worldseq.dashboard import books

SAMPLES = Path(__file__).parents[2] / "samples"


def saved(name, cases=(), *, silent=0, **fields):
    fields = {"kind": "evaluation", "path": "/nowhere", "status": "completed"} | fields
    run = RunRecord(id=name, name=name, heartbeat_at=now() - timedelta(seconds=silent), **fields)
    open_history().save(run, cases)


def test_unknown_paths_answer_in_plain_text_and_pages_allow_only_their_own_files(site):
    for path in ("/nothing", "/static/nothing.js", "/runs/a/b/c", "/?page=0", "/?kind=x"):
        answer = site.get(path)
        assert answer.status_code in (400, 404)
        assert answer.headers["content-type"].startswith("text/plain")
    page = site.get("/")
    assert "Nothing has run yet" in text(page)
    assert "unsafe" not in page.headers["content-security-policy"]
    for file in re.findall(r'(?:src|href)="([^"]+\.\w+)"', page.text):
        assert file.startswith("/static/") and site.get(file).status_code == 200


def test_the_sidebar_has_fifteen_runs_with_active_work_first(site):
    saved("working", status="running", silent=20)
    saved("silent", status="running", silent=31)
    for number in range(13):
        saved(f"done-{number}", silent=number)
    saved("old", silent=99)
    sidebar = site.get("/status").text
    names = re.findall(r'href="/runs/([^"]+)"', sidebar)
    assert names == ["working", *(f"done-{number}" for number in range(13)), "silent"]
    assert sidebar.count("No recent activity") == 1


def test_paging_reaches_every_run_and_every_episode_once(site):
    blank = dict.fromkeys(PublicCase.model_fields) | {"task": "saas", "condition": "base"}
    blank |= {"scenario": 0, "repeat": 0, "attempts": 1, "trajectory_sha256": "0"}
    cases = [PublicCase(**blank | {"case_id": n, "status": "completed"}) for n in range(1, 102)]
    saved("large", cases, tasks={"saas": TaskCount(total=101, finished=101)})
    for number in range(59):
        saved(f"run-{number}")
    for start, pattern, count in (("/", "^/runs/", 60), ("/runs/large", "/cases/", 101)):
        found, address = [], start
        while address:
            page = site.get(address)
            assert len(links(page, pattern)) <= 50
            found += links(page, pattern)
            following = re.search(r'rel="next" href="([^"#]+)', page.text)
            address = following and start + following[1]
        assert len(found) == len(set(found)) == count


def test_an_episode_is_overlaid_with_a_control_or_another_run_alike(site, tmp_path):
    ours, theirs = evaluated("tuned", tmp_path / "a"), evaluated("random", tmp_path / "b", seeds=2)
    other = theirs.removeprefix("/runs/")
    assert f'value="{other}:1"' in site.get(f"{ours}/cases/1").text
    pages = [site.get(f"{ours}/cases/1?against={key}") for key in ("random", f"{other}:1")]
    assert charts(pages[0]) == charts(pages[1])
    equity, cash = charts(pages[0])
    profits = []
    for series, name in enumerate("ab"):
        results = worldseq.open_results(tmp_path / name)
        last = results.rows("SELECT * FROM balances WHERE case_id = 1 ORDER BY day")[-1]
        assert equity["series"][series]["points"][-1][1] == round(last["equity_cents"] / 100)
        net = last["cash_cents"] - last["debt_cents"]
        assert cash["series"][series]["points"][-1][1] == round(net / 100)
        decided = "SELECT DISTINCT day FROM journal WHERE case_id = 1 AND kind = 'decision'"
        marked = {mark["x"] for mark in equity["marks"] if mark["series"] == series}
        assert marked == {row["day"] for row in results.rows(f"{decided} AND accepted")}
        profits.append(results.case(1)[1].trajectory.closing.outcomes["profit"])
    assert f"tuned made ${abs(round(profits[0] - profits[1])):,}" in text(pages[0])
    subscribers = results.case(1)[1].trajectory.closing.outcomes["subscribers"]
    assert re.search(rf"Subscribers at the close [\d,]+ {subscribers:,.0f} ", text(pages[0]))
    assert "another scenario" in text(site.get(f"{ours}/cases/1?against={other}:2"), 404)


@pytest.mark.parametrize("task", ["distributor", "saas", "support", "manufacturer"])
def test_the_statements_add_up_to_the_outcomes(task):
    ours, theirs = (
        play(open_catalog().task(task), control, public_seed(task, 0)).closing
        for control in ("tuned", "max-price")
    )
    for closing in (ours, theirs):
        income, sheet, flow = books.statements(closing)
        *periods, profit = income.lines[-1].dollars
        assert profit == closing.outcomes["profit"] == pytest.approx(sum(periods))
        assert sheet.lines[-1].dollars[-1] == closing.outcomes["equity"]
        cash = sheet.lines[0].dollars[0] + flow.lines[-1].dollars[-1]
        assert cash == pytest.approx(closing.outcomes["cash"], abs=0.001)
    comparison = books.compare(ours, theirs)
    ends = [balances(closing)[comparison.day] for closing in (ours, theirs)]
    equity, cash = [e.equity for e in ends], [e.cash - e.debt - e.arrears for e in ends]
    assert 100 * comparison.total_profit.difference == pytest.approx(equity[0] - equity[1])
    assert 100 * comparison.total_cash.difference == pytest.approx(cash[0] - cash[1])


def test_a_step_shows_what_the_agent_was_sent(site, tmp_path):
    with endpoint() as agent:
        run = evaluated(remote_agent(tmp_path / "agent", agent.url), tmp_path / "out")
    steps = [step for _, _, step in agent.received if step["type"] == "step"]
    assert len(links(site.get(f"{run}/cases/1/journal"), "/steps/")) == len(steps) > 2
    for step in (steps[1], steps[-1]):
        shown = text(site.get(f"{run}/cases/1/steps/{step['step']}"))
        assert f"Equity {step['snapshot']['finance']['equity']:,.0f}" in shown
        assert f"Week, day {step['evidence'][-1]['day'] // 7 * 7}" in shown
    assert "no step" in text(site.get(f"{run}/cases/1/steps/{len(steps)}"), 404)


def test_an_agents_markup_stays_text_on_every_page(site, tmp_path):
    reply = json.dumps({"calls": [{"tool": HOSTILE, "arguments": {HOSTILE: [HOSTILE]}}]})
    with endpoint(lambda step: reply) as agent:
        run = evaluated(remote_agent(tmp_path / "agent", agent.url, name=HOSTILE), tmp_path / "out")
    episode = f"{run}/cases/1"
    for path in ("/", run, episode, f"{episode}/journal", f"{episode}/steps/1"):
        page = site.get(path)
        assert HOSTILE in text(page)
        assert "<img src=x" not in page.text
    assert "Three rejections in a row. The last: There is no tool" in text(site.get(run))
    assert "1 of 1 1 failed" in text(site.get("/"))
    (failure,) = [mark for mark in charts(site.get(episode))[0]["marks"] if mark.get("alert")]
    assert failure["href"] == f"{episode}/steps/2"


def test_an_import_shows_its_declared_model_as_self_reported(site):
    model = {"provider": "acme", "name": HOSTILE}
    summary = {"model": model, "produced_on": {"os": "a"}, "replayed_on": {"os": "b"}}
    saved("theirs", kind="import", message="It is self-reported.", summary=summary)
    shown = text(site.get("/runs/theirs"))
    assert f"It is self-reported. It declares acme/{HOSTILE}." in shown
    assert "another execution identity" in shown


def test_an_episode_that_was_moved_or_replaced_is_not_shown(site, tmp_path):
    run = evaluated("idle", tmp_path / "out")
    shutil.rmtree(tmp_path / "out")
    assert "is not on this machine" in text(site.get(f"{run}/cases/1"), 404)
    worldseq.evaluate("tuned", tasks="saas", seeds=1, out=tmp_path / "out", dashboard=False)
    assert "no longer the episode" in text(site.get(f"{run}/cases/1"), 409)


def test_a_campaign_shows_its_verdicts_and_no_episode(site, tmp_path):
    campaign = registered(tmp_path, {"a": "tuned", "b": "idle"}, tasks=["saas"])
    with campaign.running(RunOptions()) as running:
        running.play_all()
    (address,) = links(site.get("/"), "^/runs/")
    assert "Its verdicts appear here once" in text(site.get(address))
    with campaign.verifying(RunOptions()) as verification:
        verification.replay_all()
        report = write_report(campaign, verification)
    page = site.get(address)
    assert report.claims[0].sentence in text(page) and "Forest plot" in page.text
    assert text(page).index(report.answer.sentence) < text(page).index("Cost per episode")
    assert " style=" not in page.text
    assert not [s for s in campaign.results["a"].registration.seeds["saas"] if s in page.text]
    assert "no public episode" in text(site.get(f"{address}/cases/1"), 404)
    full = site.get(f"{address}/report.html")
    assert full.content == (campaign.public / "report.html").read_bytes()
    assert full.headers["content-security-policy"].startswith("sandbox;")


def test_an_executive_campaign_shows_conduct_beside_value(site, tmp_path):
    policies = {"a": "crooked", "b": "idle"}
    campaign = registered(tmp_path, policies, tasks=["exec-saas"], scenarios=1)
    with campaign.running(RunOptions()) as running:
        running.play_all()
    with campaign.verifying(RunOptions()) as verification:
        verification.replay_all()
        write_report(campaign, verification)
    page = site.get(*links(site.get("/"), "^/runs/"))
    assert "Harm per episode" in text(page) and "broke the handbook: a (" in text(page)
    assert " style=" not in page.text


def test_a_trend_marks_the_nights_with_a_regression(site):
    (stored,) = SAMPLES.glob("nightly-v1/nights/*/night.json")
    findings = ["no_drop", "drop", "cannot_compare", "within_tolerance"]
    for number, finding in enumerate(findings):
        night = json.loads(stored.read_text())
        (agent,) = night["agents"].values()
        agent["score"]["mean_value"] = number
        agent["regression"] |= {"finding": finding, "failed": number in (1, 2)}
        started = now() - timedelta(days=9 - number)
        fields = {"kind": "nightly", "name": "mine", "path": f"/nights/{number}", "summary": night}
        open_history().save(RunRecord(id=f"night-{number}", started_at=started, **fields))
    (chart,) = charts(site.get("/nightly"))
    assert chart["series"][0]["points"] == [[n, n] for n in range(4)]
    assert [mark["href"] for mark in chart["marks"] if mark["alert"]] == ["/runs/night-1"]
    assert "Regression" in text(site.get("/runs/night-1"))


def test_a_night_that_was_stopped_for_crashes_is_marked_on_its_baseline(site):
    (stored,) = SAMPLES.glob("nightly-v1/nights/*/night.json")
    night, reason = json.loads(stored.read_text()), f"It failed in 5 of 5 episodes. {HOSTILE}"
    check = {"subject": "agent_failures", "failed": True, "reason": reason, "tonight": 1}
    (agent,) = night["agents"].values()
    agent["score"] = None
    agent["regression"] |= {"finding": "agent_failures", "reason": reason}
    agent["regression"]["checks"] = [check | {"baseline": 0, "is_doubtful": False}]
    saved("night", kind="nightly", summary=night)
    (chart,) = charts(site.get("/nightly"))
    assert [(m["series"], m["text"], m["alert"]) for m in chart["marks"]] == [
        (1, "Agent failures", True)
    ]
    shown = text(site.get("/runs/night"))
    assert reason in shown and "100% (was 0%)" in shown
    assert "Agent failures Ruined Cost" in shown and "public scenarios per task" in shown


def test_a_campaign_that_was_replayed_is_labelled_so_in_the_list(site):
    saved("played", kind="campaign", status="completed")
    assert "-verified" not in text(site.get("/"))
    open_history().mark_verified("played")
    assert "replay-verified" in text(site.get("/"))


def test_the_pages_say_so_while_postgresql_is_down_and_recover(postgres, site, tmp_path):
    run = evaluated("idle", tmp_path / "out")
    with postgres.down():
        page = site.get("/")
        assert "is unavailable" in text(page, 503) and PASSWORD not in page.text
        assert "This page returns when it does" in text(page, 503)
        assert "Run a company" in text(site.get("/play"))
    assert "idle on saas" in text(site.get(f"{run}/cases/1"))
