"""What a flow run found, as Prefect shows it: in its name, its final state and an artifact."""

import re
from collections import Counter
from typing import NamedTuple

from campaigns.comparison.nightly import bulletin
from campaigns.comparison.nightly.records import NightRecord
from campaigns.comparison.reports.page.leaderboard_files import markdown_remarks, markdown_table
from campaigns.comparison.reports.page.pairs import FEW_CLAIMS, listed_claims, wins
from campaigns.comparison.reports.page.summary import answer
from campaigns.comparison.reports.report import Report
from campaigns.comparison.reports.wording import assertion, conclusion
from campaigns.comparison.studies.size import SampleSize
from campaigns.pages.figures import interval, number
from campaigns.pages.markdown import bullets, table, text
from campaigns.populations.audits.report import AuditReport
from campaigns.populations.audits.wording import headline
from verification.formats.results import Summary


class Verdict(NamedTuple):
    """The outcome of a flow run, as Prefect is to show it.

    `brief` ends the run's name. `failed` is for a result on which the command exits 1.
    """

    brief: str
    message: str
    failed: bool = False
    key: str = ""
    markdown: str = ""

    def with_artifact(self, kind: str, name: str, *blocks: str) -> "Verdict":
        # Prefect keeps the artifacts of one key as a series, and allows only these characters.
        key = "-".join([kind, *re.findall("[a-z0-9]+", name.lower())])
        markdown = "\n\n".join([f"# {text(name)}", f"**{text(self.message)}**", *blocks])
        return self._replace(key=key, markdown=markdown)


def of_report(report: Report) -> Verdict:
    claims, failures = report.claims, Counter[str]()
    verdicts = Counter(claim.verdict for claim in claims)
    brief = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items())
    said = [c.sentence for c in claims] if len(claims) <= FEW_CLAIMS else [answer(report)]
    if len(claims) == 1:
        is_decided = claims[0].verdict in ("supported", "contradicted")
        brief = conclusion(claims[0]) if is_decided else claims[0].verdict
    if report.answer and report.answer.level and (report.race or len(claims) > 1):
        best, level = report.answer.best, report.answer.level
        brief, said = f"{best} is best" if best else f"{len(level)} level", [report.answer.sentence]
    for result in report.results:
        failures[result.policy] += result.agent_failed
    said += [f"Agent failures of {policy}: {n:,}." for policy, n in failures.items() if n]
    brief += "".join(f"; {policy} failed {n:,}×" for policy, n in failures.most_common(2) if n)
    rows = [
        (assertion(c), c.verdict, wins(c), number(c.difference, "+"), interval(c.ci))
        for c in listed_claims(report)
    ]
    return Verdict(brief, " ".join(said), "incomplete" in verdicts).with_artifact(
        "verdict",
        report.name,
        markdown_table(report),
        markdown_remarks(report),
        table(["claim", "verdict", "wins", "difference", "interval"], rows) if rows else "",
    )


def of_playing(without_outcome: int) -> Verdict:
    if without_outcome:
        brief = f"cases without an outcome: {without_outcome:,}"
        return Verdict(brief, f"Every case was tried, but there are {brief}.", failed=True)
    return Verdict("played", "`worldseq campaign report` checks the cases and gives the verdict.")


def of_size(size: SampleSize) -> Verdict:
    brief = f"{size.scenarios:,} scenarios per task" if size.scenarios else "no size will do"
    return Verdict(brief, size.sentence).with_artifact("sizing", size.name, bullets(size.caveats))


def of_evaluation(summary: Summary) -> Verdict:
    brief = f"{sum(task.completed for task in summary.tasks):,} of {summary.cases:,} completed"
    message = f"{brief}. The results are self-reported until they are replayed."
    rows = [(t.task, t.cases, t.agent_failed, number(t.mean_value, "+")) for t in summary.tasks]
    return Verdict(brief, message, summary.without_outcome > 0).with_artifact(
        "evaluation", summary.agent, table(["task", "cases", "agent failures", "mean value"], rows)
    )


def of_night(night: NightRecord) -> Verdict:
    return Verdict(night.verdict, bulletin.message(night), night.failed).with_artifact(
        "nightly", night.name, *bulletin.blocks(night)
    )


def of_audit(report: AuditReport) -> Verdict:
    brief = "no usable run" if report.failure else f"{report.evidence_grade} evidence"
    return Verdict(brief, report.failure or headline(report), bool(report.failure)).with_artifact(
        "audit", report.scenario_id, bullets([*report.grade_reasons, *report.warnings])
    )
