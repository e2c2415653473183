"""Whether the published leaderboard files say what their report.json says."""

import html
import os
import re
from pathlib import Path
from typing import Literal

from campaigns.comparison.reports.agreement import is_written_here
from campaigns.comparison.reports.page import summary
from campaigns.comparison.reports.page.leaderboard_files import (
    CSV,
    MARKDOWN,
    csv_columns,
    leaderboard_files,
)
from campaigns.comparison.reports.page.rendering import layout_digest
from campaigns.comparison.reports.report import Report
from simulator.kernel.errors import VerificationError
from verification.files import read_bounded
from verification.signing import LEADERBOARD_FILES

LeaderboardCheck = Literal["identical", "figures"]

_SVG_CELL = re.compile(r'<text class="cell"[^<>]*>([^<]*)<')


def check_leaderboard(report: Report, public: Path) -> LeaderboardCheck | None:
    """Write the files again, and compare as much as the code that wrote the originals allows.

    Whatever code wrote them, their rows, answer and warnings are compared. So a change to what a
    row holds needs a new version of the report. None is for a report that has no leaderboard.
    """
    files, writer = leaderboard_files(report), report.written_by
    for name in LEADERBOARD_FILES:
        if name not in files and os.path.lexists(public / name):
            raise VerificationError(
                f"{public / name} is there, but report.json has no leaderboard."
            )
    is_ours = writer is not None and writer.layout == layout_digest() and is_written_here(report)
    check: LeaderboardCheck | None = "identical" if files else None
    for name, again in files.items():
        stated = read_bounded(public / name).decode(errors="replace")
        if stated == again:
            continue
        if is_ours or not _says_the_same(name, stated, again, report):
            raise VerificationError(
                f"{public / name} is not the leaderboard that report.json gives."
            )
        check = "figures"
    return check


def _says_the_same(name: str, stated: str, again: str, report: Report) -> bool:
    if name == CSV:
        return _csv_rows(stated, report) == _csv_rows(again, report)
    if name == MARKDOWN:
        has_rows = _markdown_rows(stated, report) == _markdown_rows(again, report)
        said = _squeezed(stated)
    else:
        has_rows = _SVG_CELL.findall(stated) == _SVG_CELL.findall(again)
        said = _squeezed(html.unescape(re.sub("<[^<>]*>", "", stated)))
    sentences = summary.answer(report), *report.warnings
    return has_rows and all(_squeezed(sentence) in said for sentence in sentences)


def _csv_rows(text: str, report: Report) -> list[list[str]]:
    """Each row up to its model and notes, which are prose."""
    return [line.split(",")[: len(csv_columns(report)) - 2] for line in text.splitlines()]


def _markdown_rows(text: str, report: Report) -> list[list[str]]:
    """Each row's rank, name and figures, without the headings, the notes and any escaping."""
    lines = [line for line in text.splitlines() if line.startswith("|")][2:]
    compared = 2 + len(summary.columns(report))
    rows = (line.strip("| ").split(" | ")[:compared] for line in lines)
    return [[cell.replace("\\", "") for cell in row] for row in rows]


def _squeezed(text: str) -> str:
    """The text without the characters that wrapping and escaping can add or take away."""
    return "".join(c for c in text if c.isprintable() and c not in " \\")
