"""A campaign's episodes open to whoever gives its control file, and to nobody else."""

import json
import pkgutil
import shutil
from collections import defaultdict
from importlib import import_module

import pytest

from campaigns.history.store import open_history
from campaigns.runtime.options import RunOptions
from simulator.kernel.errors import InputError
from tests.support.blundering_model import REASON
from tests.support.campaigns import registered
from tests.support.dashboard_runs import csv_rows, evaluated, listed_cases
from tests.support.harnesses import recorded_campaign
from tests.support.markup import links, text
from worldseq.dashboard import routes
from worldseq.server.settings import configure

WORDS = "Growth is all that counts"


@pytest.fixture
def owned(private, home):
    shutil.copytree(private.home, home, dirs_exist_ok=True)
    return private


def every_address(owned):
    """Each route that reads a run, present or future, aimed at the model's first episode."""
    fields = defaultdict(lambda: 1, run_id=f"{owned.id}.bold", part="lead")
    query = f"?q={WORDS}&against={owned.id}.calm"
    modules = pkgutil.iter_modules(routes.__path__, f"{routes.__name__}.")
    found = [
        (method, route.path.format_map(fields) + query + ":2" * ("case_id" in route.path))
        for module in modules
        for route in import_module(module.name).router.routes
        if route.path.startswith("/runs/{run_id}")
        for method in route.methods
    ]
    assert len(found) > 12
    return found


def give(site, owned, content, **fields):
    return site.post(f"/runs/{owned.id}/control", files={"control": content}, data=fields)


def assert_closed(site, owned):
    whole = [("GET", f"/runs/{owned.id}/{page}") for page in ("episodes.csv", f"search?q={WORDS}")]
    for method, address in [*every_address(owned), *whole]:
        assert "These episodes are private" in text(site.request(method, address), 403), address
    found = text(site.get(f"/search?q={WORDS}"))
    assert "Found in 0 of 0" in found and "1 campaign whose episodes are not open" in found


def test_without_the_control_file_every_route_is_closed(owned, site, tmp_path):
    assert_closed(site, owned)
    public = evaluated("idle", tmp_path / "public")
    for page in ("compare", "compare.csv", "cases/1", "cases/1/beside"):
        against = f"{owned.id}.bold" + ":1" * ("cases" in page)
        assert site.get(f"{public}/{page}?against={against}").status_code == 403
    for page in ("costs", "compare", "cases/1"):
        assert site.get(f"/runs/{owned.id}/{page}").status_code == 404


def test_a_wrong_or_forged_control_file_opens_nothing(owned, visit, tmp_path):
    registered(tmp_path, {"a": "idle", "b": "idle"})
    real = owned.control.read_text()
    forged = real.replace(owned.secrets[0], "0" * 64)
    (tmp_path / "forged.json").write_text(forged)
    (tmp_path / "forged.json").chmod(0o600)
    refusals = {
        (tmp_path / "control.json").read_text(): "not the control file of this campaign",
        forged: "not the control file of this campaign",
        real.replace('"secret"', '"terces"'): "not a control file",
        str(owned.control): "not a control file",
        "": "not a control file",
    }
    with visit(controls=(tmp_path / "control.json", tmp_path / "forged.json")) as site:
        for content, refusal in refusals.items():
            answer = give(site, owned, content.encode())
            assert refusal in text(answer, 403) and owned.secrets[0] not in answer.text
        assert "larger than the limit" in text(give(site, owned, b"0" * 300_000), 400)
        assert site.post(f"/runs/{owned.id}/control", data={"a": "b"}).status_code == 403
        assert_closed(site, owned)


def test_the_form_opens_a_campaign_to_one_browser_until_it_is_closed(owned, site):
    worst_first, *_ = links(site.get(f"/runs/{owned.id}"), r"\.bold")
    opened = give(site, owned, owned.control.read_bytes(), then=worst_first)
    assert "Private episodes" in text(opened) and len(listed_cases(opened)) == 3
    assert REASON in text(site.get(f"/runs/{owned.id}.bold/cases/1/transcript"))
    assert "Found in 3 of 3" in text(site.get(f"/search?q={WORDS}"))
    for page in ("costs", f"compare?against={owned.id}.calm", "cases/1/why"):  # now in caches
        assert site.get(f"/runs/{owned.id}.bold/{page}").status_code == 200
    cookies = dict(site.cookies)
    site.cookies.clear()
    assert_closed(site, owned)
    site.cookies.update(cookies)
    assert "Its episodes are private" in text(site.post(f"/runs/{owned.id}/close"))
    site.cookies.update(cookies)
    assert_closed(site, owned)


def test_a_races_own_control_file_is_named_and_must_still_be_given(owned, site, home):
    (home / "controls").mkdir()
    kept = shutil.copy(owned.control, home / "controls" / "0123.json")
    assert str(kept) in text(site.get(f"/runs/{owned.id}"))
    assert str(kept) in text(site.get(f"/runs/{owned.id}.bold"), 403)


def test_the_form_leads_only_to_the_dashboards_own_pages(owned, site):
    for then in ("//127.0.0.1:1/runs/", "http://127.0.0.1:1/", "/runs/\r\nx: y"):
        answer = give(site, owned, owned.control.read_bytes(), then=then)
        assert answer.url.path == f"/runs/{owned.id}"


