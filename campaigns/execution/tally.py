"""A table of what has become of a run's cases. It has no values, which a campaign keeps private."""

from collections import Counter

from campaigns.execution.recorder import Recorder
from campaigns.execution.spending import charge_in_words
from campaigns.pages import markdown

_ENDS = ("completed", "agent failed", "no outcome", "suspended", "not played yet")


def tally_table(recorder: Recorder) -> str:
    """A Markdown table of how the cases ended, with a row for each policy."""
    rows = []
    for policy, folder in recorder.folders.items():
        ends, attempts = Counter[str](), 0
        for record in folder.records_in(recorder.attempts):
            without = "no outcome" if recorder.is_settled(record.case) else "not played yet"
            if record.attempts and record.attempts[-1].status == "suspended":
                without = "suspended"
            ends[record.result.status.replace("_", " ") if record.result else without] += 1
            attempts += len(record.attempts)
        rows.append([policy, ends.total(), *(ends[end] for end in _ENDS), attempts])
    spent = markdown.text(charge_in_words(recorder.spent, recorder.unpriced()))
    return f"{markdown.table(['policy', 'cases', *_ENDS, 'attempts'], rows)}\n\n{spent}"
