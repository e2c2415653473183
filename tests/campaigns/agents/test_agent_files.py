"""A process agent's folder is registered, and a change to it stops the run."""

import json
import os
import sys
import time

import pytest

import worldseq
from campaigns.agents import files as agent_files
from campaigns.comparison.reports.writing import write_report
from simulator.kernel.errors import IncompleteRunError, VerificationError
from tests.campaigns.comparison.reports.played import verified
from tests.support.agents import process_agent, write_manifest
from tests.support.campaigns import registered, reopened, run, statuses
from tests.support.forging import edit
from tests.support.in_process import in_process  # noqa: F401

pytestmark = pytest.mark.usefixtures("in_process")

ONE_EPISODE = 1_000_001


@pytest.fixture
def folder(tmp_path):
    """An agent with a prompt, a library, and notes to which it adds in every episode."""
    folder = process_agent(tmp_path / "agent").parent
    (folder / "lib").mkdir()
    for name in ("prompt.txt", "lib/rules.py", "notes.json"):
        (folder / name).write_text("# first\n")
    with (folder / "agent.py").open("a") as program:
        program.write('    open("notes.json", "a").write("more")\n')
    return folder


def evaluate(folder, out="run", **options):
    played = {"tasks": ["saas"], "seeds": 2, "dashboard": False, "resume": True}
    return worldseq.evaluate(folder / "agent.json", out=folder.parent / out, **played | options)


def add_to(path):
    time.sleep(0.1)  # so that its date is plainly after the run's last sign of life
    with path.open("a") as file:
        file.write("# edited\n")


EDITS = {
    "agent.py has changed": lambda folder: add_to(folder / "agent.py"),
    "lib/rules.py has changed": lambda folder: add_to(folder / "lib/rules.py"),
    "prompt.txt has changed": lambda folder: add_to(folder / "prompt.txt"),
    "notes.json has changed": lambda folder: add_to(folder / "notes.json"),
    "extra.py is new": lambda folder: add_to(folder / "extra.py"),
    "lib/rules.py is gone": lambda folder: (folder / "lib/rules.py").unlink(),
}


@pytest.mark.parametrize("change", EDITS)
def test_an_edit_after_registering_is_refused_before_any_case(folder, tmp_path, change):
    campaign = registered(tmp_path, {"mine": folder, "idle": "idle"})
    EDITS[change](folder)
    with pytest.raises(VerificationError, match=change):
        worldseq.run_campaign(campaign.folder, control=campaign.control.path)
    assert statuses(reopened(tmp_path), "mine") == [[], []]


@pytest.mark.parametrize("change", EDITS)
def test_an_edit_while_a_run_is_stopped_is_refused(folder, change):
    with pytest.raises(IncompleteRunError):
        evaluate(folder, max_tokens=ONE_EPISODE)
    EDITS[change](folder)
    with pytest.raises(VerificationError, match=change):
        evaluate(folder)


def test_a_program_that_changes_in_mid_run_stops_it_until_it_is_put_back(folder):
    with (folder / "agent.py").open("a") as program:
        program.write('    if not Path("done").exists(): open("lib/rules.py", "a").write("#")\n')
    with pytest.raises(IncompleteRunError, match=r"lib/rules\.py has changed"):
        evaluate(folder)
    (folder / "lib/rules.py").write_text("# first\n")
    (folder / "done").touch()
    assert evaluate(folder).verify().episodes == 2


def test_backdating_a_program_does_not_hide_its_edit(folder):
    with pytest.raises(IncompleteRunError):
        evaluate(folder, max_tokens=ONE_EPISODE)
    add_to(folder / "agent.py")
    os.utime(folder / "agent.py", (1, 1))
    with pytest.raises(VerificationError, match=r"agent\.py has changed"):
        evaluate(folder)