def test_no_seed_reaches_an_open_page_or_anything_that_the_server_writes(owned, visit, home):
    with visit(controls=(owned.control.parent,)) as site:
        answers = [site.request(*each) for each in every_address(owned)]
        answers += [site.get(f"/runs/{owned.id}{page}") for page in ("", "/episodes.csv")]
        answers += [fork := site.post(f"/runs/{owned.id}.bold/cases/1/fork", data={"step": 1})]
        assert fork.status_code == 200 and fork.url.path.startswith("/play/")
    with visit() as site:
        assert site.get(fork.url.path).status_code == 403
    assert sum(answer.status_code == 200 for answer in answers) > 12
    seen = [f"{a.url} {a.headers} {a.text}".encode() for a in answers]
    written = [file.read_bytes() for file in home.rglob("*") if file.is_file()]
    assert not [s for s in owned.secrets for each in seen + written if s.encode() in each]
    (run,) = open_history().runs().runs
    assert run.summary.keys() == {"format", "schema_version", "cost"} and run.cost > 0
    assert open_history().cases(run.id).cases == []


def test_the_leaderboard_leads_to_each_policys_episodes_worst_first(owned, visit):
    with visit(controls=(owned.control,)) as site:
        board = site.get(f"/runs/{owned.id}")
        everyone = csv_rows(site.get(f"/runs/{owned.id}/episodes.csv"))
        for policy, folder in owned.campaign.results.items():
            (address,) = links(board, rf"\.{policy}\?")
            assert f'<a href="{address}"><span class="named"' in board.text
            records = sorted(folder.records(), key=lambda record: record.result.value)
            assert listed_cases(site.get(address)) == [record.case.id for record in records]
            stated = {int(r["case_id"]): r["cost"] for r in everyone if r["policy"] == policy}
            assert stated == {r.case.id: str(r.result.cost(None) or "") for r in records}
        assert "no public episode" in text(site.get(f"/runs/{owned.id}.bold/cases/2"), 404)
        assert "no policy" in text(site.get(f"/runs/{owned.id}.nobody"), 404)


def test_an_open_campaign_shows_episodes_as_they_are_played(visit, tmp_path):
    campaign = registered(tmp_path, {"a.1": "idle", "b": "idle"}, tasks=["saas"], scenarios=1)
    with visit(controls=(tmp_path / "control.json",)) as site:
        with campaign.running(RunOptions()):
            pass
        (address,) = links(site.get(*links(site.get("/"), "^/runs/")), r"\.a\.1\?")
        assert listed_cases(site.get(address)) == []
        with campaign.running(RunOptions()) as running:
            running.play_all()
        assert listed_cases(site.get(address)) == [1]


def test_a_campaign_in_a_public_runs_place_stays_closed(owned, site, tmp_path):
    run, other = evaluated("idle", tmp_path / "out"), evaluated("tuned", tmp_path / "other")
    shutil.rmtree(tmp_path / "out")
    shutil.copytree(owned.campaign.folder, tmp_path / "out")
    for page in ("cases/1", "costs", f"compare?against={other[6:]}"):
        assert "the results of another run" in text(site.get(f"{run}/{page}"), 409)
    assert "Found in 0 of 0" in text(site.get(f"{run}/search?q={WORDS}"))


def test_a_server_does_not_start_with_a_control_file_that_it_cannot_use(private, tmp_path):
    def refusal(control, host="127.0.0.1"):
        with pytest.raises(InputError) as refused:
            configure(host, 0, tmp_path / "data", "token", {}, [control])
        return str(refused.value)

    assert "no such control file" in refusal(tmp_path / "missing.json")
    assert "holds no control file" in refusal(tmp_path)
    assert "only on loopback" in refusal(private.control, "0.0.0.0")
    (tmp_path / "other.json").write_text(json.dumps({"format": "other"}))
    assert "chmod 600" in refusal(tmp_path / "other.json")
    (tmp_path / "other.json").chmod(0o600)
    assert "not a control file" in refusal(tmp_path / "other.json")


def test_a_recorded_campaign_lists_its_items_and_claims_no_replay(visit, tmp_path):
    campaign = recorded_campaign(tmp_path, dashboard=True)
    with visit(controls=(campaign.control.path,)) as site:
        board = site.get(*links(site.get("/"), "^/runs/"))
        listed = site.get(*links(board, r"\.poor\?"))
        for page in (site.get("/"), board, listed):
            assert "recorded" in text(page) and "replay-verified" not in page.text
            assert "replayed" not in text(page).replace("not replayed", "")
        assert "q3 Agent failed KeyError: <b>x</b>" in text(listed)
        assert "recorded" in text(site.get(links(listed, "/cases/")[0]))
        rows = csv_rows(site.get(*links(listed, r"\.csv")))
        assert sorted(row["item"] for row in rows) == sorted(campaign.results["poor"].order)
        for page in ("costs", "compare"):
            assert "Another harness ran" in text(site.get(f"{listed.url.path}/{page}"), 404)
        assert "Found in 0 of 0" in text(site.get(f"{listed.url.path}/search?q=a"))
