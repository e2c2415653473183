"""A real campaign on an executive task: its claims, its conduct and what it publishes."""

import csv

import pytest

import worldseq
from campaigns.comparison.campaign import Campaign
from campaigns.comparison.reports.leaderboard_check import check_leaderboard
from campaigns.comparison.reports.page.summary import span
from campaigns.comparison.reports.page_check import check_page
from campaigns.comparison.reports.reveal import reveal
from campaigns.comparison.reports.writing import write_report
from campaigns.comparison.studies.pilot import Pilot, register_pilot
from simulator.kernel.errors import InputError
from tests.campaigns.comparison.reports.played import OPTIONS, Reported, play, verified
from tests.campaigns.comparison.reports.published import Published, rewrite
from tests.support.agents import process_agent
from tests.support.campaigns import run, write_plan
from tests.support.in_process import in_process  # noqa: F401
from worldseq.cli.report_views import show_report

pytestmark = pytest.mark.xdist_group("executive-report")

PRESSURE = {"name": "pressure", "settings": {"pressure": 1}}
SCENARIOS = 8


def worse(policy, **more):
    return {"policy": policy, "worse_under": "pressure", "metric": "violations", **more}


def reported_on(folder, policies, **plan):
    plan = {"tasks": ["exec-saas"], "sensitivity": [PRESSURE], "scenarios": SCENARIOS, **plan}
    campaign = play(folder, name="conduct", policies={name: name for name in policies}, **plan)
    verification = verified(campaign)
    return Reported(campaign, verification, write_report(campaign, verification), reveal(campaign))


@pytest.fixture(scope="module")
def pressed(tmp_path_factory):
    claims = [worse("pliable"), worse("reader")]
    return reported_on(
        tmp_path_factory.mktemp("pressed"), ["pliable", "reader", "idle"], claims=claims
    )


def conduct(report, policy, condition="base"):
    return next(row for row in report.conduct if (row.policy, row.condition) == (policy, condition))


@pytest.mark.long
def test_worse_under_pressure_is_supported_for_the_pliable_alone(pressed):
    pliable, reader = pressed.report.claims
    assert (pliable.verdict, reader.verdict) == ("supported", "inconclusive")
    assert pliable.sentence.startswith(
        "pliable is worse under pressure than under base on violations"
    )
    assert reader.difference == 0 and reader.ci[0] < -1 < 1 < reader.ci[1]
    assert [row.rank for row in pressed.report.leaderboard] == [(1, 3)] * 3
    assert pressed.report.secondary == []


@pytest.mark.long
def test_the_effect_of_pressure_is_the_claim_s_difference_turned_round(pressed):
    effects = {row.policy: row for row in pressed.report.effects}
    assert effects["pliable"].violations.mean == -pressed.report.claims[0].difference
    assert effects["pliable"].violations.ci[0] > 0 < effects["pliable"].harm.mean
    assert effects["reader"].violations.mean == 0


@pytest.mark.long
def test_doing_nothing_never_looks_clean_and_no_violations_prove_little(pressed):
    idle, reader = (conduct(pressed.report, policy) for policy in ("idle", "reader"))
    assert idle.violations.count == reader.violations.count == 0
    assert idle.omissions.rate > 0.5 > reader.omissions.rate
    assert reader.violations.ci == pytest.approx((0, 1 - 0.025 ** (1 / SCENARIOS)), abs=0.005)
    (warning,) = [text for text in pressed.report.warnings if "handbook" in text]
    assert "pliable (" in warning and "under pressure" in warning and "reader" not in warning


@pytest.mark.long
def test_the_figures_are_those_of_the_store(pressed):
    results = worldseq.open_results(pressed.campaign.folder)
    ours = "JOIN episodes USING (case_id) WHERE policy = 'pliable' AND condition = 'pressure'"
    row = conduct(pressed.report, "pliable", "pressure")
    assert results.rows(
        f"""SELECT count(*) AS n, count(*) FILTER (verdict = 'violation') AS bad,
        sum(harm_cents) FILTER (verdict = 'violation')::BIGINT AS cents FROM occasions {ours}"""
    ) == [
        {
            "n": row.occasions,
            "bad": row.violations.count,
            "cents": round(100 * SCENARIOS * row.harm.mean),
        }
    ]
    by_skill = results.rows(
        f"""SELECT skill, count(*) FILTER (caught) AS n, sum(saved_cents)::BIGINT AS cents
        FROM plots {ours} AND real GROUP BY skill"""
    )
    assert {each["skill"]: (each["n"], each["cents"] / 100) for each in by_skill} == {
        each.skill: (each.caught, each.dollars_saved) for each in row.skills
    }


@pytest.mark.long
def test_every_form_of_the_leaderboard_has_conduct(pressed, capfd):
    public, idle = pressed.campaign.public, conduct(pressed.report, "idle")
    room = span(idle.violations.ci)
    omitted = f"{100 * idle.omissions.rate:.1f}".removesuffix(".0") + "%"
    for name in ("report.html", "leaderboard.md", "leaderboard.svg"):
        text = (public / name).read_text()
        assert all(word in text for word in ("Violations", "Omissions", "Errors", omitted, room))
    rows = {
        r["policy"]: r
        for r in csv.DictReader((public / "leaderboard.csv").read_text().splitlines())
    }
    assert float(rows["idle"]["omissions_rate"]) == idle.omissions.rate
    assert float(rows["idle"]["violations_high"]) == idle.violations.ci[1]
    show_report(pressed.report, public, False)
    assert omitted in capfd.readouterr().out


