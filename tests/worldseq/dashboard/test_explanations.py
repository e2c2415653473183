"""Why an episode went as it did: its insolvency, its explanation, and a rival beside it."""

import re
import threading

import pytest

import worldseq
from campaigns.execution.explaining.episode import ExplainEpisode
from simulator.catalog import open_catalog
from simulator.kernel.play import play
from simulator.kernel.seeds import public_seed
from tests.support.blundering_model import BLUNDER_DAY, FIRST_THOUGHT, REASON, blundering, served
from tests.support.markup import charts, links, text
from tests.worldseq.dashboard.episode_pages import evaluated, explained, files_in
from verification.checks.reconciliation import balances
from worldseq.dashboard import books
from worldseq.dashboard.episode.insolvency import insolvency_of
from worldseq.dashboard.routes import explanations
from worldseq.dashboard.wording import growth, money

MONTH = {"tool": "wait", "arguments": {"days": 28}}


@pytest.fixture
def ruined(site, tmp_path):
    """The address of an episode that a model ended with one decision."""
    with served(blundering()) as model:
        return evaluated(model, tmp_path / "bold")


def test_an_insolvency_leads_with_its_day_and_is_compared_over_equal_days(site, ruined, tmp_path):
    results = worldseq.open_results(tmp_path / "bold")
    (last,) = results.rows("SELECT * FROM balances ORDER BY day DESC LIMIT 1")
    day, shown = last["day"], text(site.get(ruined))
    assert (
        f"Insolvent on day {day}. Its losses used up its equity" in shown.partition("The year")[0]
    )
    control = play(open_catalog().task("saas"), "adaptive", public_seed("saas", 0)).closing
    behind = balances(control)[day].equity - last["equity_cents"]
    assert f"Up to day {day}, bold made {money(behind / 100)} less than adaptive" in shown
    assert "Difference bold adaptive Marketing" in shown
    assert f"Revenue, to day {day}" in shown and "Where the cash went" not in shown
    assert f"{control.outcomes['subscribers']:,.0f}" not in shown.partition("Outcomes")[2]
    assert f"Q1, to day {day}" in text(site.get(f"{ruined}/statements"))
    marks = charts(site.get(ruined))[0]["marks"]
    assert [mark["x"] for mark in marks if mark.get("alert")] == [day]


def test_a_company_that_runs_out_of_cash_is_shown_where_the_cash_went(site, tmp_path):
    def hoarder(step):
        rule = {"supplier": "ashfield", "reorder_at": 40_000, "order_up_to": 40_000}
        rules = [rule | {"product": name} for name in ("cheese", "potatoes")]
        return [{"tool": "set_reorder_rules", "arguments": {"rules": rules}}, MONTH]

    episode = evaluated(hoarder, tmp_path / "out", "distributor")
    played = worldseq.open_results(tmp_path / "out").case(1)[1].trajectory
    ends, shown = balances(played.closing), text(site.get(episode))
    since = ends[-1].day - played.closing.terms.arrears_grace_days
    assert ends[-1].equity > 0 and ends[since].arrears and not ends[since - 1].arrears
    assert f"It ran out of cash. Bills had been overdue since day {since}," in shown
    assert f"{money(ends[-1].arrears / 100)} was still unpaid" in shown
    used_up = next(e.day for e in ends if e.debt == played.closing.terms.credit_limit_cents)
    assert f"on day {used_up} its credit line was used up" in shown
    assert re.search(r"Where the cash went .* adaptive Profit \S+ \S+ \S+ Inventory −", shown)


def test_a_solvent_year_has_no_insolvency_and_is_compared_whole():
    task = open_catalog().task("saas")
    ours, theirs = (play(task, name, public_seed("saas", 0)) for name in ("idle", "tuned"))
    comparison = books.compare(ours.closing, theirs.closing)
    assert insolvency_of(ours) is None and not comparison.is_cut
    assert comparison.total_profit.ours == pytest.approx(ours.closing.outcomes["profit"])


