"""The leaderboard as Markdown, CSV and SVG, read back by the parsers that users have."""

import csv
import html
import io
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from campaigns.comparison.reports.leaderboard_check import check_leaderboard
from campaigns.comparison.reports.page.leaderboard_files import leaderboard_files
from campaigns.comparison.reports.report import read_report
from simulator.kernel.errors import VerificationError
from tests.campaigns.comparison.reports.invented import Player, invented, six, twenty
from tests.campaigns.comparison.reports.published import rewrite
from tests.support.browser import browser, tab  # noqa: F401
from verification.files import write_files
from verification.formats.agent import Model

SAMPLE = Path(__file__).parents[3] / "samples/report-v1/public"
HOSTILE = "=1+1;@a|<b>x</b> [a](b) *c* `d` &lt; $e$ www.f.org"


@pytest.fixture(scope="module")
def hostile():
    labels = "1e5", "a_b_.c_", "Mar-5", "true"
    players = {label: Player("m", 0.1 * n, 1.0) for n, label in enumerate(labels)}
    report = invented(players, scenarios=5, name=f"{HOSTILE}\n# \x1b")
    model = {"model": Model(provider=HOSTILE, name="x\r\ny")}
    policies = {label: each.model_copy(update=model) for label, each in report.policies.items()}
    return report.model_copy(update={"policies": policies})


def rendered(text):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)


def published(report, folder):
    write_files(folder, {name: text.encode() for name, text in leaderboard_files(report).items()})
    return folder


def by_other_code(report):
    writer = report.written_by.model_copy(update={"layout": "0" * 64})
    return report.model_copy(update={"written_by": writer})


def test_the_csv_has_every_row_and_figure_unrounded():
    report = twenty()
    rows = list(csv.DictReader(io.StringIO(leaderboard_files(report)["leaderboard.csv"])))
    for row, standing in zip(rows, [*report.leaderboard, *report.references], strict=True):
        assert (row["policy"], float(row["mean"])) == (standing.policy, standing.mean)
        assert row["role"] == ("entrant" if standing.rank else "reference")
        assert [int(row[end]) for end in ("best_rank", "worst_rank") if row[end]] == list(
            standing.rank or ()
        )
        cost = standing.cost_per_episode
        assert row["cost_per_episode"] == ("" if cost is None else repr(cost))


def test_the_markdown_and_the_svg_carry_the_answer_the_bill_and_every_warning():
    report, files = twenty(), leaderboard_files(twenty())
    page = rendered(files["leaderboard.md"])
    assert page.count("<tr>") == 1 + 20 + 3
    assert f">−${-report.references[1].profit / 1000:.0f}k<" in page
    drawn = " ".join(ElementTree.fromstring(files["leaderboard.svg"]).itertext())
    for said in (html.unescape(page), " ".join(drawn.split())):
        for part in (report.answer.sentence, f"{report.bill.cost:,.2f} in all", *report.warnings):
            assert part in said
        assert all(row.policy in said for row in report.leaderboard)


def test_names_stay_text_in_markdown(hostile):
    page = rendered(leaderboard_files(hostile)["leaderboard.md"])
    layout = {"h3", "p", "strong", "table", "thead", "tbody", "tr", "th", "td", "ul", "li"}
    assert set(re.findall(r"<(\w+)", page)) == layout
    assert "<td>a_b_.c_</td>" in page and f"<td>{HOSTILE}:x  y</td>" in html.unescape(page)
    assert f"<h3>{HOSTILE} #" in html.unescape(page)


def test_names_stay_text_in_the_svg_which_needs_nothing_else(hostile):
    text = leaderboard_files(hostile)["leaderboard.svg"]
    svg = ElementTree.fromstring(text)
    tags = {each.tag.removeprefix("{http://www.w3.org/2000/svg}") for each in svg.iter()}
    assert tags == {"svg", "title", "rect", "g", "text", "path", "circle"}
    assert not re.search(r"href|url\(|style", text)
    assert f"{HOSTILE}:x  y" in svg.itertext()


def test_no_name_is_a_formula_a_number_or_a_date_in_a_spreadsheet(hostile):
    rows = list(csv.DictReader(io.StringIO(leaderboard_files(hostile)["leaderboard.csv"])))
    assert {row["policy"] for row in rows} == {"'1e5", "a_b_.c_", "'Mar-5", "'true"}
    assert rows[0]["model"].startswith("'=1+1;'@a|") and rows[0]["model"].endswith(":x  y")


def test_the_svgs_text_stays_on_its_own_background_and_clear_of_other_text(tab):  # noqa: F811
    tab.set_content(leaderboard_files(twenty())["leaderboard.svg"])
    card, *boxes = tab.locator("rect, text").evaluate_all(
        "all => all.map(each => each.getBBox()).map(b => [b.x, b.y, b.x + b.width, b.y + b.height])"
    )
    assert tab.locator("rect").get_attribute("fill") == "#ffffff"
    for place, (left, top, right, bottom) in enumerate(boxes):
        assert card[0] < left and right < card[2] and card[1] < top and bottom < card[3]
        for other in boxes[:place]:
            across, up = (
                min(right, other[2]) - max(left, other[0]),
                min(bottom, other[3]) - max(top, other[1]),
            )
            assert across <= 0 or up <= 2


@pytest.mark.parametrize(
    ("name", "true", "false"),
    [
        ("md", "| 6.20 |", "| 0.62 |"),
        ("md", "| lyra-medium", "| vega-medium"),
        ("md", "are tied within", "are not within"),
        ("csv", "entrant,1,3", "entrant,1,1"),
        ("csv", "orion-mini,", "orion-maxi,"),
        ("svg", ">6.20<", ">0.62<"),
        ("svg", ">1–3<", ">1<"),
        ("svg", "tied", "first"),
    ],
)
def test_a_false_leaderboard_is_refused_whatever_code_it_claims(tmp_path, name, true, false):
    rewrite(published(six(), tmp_path) / f"leaderboard.{name}", true, false)
    for report in (six(), by_other_code(six())):
        with pytest.raises(VerificationError, match=f"{name} is not the leaderboard"):
            check_leaderboard(report, tmp_path)


def test_only_other_code_may_word_a_leaderboard_otherwise(tmp_path):
    assert check_leaderboard(six(), published(six(), tmp_path)) == "identical"
    for name in ("md", "csv", "svg"):
        rewrite(tmp_path / f"leaderboard.{name}", "left after", "was out after")
    assert check_leaderboard(by_other_code(six()), tmp_path) == "figures"
    with pytest.raises(VerificationError, match="is not the leaderboard"):
        check_leaderboard(six(), tmp_path)


def test_other_code_may_escape_more_of_a_leaderboards_punctuation(tmp_path):
    rewrite(published(six(), tmp_path) / "leaderboard.md", "| 6.20 |", r"| 6\.20 |")
    assert check_leaderboard(by_other_code(six()), tmp_path) == "figures"


def test_a_report_has_all_three_files_or_is_too_old_for_any(tmp_path):
    assert check_leaderboard(read_report(SAMPLE), tmp_path) is None
    (published(six(), tmp_path) / "leaderboard.svg").unlink()
    with pytest.raises(VerificationError, match="svg is missing"):
        check_leaderboard(six(), tmp_path)
    with pytest.raises(VerificationError, match="has no leaderboard"):
        check_leaderboard(read_report(SAMPLE), tmp_path)
