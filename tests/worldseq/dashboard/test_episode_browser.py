"""From a leaderboard to the reason for a loss, with a real server, its worker and Chromium."""

import os
from unittest import mock

import pytest
from playwright.sync_api import expect

from campaigns.comparison.reports.writing import write_report
from campaigns.runtime.options import RunOptions
from tests.support import blundering_model
from tests.support.blundering_model import BLUNDER_DAY, REASON
from tests.support.campaigns import registered
from tests.support.server import running_server
from tests.worldseq.dashboard.test_browser import fits_a_phone, leads_on


@pytest.fixture(scope="module")
def leaderboard(browser, tmp_path_factory):
    """The address of a private campaign that a model lost, served with its control file."""
    folder = tmp_path_factory.mktemp("lost")
    home = {"WORLDSEQ_HOME": str(folder / "home")}
    bold = blundering_model.served(blundering_model.blundering(7))
    with mock.patch.dict(os.environ, home), bold as model:
        campaign = registered(folder, {"bold": model, "idle": "idle"}, tasks=["saas"])
        with campaign.running(RunOptions()) as running:
            running.play_all()
        with campaign.verifying(RunOptions()) as verification:
            verification.replay_all()
            write_report(campaign, verification)
    options = "--control", folder / "control.json"
    with running_server(folder / "home", *options, env=home) as server:
        run = server.http.get("/status").text.partition('href="')[2].partition('"')[0]
        yield server.url + run


@pytest.mark.long
def test_the_costliest_decision_and_its_reason_are_two_clicks_from_the_leaderboard(
    leaderboard, tab
):
    tab.goto(leaderboard)
    clicks = [
        tab.get_by_role("region", name="Leaderboard").get_by_role("link", name="bold"),
        tab.get_by_role("link", name="Case").first,
    ]
    for link in clicks:
        leads_on(tab, link.click)
    expect(tab.locator("#insolvency")).to_be_in_viewport()
    costliest = tab.locator(".costly")
    expect(costliest.get_by_role("heading")).to_contain_text(f"Day {BLUNDER_DAY}: Set marketing")
    expect(costliest.get_by_text(REASON)).to_be_visible()
    expect(tab.locator("main img")).to_have_count(0)

    leads_on(tab, costliest.get_by_role("button", name="Play on from here").click)
    expect(tab.get_by_role("heading", level=1)).to_contain_text(f"Day {BLUNDER_DAY} ")


@pytest.mark.slow
def test_the_transcript_and_the_curve_follow_each_other(leaderboard, tab):
    def marker():
        return tab.locator("line-chart .place").first.bounding_box()["x"]

    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.goto(f"{leaderboard}.bold/cases/1/transcript")
    current, at_start = tab.locator(".exchange[aria-current] > summary"), marker()
    blunder = tab.locator("line-chart circle.mark").first.bounding_box()  # the last is drawn first
    tab.mouse.click(blunder["x"] + blunder["width"] / 2, blunder["y"])
    expect(current).to_contain_text(f"Day {BLUNDER_DAY},")
    expect(tab.get_by_text(REASON)).to_be_in_viewport()
    expect(tab.locator(".outline [aria-current]")).to_contain_text("set_marketing")
    assert marker() == pytest.approx(blunder["x"], abs=blunder["width"])

    step = tab.locator(".exchange", has_text=REASON)
    step.get_by_role("button", name="Copy").click()
    expect(step.get_by_role("button", name="Copied")).to_be_visible()
    assert REASON in tab.evaluate("navigator.clipboard.readText()")
    told = step.locator(".told pre").first
    sent = told.text_content()
    step.locator(".told summary").first.click()
    expect(told).to_have_attribute("data-laid-out", "")
    assert told.text_content() != sent
    assert "".join(told.text_content().split()) == "".join(sent.split())

    tab.locator("#step-2").evaluate("step => step.scrollIntoView()")
    expect(current).to_contain_text("Day 14,")
    assert at_start < marker() < blunder["x"]
    tab.keyboard.press("j")
    expect(current).to_contain_text("Day 21,")
    leads_on(tab, lambda: tab.keyboard.press("]"))
    assert tab.url.endswith("/transcript")
    expect(tab.get_by_role("heading", level=1)).to_contain_text("scenario 1")
    fits_a_phone(tab)
