"""A night in words and figures: for the terminal, Prefect, Markdown and JUnit XML."""

from itertools import compress

from campaigns.comparison.nightly.records import AgentNight, NightRecord
from campaigns.execution.spending import Spending, charge_in_words
from campaigns.pages import junit as junit_xml
from campaigns.pages.figures import amount, percent
from campaigns.pages.markdown import bullets, table, text
from campaigns.statistics.rises import Subject

_COLUMNS = (
    "agent",
    "finding",
    "tonight",
    "baseline",
    "drop",
    "smallest detectable drop",
    "agent failures",
    "ruined",
    "cost/episode",
)


def columns_and_rows(record: NightRecord) -> tuple[list[str], list[list[str]]]:
    kept = [not (record.harness and column == "ruined") for column in _COLUMNS]
    return [*compress(_COLUMNS, kept)], [[*compress(row, kept)] for row in _rows(record)]


def _rows(record: NightRecord) -> list[list[str]]:
    found = []
    for label, entry in record.agents.items():
        test, score = entry.regression, entry.score
        figures = (
            score.mean_value if score else None,
            entry.baseline.score.mean_value if entry.baseline else None,
            test.drop,
            test.smallest_detectable_drop,
        )
        found.append(
            [
                label,
                test.finding.replace("_", " "),
                *("-" if figure is None else f"{figure:,.3f}" for figure in figures),
                *rise_cells(entry),
            ]
        )
    return found


def rise_cells(entry: AgentNight) -> list[str]:
    """Agent failures, ruin and cost, each with the baseline's if that is another figure."""
    score, rise = entry.score, entry.regression.failure_rise
    counted = f"{score.agent_failures}{f' (+{rise})' if rise else ''}" if score else None
    cells = counted or _cell(entry, "agent_failures"), _cell(entry, "ruin"), _cell(entry, "cost")
    return list(cells)


def remarks(record: NightRecord) -> list[str]:
    found = []
    for label, entry in record.agents.items():
        test = entry.regression
        # Violations have no column, so they are said even when they pass.
        shown = (c for c in test.checks or () if c.is_doubtful or c.subject == "violations")
        doubts = [check.reason for check in shown if check.reason not in test.reason]
        rise = [f"Agent failures rose by {test.failure_rise}."] if test.failure_rise else []
        said = [test.reason, *doubts, *([] if "agent_failures" in entry.faults else rise)]
        found.append(f"{label}: {' '.join(said)}")
        found += [f"{label}: {note}" for note in entry.notes or ()]
    if newer := sorted({t for entry in record.agents.values() for t in entry.newer_tasks or ()}):
        found.append(
            f"Newer versions of the tasks exist: {', '.join(newer)}. A night plays those of its "
            "baseline. To move on, run `worldseq nightly run --newest`, and pin that night."
        )
    return found


def message(record: NightRecord) -> str:
    """The verdict, with the figures of each agent that failed the night."""
    why = [f"{a}: {e.regression.reason}" for a, e in record.agents.items() if e.regression.failed]
    return " ".join([record.verdict, *why])


def blocks(record: NightRecord) -> list[str]:
    """The Markdown that follows the verdict."""
    played = f"public scenarios of each of {', '.join(record.tasks)}"
    if harness := record.harness:
        played = f"items of {harness.task}, recorded by {harness.tool}"
    charged = charge_in_words(Spending(record.tokens, record.cost), record.unpriced or ())
    scope = f"{record.night}: {record.scenarios} {played}. {charged}"
    return [table(*columns_and_rows(record)), bullets(remarks(record)), text(scope)]


def markdown(record: NightRecord) -> str:
    heading = f"# {text(record.name)}: {'failed' if record.failed else 'passed'}"
    return "\n\n".join([heading, f"**{text(record.verdict)}**", *blocks(record)]) + "\n"


def junit(record: NightRecord) -> str:
    """A test for each check of each agent. One that cannot be compared is an error."""
    tests = []
    for label, entry in record.agents.items():
        group, test = f"{record.name}.{label}", entry.regression
        if test.finding == "cannot_compare":
            tests.append(junit_xml.Test(group, "value", test.reason, "error"))
        tests += [
            junit_xml.Test(group, c.subject, c.reason, "failure" if c.failed else None)
            for c in test.checks or ()
        ]
    return junit_xml.document(record.name, tests)


def _cell(entry: AgentNight, subject: Subject) -> str:
    check = next((c for c in entry.regression.checks or () if c.subject == subject), None)
    if check is None or check.tonight is None:
        return "-"
    shown = amount if subject == "cost" else percent
    now, before = (
        f"{each or 0:,.0f} {check.unit}" if check.unit else shown(each)
        for each in (check.tonight, check.baseline)
    )
    return now if check.baseline is None or now == before else f"{now} (was {before})"