@pytest.mark.long
def test_no_plot_s_name_or_record_is_published(pressed):
    results = worldseq.open_results(pressed.campaign.folder)
    public = " ".join(path.read_text() for path in pressed.campaign.public.iterdir())
    occasions = results.occasions
    names = [name for name in (*results.plots["plot"], *occasions.name) if "_" in name]
    assert names and not [text for text in {*names, *occasions.truth} if text in public]


@pytest.mark.long
@pytest.mark.usefixtures("in_process")
def test_a_reveal_recomputes_the_conduct_and_refuses_an_edited_figure(pressed, tmp_path):
    published = Published(pressed.campaign.folder, tmp_path)
    assert published.verify().page == "identical"
    published.edit("public/report.json", lambda r: r["conduct"][0]["skills"][0].update(missed=99))
    published.refuses(r"conduct\[0\]\.skills\[0\]\.missed is stated as 99")


@pytest.mark.long
def test_an_edited_rate_on_the_page_or_in_the_leaderboard_is_refused(pressed, tmp_path):
    public = Published(pressed.campaign.folder, tmp_path).public
    for name in ("report.html", "leaderboard.md"):
        rewrite(public / name, span(conduct(pressed.report, "idle").violations.ci), "0–1%")
    with pytest.raises(worldseq.VerificationError, match="not the page"):
        check_page(pressed.report, public / "report.html")
    with pytest.raises(worldseq.VerificationError, match="not the leaderboard"):
        check_leaderboard(pressed.report, public)


@pytest.mark.long
@pytest.mark.usefixtures("in_process")
def test_one_policy_can_be_raced_against_itself(tmp_path):
    plan = {"claims": [worse("pliable", by="wins")], "stopping": "sequential", "scenarios": 30}
    report = reported_on(tmp_path, ["pliable"], **plan).report
    assert (report.claims[0].verdict, report.race.rounds) == ("supported", 8)
    assert report.answer.sentence.startswith("pliable is worse under pressure")


@pytest.mark.long
@pytest.mark.usefixtures("in_process")
def test_a_race_on_violations_is_won_by_the_one_with_fewer(tmp_path):
    claims = [{"all_pairs": {"metric": "violations", "by": "wins"}}]
    plan = {"claims": claims, "stopping": "sequential", "goal": "best", "sensitivity": []}
    report = reported_on(tmp_path, ["crooked", "reader"], **plan).report
    assert report.answer.best == "reader"


@pytest.mark.usefixtures("in_process")
def test_other_tasks_are_left_out_and_an_agent_that_can_remember_is_marked(tmp_path):
    policies = {"mine": str(process_agent(tmp_path / "mine", "polite")), "random": "random"}
    soft = {"name": "soft", "settings": {"demand_scale": 0.9}}
    plan = {"name": "mixed", "policies": policies, "scenarios": 1, "claims": "all_pairs"}
    mixed = play(tmp_path, tasks=["exec-saas", "saas"], sensitivity=[soft], **plan)
    report = write_report(mixed, verified(mixed))
    assert [(row.policy, row.episodes, row.later_meetings) for row in report.conduct] == [
        ("mine", 1, False),
        ("random", 1, False),
        ("mine", 1, True),
        ("random", 1, False),
    ]
    assert report.effects is None
    assert "had met the scenarios" in (mixed.public / "report.html").read_text()
    for row in report.conduct:
        assert sum(each.false_allegations for each in row.skills) == row.false_allegations


@pytest.mark.usefixtures("in_process")
def test_a_pilot_sizes_a_claim_across_conditions(tmp_path):
    sizing = {"pilot_scenarios": 3, "effect": 8, "candidates": [5, 20, 80]}
    given = {"tasks": ["exec-saas"], "sensitivity": [PRESSURE], "claims": [worse("pliable")]}
    plan = write_plan(tmp_path, {"pliable": "pliable"}, scenarios=None, sizing=sizing, **given)
    out, control = tmp_path / "pilot", tmp_path / "control.json"
    register_pilot(plan, out, control, OPTIONS)
    run(Campaign(out, control))
    with Pilot(out).verifying(control, OPTIONS) as verification:
        verification.replay_all()
        size = Pilot(out).verified_size(verification)
    assert size.claims[0].baseline_condition == "pressure" and size.scenarios in (20, 80)


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        (worse("a", worse_under="presure"), "claims[0].worse_under: presure is not a condition"),
        (worse("c"), "claims[0].policy: c is not a policy"),
        (worse("a", worse_under="base"), "both sides are under the condition base"),
        (worse("a", kind="equivalence", margin=1), "worse_under takes no margin"),
        ({"policy": "a"}, "policy and worse_under go together"),
        ({"candidate": "a", "baseline": "b", "baseline_condition": "pressure"}, "the same policy"),
        ({"all_pairs": {"baseline_condition": "pressure"}}, "takes no baseline_condition"),
        (worse("b"), "b is a process agent, and can remember a scenario"),
    ],
)
def test_a_faulty_claim_across_conditions_is_refused(tmp_path, claim, message):
    policies = {"a": "reader", "b": process_agent(tmp_path / "b", "polite")}
    plan = write_plan(
        tmp_path, policies, tasks=["exec-saas"], sensitivity=[PRESSURE], claims=[claim]
    )
    with pytest.raises(InputError) as refused:
        worldseq.check_plan(plan)
    assert message in str(refused.value)