def test_the_explanation_has_the_commands_figures_and_the_models_reason(site, ruined, tmp_path):
    before = files_in(tmp_path / "bold")
    assert "Playing the year again" in text(site.get(f"{ruined}/why"))
    explained(site, ruined)
    wanted = worldseq.open_results(tmp_path / "bold").explain(1)
    for page in (site.get(ruined), site.get(f"{ruined}/why")):
        shown, costliest = text(page), wanted.decisions[0]
        assert f"Day {BLUNDER_DAY}: Set marketing Effect {growth(costliest.effect)}" in shown
        assert f"Without it the year's value is {growth(costliest.value_without)}" in shown
        assert REASON in shown and FIRST_THOUGHT not in shown and "<img src=x" not in page.text
        assert "Later decisions are held fixed" in shown
        assert f"from day {BLUNDER_DAY} to day {wanted.insolvent_day}" in shown
        assert "the cause may lie in an earlier decision" in shown
    curve = [[each.day, each.value] for each in wanted.takeovers]
    assert charts(page)[0]["series"][0]["points"] == [*curve, [wanted.insolvent_day, -1]]
    transcript = text(site.get(*links(page, "transcript.step")[:1]))
    assert f"1 rejected set_marketing {growth(costliest.effect)}" in transcript
    assert files_in(tmp_path / "bold") == before


@pytest.mark.slow
def test_later_decisions_that_would_be_rejected_are_named(site, tmp_path):
    def fickle(step):
        night = step["snapshot"]["shifts"][-1]
        orders = {0: {"headcount": 60}, 4: {"headcount": 19, "lay_off": night["agents"]}}
        if order := orders.get(step["step"]):
            shifts = [order | {"shift": "night"}]
            return [{"tool": "set_staffing", "arguments": {"shifts": shifts}}, MONTH]
        return [MONTH]

    episode = evaluated(fickle, tmp_path / "out", "support")
    explained(site, episode)
    wanted = worldseq.open_results(tmp_path / "out").explain(1)
    ((later,),) = [each.rejected for each in wanted.decisions if each.rejected]
    assert f"Day {later.day}, {later.tool}: {later.reason}" in text(site.get(f"{episode}/why"))


@pytest.mark.slow
def test_pages_answer_while_an_episode_is_explained_and_it_is_explained_once(
    site, tmp_path, monkeypatch
):
    episode, may_go_on, runs = evaluated("idle", tmp_path / "out"), threading.Event(), []

    def held_up(job, run=ExplainEpisode.run):
        runs.append(may_go_on.wait(120))
        return run(job)

    monkeypatch.setattr(ExplainEpisode, "run", held_up)
    monkeypatch.setattr(explanations, "_LONGEST_WAIT", 0.2)
    assert [site.get(f"{episode}/why/{p}").status_code for p in ("lead", "whole")] == [202, 202]
    assert "Playing the year again" in text(site.get(episode))
    may_go_on.set()
    explained(site, episode)
    assert "No single decision lowered the value" in text(site.get(episode))
    assert runs == [True]


def test_two_players_decisions_stand_side_by_side_with_their_reasons(site, ruined, tmp_path):
    other = evaluated("tuned", tmp_path / "tuned")
    page = site.get(f"{ruined}/beside")
    shown = text(page)
    assert "bold reached −1.000 and tuned" in shown and "differently on day 0" in shown
    assert REASON in shown and "<img src=x" not in page.text
    decided = "SELECT DISTINCT day FROM journal WHERE kind = 'decision'"
    both = [worldseq.open_results(tmp_path / name) for name in ("bold", "tuned")]
    days = {row["day"] for results in both for row in results.rows(decided)}
    days.add(both[0].case(1)[1].trajectory.closing.last_day)
    assert list(map(int, re.findall(r'<tr id="day-(\d+)"', page.text))) == sorted(days)
    (swapped,) = links(page, f"^{other}/beside")
    assert REASON in text(site.get(swapped))
    assert "made the same decisions" in text(site.get(f"{other}/beside?against=tuned"))
    (tmp_path / "tuned").rename(tmp_path / "moved")
    assert "bold reached −1.000 and adaptive" in text(site.get(f"{ruined}/beside"))


@pytest.mark.slow
def test_a_rival_under_other_rules_is_marked_so(site, tmp_path):
    ours = evaluated("idle", tmp_path / "new")
    assert "whose rules differ" not in text(site.get(f"{ours}/beside"))
    evaluated("idle", tmp_path / "old", "saas@1")
    assert "It played version 1 of the task" in text(site.get(f"{ours}/beside"))


def test_next_and_previous_keep_the_tab_where_the_episode_has_it(site, tmp_path):
    first = evaluated("idle", tmp_path / "out", ["duplicate-charge", "saas", "support"])
    visited, page = [], site.get(f"{first[:-1]}3/statements")
    assert 'rel="next"' not in page.text
    while previous := re.search(r'rel="prev" href="([^"]+)"', page.text):
        page = site.get(previous[1])
        visited.append(page.url.path.partition("/cases/")[2])
    assert visited == ["2/statements", "1"]
    assert f'rel="next" href="{first[:-1]}2"' in page.text