def test_the_agents_own_notes_and_what_lies_around_it_do_no_harm(folder):
    (folder / ".worldseqignore").write_text("\ufeff# scratch\r\ndrafts\\\r\n\r\n*.md\r\n")
    for name in ("drafts/idea.py", "README.md", "venv/pyvenv.cfg", "venv/site.py", "run.log"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("# first\n")
    evaluate(folder, out="agent/runs/earlier")
    with pytest.raises(IncompleteRunError):
        evaluate(folder, out="agent/runs/this", max_tokens=ONE_EPISODE)
    for name in ("drafts/idea.py", "README.md", "venv/site.py", "run.log", ".DS_Store", "new.txt"):
        add_to(folder / name)
    assert evaluate(folder, out="agent/runs/this").verify().episodes == 2
    assert (folder / "notes.json").read_text().count("more") == 4


def test_a_home_within_the_agents_folder_is_no_part_of_the_agent(folder, monkeypatch):
    monkeypatch.setenv("WORLDSEQ_HOME", str(folder / "state"))
    worldseq.evaluate("idle", tasks="saas", seeds=1, out=folder.parent / "before")
    with pytest.raises(IncompleteRunError):
        evaluate(folder, max_tokens=ONE_EPISODE)
    worldseq.evaluate("idle", tasks="saas", seeds=1, out=folder.parent / "between")
    assert (folder / "state/history.db").exists()
    assert evaluate(folder).verify().episodes == 2


def test_an_agent_within_the_home_has_all_its_files_checked(folder, monkeypatch):
    monkeypatch.setenv("WORLDSEQ_HOME", str(folder.parent))
    with pytest.raises(IncompleteRunError):
        evaluate(folder, max_tokens=ONE_EPISODE)
    add_to(folder / "notes.json")
    with pytest.raises(VerificationError, match=r"notes\.json has changed"):
        evaluate(folder)


def test_ignoring_a_file_after_registering_hides_nothing(folder, tmp_path):
    campaign = registered(tmp_path, {"mine": folder, "idle": "idle"})
    (folder / ".worldseqignore").write_text("agent.py")
    add_to(folder / "agent.py")
    with pytest.raises(VerificationError, match=r"agent\.py has changed"):
        run(campaign)


def test_a_program_outside_the_folder_is_covered_if_the_command_names_it(folder, tmp_path):
    command = [sys.executable, "../agent/agent.py", "polite", "x" * 5000]
    other = write_manifest(tmp_path / "other", {"mode": "process", "command": command})
    campaign = registered(tmp_path, {"mine": other, "idle": "idle"})
    add_to(folder / "agent.py")
    with pytest.raises(VerificationError, match=r"argument 1: agent\.py has changed"):
        run(campaign)


def test_what_is_published_binds_the_files_without_naming_them(folder, tmp_path):
    campaign = registered(tmp_path, {"mine": folder, "idle": "idle"})
    public = (campaign.public / "registration.json").read_text()
    assert campaign.results["mine"].agent_files().digest in public
    assert "rules.py" not in public
    edit(campaign.private / "mine/agent-files.json", lambda listed: listed["files"].pop("agent.py"))
    with pytest.raises(VerificationError, match=r"agent-files\.json is not what was registered"):
        run(campaign)
    worldseq.pack_submission(folder, evaluate(folder, seeds=1), out=tmp_path / "bundle")
    assert not any("rules.py" in p.read_text() for p in (tmp_path / "bundle").rglob("*.json"))


@pytest.mark.parametrize("change", ["agent.py has changed", "extra.py is new"])
def test_an_owner_can_go_on_after_a_change_and_the_report_says_so(folder, tmp_path, change):
    campaign = registered(tmp_path, {"mine": folder, "idle": "idle"}, tasks=["saas"])
    EDITS[change](folder)
    report = write_report(campaign, verified(run(campaign, accept_changed_agent=True)))
    assert "its owner accepted that for 2 of its attempts" in " ".join(report.warnings)


def test_a_registered_file_that_changes_in_mid_run_is_noted(folder):
    (note,) = evaluate(folder).verify().notes
    assert "other than its program changed while it ran" in note


def test_of_a_vast_folder_the_nearest_levels_are_covered(folder):
    (folder / "lib/data").mkdir()
    for number in range(agent_files.MOST_FILES):
        (folder / f"lib/data/{number}.py").touch()
    evaluate(folder, seeds=1)
    files = json.loads((folder.parent / "run/agent-files.json").read_text())
    assert (files["depth"], "lib/rules.py" in files["files"]) == (2, True)
