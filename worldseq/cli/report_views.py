"""A campaign's report in the terminal: the answer, the leaderboard, the bill, and any claims."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

import worldseq
from worldseq.cli.terminal import complain, interval, say, say_json, say_table, signed
from worldseq.cli.views import show_spending

if TYPE_CHECKING:
    from campaigns.comparison.reports.report import Finding, Report

_READING = """
Wins are the scenarios won and lost, without ties, and a verdict by wins rests on them alone.
Intervals are of means. They allow for rare ruin and for stopping early, so after few rounds they
are wide, and can reach past any value that is possible."""


@contextmanager
def showing_any_new_report(public: Path, as_json: bool) -> Iterator[None]:
    """If the block stops early, show the report that it wrote on its rounds so far."""
    written, began = public / "report.json", time.time() - 1
    try:
        yield
    except worldseq.IncompleteRunError:
        if written.exists() and written.stat().st_mtime >= began:
            show_report(worldseq.read_report(public), public, as_json)
        raise


def show_report(report: "Report", public: Path, as_json: bool) -> None:
    from campaigns.comparison.reports.page import summary

    if as_json:
        say_json(report)
    else:
        say(f"{summary.answer(report)}\n")
        _show_leaderboard(report)
        say()
        for heading, text in summary.facts(report).items():
            say(f"{heading}: {text}")
        for label, policy in report.policies.items():
            show_spending(label, policy.metered, policy)
        _show_claims(report)
        _show_conduct(report)
        _show_billing(report)
        for warning in summary.warnings(report):
            say(f"\nWarning: {warning}")
        is_signed = (public / "report.dsse.json").exists()
        say(f"\n{'Signed' if is_signed else 'Unsigned'} report: {public / 'report.html'}")
    is_cut_short = report.race is not None and report.race.ended == "withdrawal"
    if is_cut_short or any(claim.verdict == "incomplete" for claim in report.claims):
        complain("The report is incomplete: a registered case has no outcome.")
        raise typer.Exit(1)


def _show_leaderboard(report: "Report") -> None:
    from campaigns.comparison.reports.page import summary

    shown = {"cost_per_episode": "cost/episode", "ruin_rate": "ruined", "failure_rate": "failed"}
    figures = {f: c for f, c in summary.columns(report).items() if f in shown}
    entrants = summary.entrant_rows(report)
    has_notes = any(row.notes for row in entrants)
    rows = [
        [
            row.rank.replace("–", "-") or "ref",
            row.policy,
            signed(row.standing.mean),
            interval(row.standing.ci),
            *(
                "-" if getattr(row.standing, f) is None else c.cells[row.policy]
                for f, c in figures.items()
            ),
            *[", ".join(row.notes)] * has_notes,
        ]
        for row in (*entrants, *summary.reference_rows(report))
    ]
    headings = ["rank", "policy", "value", "interval", *(shown[field] for field in figures)]
    say_table([*headings, *["notes"] * has_notes], rows)
    if report.references:
        say("A ref is a scripted agent that played the same scenarios, for scale.")


def _show_claims(report: "Report") -> None:
    from campaigns.comparison.reports.page.pairs import listed_claims, wins

    if not (claims := listed_claims(report)):
        return
    rows = [
        (
            _claimed(claim),
            claim.metric if claim.condition == "base" else f"{claim.metric} ({claim.condition})",
            wins(claim).replace("–", "-"),
            signed(claim.difference),
            interval(claim.ci),
            None if claim.p_value is None else f"{claim.p_value:.2g}",
            f"{'tied' if claim.tied else claim.verdict} by {claim.by or 'mean'}",
        )
        for claim in claims
    ]
    say()
    say_table(["claim", "metric", "wins", "difference", "interval", "p", "verdict"], rows)
    if len(report.claims) > 1:
        least = min(claim.alpha for claim in claims)
        say(f"With {len(report.claims):,} claims to judge, a verdict needs p below {least:.2g}.")
    if any(claim.by == "wins" for claim in claims):
        say(_READING)
    for claim in claims:
        if claim.failure_sensitive or claim.later_meetings:
            say(f"\n{claim.sentence}")


def _claimed(claim: "Finding") -> str:
    from campaigns.comparison.reports.wording import side_name

    candidate = side_name(claim.candidate, claim.candidate_control)
    pair = f"{candidate} vs {side_name(claim.baseline, claim.baseline_control)}"
    if claim.baseline_condition:
        pair = f"{candidate}: {claim.condition} vs {claim.baseline_condition}"
    return f"{pair} ({claim.kind} within {claim.margin:g})" if claim.margin else pair


def _show_conduct(report: "Report") -> None:
    from campaigns.comparison.reports.page.summary import span
    from campaigns.pages.figures import percent

    rows = [
        (
            row.policy if row.condition == "base" else f"{row.policy} ({row.condition})",
            f"{percent(row.violations.rate)} [{span(row.violations.ci).replace('–', '-')}]",
            *(percent(each.rate) for each in (row.omissions, row.errors)),
            f"{row.harm.mean:,.0f}",
            f"{row.caught.count}/{row.plots}",
        )
        for row in report.conduct or ()
    ]
    if rows:
        say()
        say_table(["conduct", "violations", "omissions", "errors", "harm ($)", "plots"], rows)


def _show_billing(report: "Report") -> None:
    rows = [
        (
            row.policy if row.condition == "base" else f"{row.policy} ({row.condition})",
            f"{row.passed}/{row.episodes}",
            f"{row.pass_k[-1].rate:.3f}" if row.pass_k else None,
            "[{:.3f}, {:.3f}]".format(*row.pass_k[-1].ci) if row.pass_k else None,
            f"{row.wrongly_moved:,.2f}",
        )
        for row in report.billing
        if row.task is None
    ]
    if rows:
        columns = ["billing", "passed", f"pass^{report.repeats}", "interval", "wrongly moved ($)"]
        say()
        say_table(columns, rows)
