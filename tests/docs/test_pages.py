import re
import shlex
import subprocess

import pytest
import typer

import worldseq
from tests.support.manual import ROOT, blocks, follow
from tests.support.racing import WastefulModels
from worldseq.cli import build_app

SURVEY = "worldseq population "
PAGES = sorted(
    str(page.relative_to(ROOT))
    for pattern in ("*.md", "docs/**/*.md", "examples/*/README.md")
    for page in ROOT.glob(pattern)
)


def test_the_readmes_make_targets_exist():
    # `make test` is this very run, and `make demo` is tested with the study flow.
    demo, test = (
        subprocess.check_output([*shlex.split(line, comments=True), "-n"], cwd=ROOT, text=True)
        for line in blocks("README.md")[0][2].splitlines()
    )
    assert "worldseq demo" in demo and "pytest" in test


def shell_lines(page):
    """Each line of a page's shell blocks, and each file that it has the reader save."""
    for language, name, text in blocks(page):
        if name:
            yield text
        elif language == "sh":
            yield from text.replace("\\\n", " ").splitlines()


def test_the_readmes_other_commands_are_those_of_pages_that_tests_follow():
    followed = {*shell_lines("docs/tutorial.md"), *shell_lines("docs/harnesses.md")}
    own = [line for line in shell_lines("README.md") if line not in followed]
    assert [line for line in own if not line.startswith(("make ", "pip ", SURVEY))] == []


@pytest.mark.slow
def test_the_readmes_survey_is_run_exported_and_audited(tmp_path, with_prefect):
    others = ("make ", "pip ", "worldseq keys", "worldseq results", "worldseq nightly")
    printed = follow("README.md", tmp_path, leave_out=others)
    assert "poll.charge.in favour" in printed
    assert re.search(r"with \w+ = .* than in the base\. +\[[-+][\d.]+, [-+][\d.]+\]", printed)
    assert len((tmp_path / "answers.csv").read_text("utf-8").splitlines()) == 1 + 60
    assert worldseq.read_audit(tmp_path / "runs/audit").pairwise


@pytest.mark.long
def test_the_tutorial_races_three_models_explains_the_loser_and_convinces_a_sceptic(
    tmp_path, with_prefect, monkeypatch
):
    waste = {"claude-opus-5-5": 1, "claude-sonnet-5-5": 4, "claude-haiku-5-5": 12}
    with WastefulModels("anthropic", waste) as models:
        monkeypatch.setenv("ANTHROPIC_API_KEY", models.key)
        local = f"--base-url {models.url} --api-key-env ANTHROPIC_API_KEY --max-cost"
        printed = follow("docs/tutorial.md", tmp_path, replacing=[("--max-cost", local)])
    assert "calls:  order_studies" in printed
    assert "large is the best of the 3, by wins." in printed
    assert "Case 3: small on saas" in printed and "If adaptive takes over" in printed
    assert "No entrant has a higher mean than idle, which does nothing." in printed
    assert "With 3 claims to judge, a verdict needs p below 0.017." in printed
    control = re.search(r"To read its episodes: worldseq serve --control (\S+)", printed)[1]
    assert (tmp_path / control).is_file()
    assert "Every claim and every other figure of report.json follows" in printed


@pytest.mark.long
def test_an_agent_of_ones_own_is_checked_and_compared(tmp_path):
    follow("docs/agents.md", tmp_path)
    assert worldseq.compare(tmp_path / "runs/mine", tmp_path / "runs/tuned").difference < 0


@pytest.mark.slow
def test_the_campaigns_page_reaches_a_signed_verdict(tmp_path, with_prefect):
    assert "The signature is good" in follow("docs/campaigns.md", tmp_path)
    (claim,) = worldseq.read_report(tmp_path / "runs/first/public").claims
    assert claim.difference > 0


@pytest.mark.long
def test_the_python_page_works(tmp_path):
    assert "set_" in follow("docs/python.md", tmp_path)


def test_the_environment_page_works(tmp_path):
    assert "Effect of the cut" in follow("docs/environment.md", tmp_path)


def anchors(page):
    titles = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", (ROOT / page).read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_command_and_option_in_the_manual_exists():
    top, seen = typer.main.get_command(build_app()), 0
    for page in PAGES:
        text = (ROOT / page).read_text("utf-8").replace("\\\n", " ")
        code = [text for language, _, text in blocks(page) if language in ("", "sh", "console")]
        lines = re.findall(r"^worldseq (.+)", "".join(code), re.MULTILINE)
        for line in lines + re.findall(r"`worldseq ([^`]+)(?<! v1)`", text):  # v1: a hash's label
            command, words = top, re.split(r" (?:--|#|\|) ", line)[0].split()
            while hasattr(command, "commands") and words and not words[0].startswith("-"):
                assert words[0] in command.commands, f"{page}: {line}"
                command = command.commands[words.pop(0)]
            known = {"--help", *(o for p in command.params for o in (*p.opts, *p.secondary_opts))}
            assert set(re.findall(r"(?<![\w-])--[a-z-]+", " ".join(words))) <= known, (page, line)
            seen += 1
    assert seen > 100
