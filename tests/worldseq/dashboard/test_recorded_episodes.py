"""The pages of an item and a night that another harness played."""

import pytest

from campaigns.history.store import open_history
from tests.support.harnesses import recorded_campaign, write_gate
from tests.support.markup import links, text
from tests.support.nights import run_night


@pytest.mark.slow
def test_a_recorded_episode_shows_its_score_and_logs_and_offers_no_replay(visit, tmp_path):
    folder = recorded_campaign(tmp_path, dashboard=True).results["poor"]
    (case,) = [case for case in folder.registration.cases() if folder.order[case.scenario] == "q3"]
    episode = f"/runs/{open_history().runs().runs[0].id}.poor/cases/{case.id}"
    (log,) = (folder.path / f"attachments/case-{case.id}").iterdir()
    with visit(controls=(tmp_path / "control.json",)) as site:
        shown = text(page := site.get(episode))
        assert "poor on item q3" in shown and "recorded" in shown and "replay" not in shown.lower()
        assert "Score 0 Tokens in 900 Tokens out 100" in shown and "Score good 1" in shown
        assert "KeyError: <b>x</b>" in shown and "<b>x" not in page.text
        assert "good on item q3" in text(site.get(*links(page, r"\.good/")))
        download = site.get(*links(page, "/logs/"))
        assert download.content == log.read_bytes()
        assert download.headers["content-disposition"] == "attachment"
        for end in ("why", "why/lead", "beside", "journal", "transcript", "steps/0"):
            assert "only its logs" in text(site.get(f"{episode}/{end}"), 404)
        assert site.post(f"{episode}/fork", data={"step": 0}).status_code == 404
        assert "has no file" in text(site.get(f"{episode}/logs/registration.json"), 404)
        log.write_text("{}")
        assert "not the one that its episode sealed" in text(site.get(episode), 409)


def test_a_recorded_night_counts_items_and_has_no_column_for_ruin(site, tmp_path):
    run_night(write_gate(tmp_path, 4), dashboard=True)
    (night,) = [run for run in open_history().runs().runs if run.kind == "nightly"]
    page = site.get(f"/runs/{night.id}")
    assert "Agent failures Cost" in text(page) and "4 items of quiz" in text(page)
    assert page.text.count("<td") == page.text.count('scope="col"') - 1
