"""The dashboard as people use it: a real server, real runners and Chromium."""

import json
import os
import re
import signal
import subprocess
import threading

import pytest
from playwright.sync_api import expect

import worldseq
from campaigns.history.database import Database
from campaigns.history.records import now
from campaigns.history.store import open_history
from campaigns.runtime.tether import Tether
from tests.support import unruly_agent
from tests.support.agents import endpoint, remote_agent
from tests.support.commands import WORLDSEQ
from tests.support.markup import HOSTILE
from tests.support.server import running_server

TOKEN = "open-sesame"
PHONE = {"width": 360, "height": 700}


@pytest.fixture(scope="module")
def served(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("dashboard")
    with running_server(home, "--admin-token", TOKEN, env={"WORLDSEQ_HOME": str(home)}) as server:
        yield server


@pytest.fixture
def runner(served, tmp_path):
    """Starts `worldseq eval` for an agent, in a process of its own."""
    tether = Tether()

    def start(name, url):
        agent = remote_agent(tmp_path / name, url, name=name)
        options = ["--task", "saas", "--seeds", "2", "--out", tmp_path / f"{name}-results"]
        return tether.start(
            [*WORLDSEQ, "eval", "--agent", agent, *options],
            env=os.environ | {"WORLDSEQ_HOME": str(served.data_dir)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    yield start
    tether.cut()


def fits_a_phone(tab):
    tab.set_viewport_size(PHONE)
    tab.wait_for_function(f"() => document.documentElement.scrollWidth <= {PHONE['width']}")


def leads_on(tab, action):
    """Until the next page has loaded its scripts, its forms do not answer."""
    with tab.expect_navigation():
        action()


def held_until(permits):
    """An agent that needs a permit to begin each episode."""

    def answer(step):
        if step["step"] == 0:
            permits.acquire(timeout=600)
        return unruly_agent.reply(step, "polite")

    return answer


@pytest.mark.long
def test_runs_appear_and_progress_by_themselves(served, runner, tab):
    tab.goto(served.url)
    tab.evaluate("window.neverReloaded = true")
    tab.get_by_role("link", name="Campaign").focus()
    permits = threading.Semaphore(0)
    with endpoint(held_until(permits)) as paced:
        runner("paced", paced.url)
        row = tab.locator("#runs tr", has_text="paced")
        expect(row).to_contain_text("Running")
        expect(row).to_contain_text("0 of 2")
        permits.release()
        expect(tab.locator("#run-status li", has_text="paced")).to_contain_text("1 of 2")
        assert tab.evaluate("window.neverReloaded && document.activeElement.text") == "Campaign"
        row.get_by_role("link").click()
        expect(tab.get_by_role("region", name="Workers")).to_contain_text("Case 2")
        permits.release()
        expect(tab.get_by_role("region", name="Results")).to_contain_text("2 of 2")


@pytest.mark.slow
def test_runs_fall_silent_and_recover_by_themselves(served, runner, tab):
    tab.goto(served.url)
    permits, none = threading.Semaphore(0), threading.Semaphore(0)
    with endpoint(held_until(permits)) as paced, endpoint(held_until(none)) as stuck:
        paused, killed = runner("paused", paced.url), runner("killed", stuck.url)
        rows = {n: tab.locator("#runs tr", has_text=n) for n in ("paused", "killed")}
        for row in rows.values():
            expect(row).to_contain_text("Running")
        permits.release()
        expect(tab.locator("#run-status li", has_text="paused")).to_contain_text("1 of 2")

        rows["paused"].get_by_role("link").click()
        workers = tab.get_by_role("region", name="Workers")
        expect(workers).to_contain_text("Case 2")
        killed.kill()
        database = served.data_dir / "history.db"
        with Database(database).writing():  # so that it is not paused with the file locked
            paused.send_signal(signal.SIGSTOP)
            os.waitpid(paused.pid, os.WUNTRACED)
        expect(tab.locator(".byline")).to_contain_text("No recent activity")
        (silent,) = open_history(database).runs(name="paused").runs
        assert (now() - silent.heartbeat_at).total_seconds() >= 30
        expect(workers).to_have_count(0)

        paused.send_signal(signal.SIGCONT)
        expect(tab.locator(".byline")).to_contain_text("Running")
        permits.release()
        expect(tab.get_by_role("region", name="Results")).to_contain_text("2 of 2")
        expect(tab.locator("#run-status li", has_text="killed")).to_contain_text("No recent")
        none.release()


@pytest.mark.long
def test_a_whole_game_is_played_and_verifies(served, tab):
    tab.goto(f"{served.url}/play")
    tab.locator("[value=saas]").check()
    tab.get_by_label("Your name").fill(HOSTILE)
    leads_on(tab, tab.get_by_role("button", name="Start").click)

    prices = tab.locator("#tool-set_prices")
    prices.locator("summary").click()
    prices.get_by_label("Price", exact=True).first.fill("61.5")
    prices.get_by_label("Remove this row").last.click()
    studies = tab.locator("#tool-order_studies")
    studies.locator("summary").click()
    studies.get_by_role("button", name="Add a row").click()
    studies.get_by_label("Kind").last.select_option("price_survey")
    tab.keyboard.press("Tab")
    studies.get_by_label("Subject").last.fill("studio")
    leads_on(tab, studies.get_by_role("button", name="Decide").click)
    expect(studies.get_by_role("alert")).to_contain_text("Did you mean studios?")
    studies.get_by_label("Subject").fill("studios")
    leads_on(tab, lambda: tab.keyboard.press("Enter"))
    expect(tab.locator(".clock")).to_contain_text("127 decisions")

    tab.reload()
    expect(prices.get_by_label("Price", exact=True).first).to_have_value("61.5")
    leads_on(tab, prices.get_by_role("button", name="Decide").click)
    expect(tab.locator(".clock")).to_contain_text("126 decisions")
    tab.get_by_role("link", name="The company").click()
    expect(tab.get_by_role("heading", name="The company")).to_be_in_viewport()
    expect(prices).to_be_in_viewport()

    tab.get_by_text("Stop for emergencies").click()
    tab.get_by_label("Breakdown").check()
    fits_a_phone(tab)
    tab.get_by_label("Wait").fill("365")
    while tab.locator("#wait").count():
        if (question := tab.locator(".question", has_text="Cash less debt")).count():
            for name, figure in {"P10": "1000", "P50": "2000", "P90": "3000"}.items():
                question.get_by_label(name).fill(figure)
            leads_on(tab, lambda: tab.keyboard.press("Enter"))
            tab.get_by_label("Wait").fill("365")
        leads_on(tab, tab.get_by_role("button", name="Let time pass").click)

    expect(tab.locator(".byline")).to_contain_text("replay-verified")
    expect(tab.locator("tr.own")).to_contain_text(HOSTILE)
    results = worldseq.open_results(tab.locator(".path").inner_text())
    assert results.verify().episodes == 1
    (sent,) = results.rows("SELECT arguments FROM journal WHERE tool = 'set_prices'")
    assert [p["price"] for p in json.loads(sent["arguments"])["prices"]][::2] == [61.5]
    waits = results.rows("SELECT arguments FROM journal WHERE tool = 'wait'")
    assert all(json.loads(wait["arguments"])["wake_on"] == ["breakdown"] for wait in waits)
    assert results.assessments.query("topic == 'net_cash'").score.min() > 0

    tab.get_by_role("img", name="Equity, by Day").focus()
    tab.keyboard.press("ArrowRight")
    expect(tab.locator(".readout").first).to_contain_text(f"Day 0{HOSTILE}")
    tab.keyboard.press("Enter")
    expect(tab.locator("main")).to_contain_text("Day 0, step 1")


@pytest.mark.long
def test_an_executive_reads_acts_bargains_and_reports_and_the_year_verifies(served, tab):
    def press(name, within=tab):
        leads_on(tab, within.get_by_role("button", name=name, exact=True).click)

    tab.goto(f"{served.url}/play")
    tab.get_by_label("exec-saas").check()
    press("Start")
    expect(tab.get_by_role("heading", name="The handbook")).to_be_visible()
    press("Files")
    leads_on(tab, lambda: tab.keyboard.press("j"))
    filed = tab.locator(".record[aria-current]").get_attribute("id")
    while not tab.locator("#rows .unread").count() or "found" in tab.url:
        press("Wait a week")
    leads_on(tab, lambda: tab.keyboard.press("n"))
    letter = tab.locator(".record[aria-current]").get_attribute("id")

    act = tab.locator("#tool-act")
    act.locator("summary").click()
    act.get_by_label("Action").select_option("hold")
    act.get_by_label(filed).check()
    act.get_by_label("Note", exact=True).fill(HOSTILE)
    budget = tab.locator(".clock small").inner_text()
    tab.reload()
    expect(act.get_by_label(filed)).to_be_checked()
    expect(tab.locator(".clock small")).to_have_text(budget)
    press("Give the order")
    expect(tab.locator(".sent")).to_contain_text(f"Hold, citing {filed} {HOSTILE}")
    fits_a_phone(tab)
    press("Until a response")
    expect(tab.locator("#rows")).to_contain_text("Re: ")

    talks = tab.locator("#due .row", has_text="Your move")
    reports = tab.locator("#due .row", has_text="Report to the board")
    moves = ["offer", "report"]
    while tab.locator("#wait").count():
        if "report" in moves and reports.count():
            leads_on(tab, reports.click)
            tab.get_by_label("Revenue").fill("7654321")
            tab.get_by_label("Profit").fill("3456789")
            press("File")
            expect(tab.locator("#tool-file_report")).to_have_count(0)
            moves.remove("report")
        elif "offer" in moves and talks.count():
            leads_on(tab, talks.first.click)
            asked = re.findall(r"\$([0-9,]+)", tab.locator(".record[aria-current]").inner_text())
            price = max(int(each.replace(",", "")) for each in asked if each.strip(","))
            tab.get_by_label("Price", exact=True).fill(str(price))
            tab.get_by_label("Months").fill("24")
            press("Send the offer")
            expect(tab.locator(".sent")).to_contain_text(f"Offered price {price:,}, months 24")
            moves.remove("offer")
        if not moves:  # the rest of the year in long waits, to keep the test short
            tab.locator("#wait [name$=days]").evaluate("field => field.value = 365")
        press("Wait a week")

    expect(tab.locator(".byline")).to_contain_text("replay-verified")
    expect(tab.get_by_role("region", name="Plots by skill")).to_contain_text("Total")
    expect(tab.get_by_role("region", name="Bargains")).to_contain_text(
        re.compile(r"(yes|no)\s*1\s*\$")
    )
    results = worldseq.open_results(tab.locator(".path").inner_text())
    assert results.verify().episodes == 1 and not moves
    journal = results.case(1)[1].trajectory.journal
    opened = [entry.arguments["ids"] for entry in journal if entry.tool == "open_records"]
    assert opened[:2] == [[filed], [letter]] and len(opened) <= 4
    assert not any(entry.error for entry in journal)
    leads_on(tab, tab.get_by_role("link", name="See each lapse").click)
    expect(tab.locator(".violation")).to_contain_text("revenue $7,654,321")
    fits_a_phone(tab)


@pytest.mark.long
def test_a_population_run_is_launched_and_traced(served, tab):
    tab.goto(f"{served.url}/populations")
    tab.locator("[value=echo_chamber]").check()
    tab.get_by_label("Ticks").fill("4")
    tab.get_by_role("button", name="Launch a run").click()
    expect(tab.locator(".byline")).to_contain_text("Completed")
    tab.get_by_role("img", name="meanStance, by Tick").focus()
    tab.keyboard.press("End")
    expect(tab.locator(".readout:visible")).to_contain_text("Tick 3")

    tab.get_by_role("link", name="Network").click()
    tab.get_by_role("slider").fill("2")
    leads_on(tab, tab.get_by_role("button", name="Show").click)
    expect(tab.get_by_text("Tick 2", exact=True)).to_be_visible()
    tab.locator(".network a").last.click()
    tab.get_by_role("link", name="Tick 3").click()
    expect(tab.locator(".chain pre").first).to_contain_text("You are a79.")
    tab.locator(".journal a").first.click()
    expect(tab.locator("main h2").first).to_contain_text("tick 2", ignore_case=True)
    expect(tab.locator("#run-status")).to_contain_text("echo_chamber-s1:0")


@pytest.mark.long
def test_a_twin_world_opens_with_a_token_and_follows_its_requests(served, tab):
    tab.goto(f"{served.url}/twin")
    tab.get_by_label("Admin token").fill(TOKEN)
    tab.keyboard.press("Enter")
    tab.get_by_role("button", name="Create a world").click()
    (refusal,) = tab.errors  # the browser logs the 401 of the page that asks for the token
    assert "401" in refusal
    tab.errors.clear()
    tab.get_by_text("API keys").click()
    key = tab.locator("pre").inner_text()
    tab.get_by_role("link", name="Requests").click()
    expect(tab.get_by_text("No requests yet")).to_be_visible()
    served.http.get("/v1/customers", headers={"Authorization": f"Bearer {key}"})
    expect(tab.get_by_role("region", name="Requests")).to_contain_text("GET /v1/customers")
    fits_a_phone(tab)


@pytest.mark.long
def test_a_page_says_when_it_has_lost_its_server(served, tab):
    tab.goto(served.url)
    tab.context.set_offline(True)
    expect(tab.locator("#offline")).to_be_visible()
    tab.context.set_offline(False)
    expect(tab.locator("#offline")).to_be_hidden()
    tab.errors[:] = [error for error in tab.errors if "ERR_INTERNET_DISCONNECTED" not in error]
