"""Campaigns that another harness plays: a quiz as a shell command, run without Prefect."""

import subprocess
import sys

import yaml

from campaigns.comparison.campaign import prepare_campaign
from campaigns.comparison.plans.checking import draft_plan
from campaigns.comparison.reports.writing import write_report
from campaigns.runtime.fan_out import each
from campaigns.runtime.options import RunOptions
from tests.support.manual import ROOT
from verification.signing import init_keys, sign_folder

# `good` gets 9 items in 10 right and any other policy 3. Each item played is noted in played.log.
# A test changes how an item goes with a shell script in quirks.log, which is no registered file.
QUIZ = r"""#!/bin/sh
policy=$1; shift
skill=3; [ "$policy" = good ] && skill=9
echo "Starting $policy"
for item; do
  n=${item#q}
  rest="\"score\": $((n % 10 < skill))"
  [ -f quirks.log ] && . ./quirks.log
  echo "$policy $item" >> played.log
  echo "{\"id\": \"$item\", \"input_tokens\": 900, \"output_tokens\": 100, $rest}"
done
"""
PRICE = {"input": 1000, "output": 1000}  # so that an item costs 1
POLICIES = {label: {"model": f"ollama:{label}", "price": PRICE} for label in ("good", "poor")}
COMMAND = {"command": ["./quiz.sh"], "items": "ids.txt"}


def write_quiz(folder, items=40):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "quiz.sh").write_text(QUIZ)
    (folder / "quiz.sh").chmod(0o755)
    (folder / "ids.txt").write_text("".join(f"q{n}\n" for n in range(items)))


def write_plan(folder, harness=COMMAND, policies=POLICIES, **changes):
    plan = {"name": "quiz", "harness": harness, "policies": policies, "claims": "all_pairs"}
    (folder / "plan.yaml").write_text(yaml.safe_dump(plan | changes, sort_keys=False))
    return folder / "plan.yaml"


def write_gate(folder, items):
    """The quiz, and a nightly configuration in which `good` plays it."""
    write_quiz(folder, items)
    agents = {"good": POLICIES["good"]}
    content = {"name": "gate", "harness": COMMAND, "agents": agents, "tolerance": 0.05, "out": "n"}
    (folder / "nightly.yaml").write_text(yaml.safe_dump(content))
    return folder / "nightly.yaml"


def quirk(folder, script=""):
    (folder / "quirks.log").write_text(script + "\n")


def played(folder):
    """Each (policy, item) that the quiz has been paid for."""
    log = folder / "played.log"
    return [tuple(line.split()) for line in log.read_text().splitlines()] if log.exists() else []


def play(plan, *, store=True, **options):
    """Register a plan in `campaign` beside it, or resume that, and play it.

    Without `store` its folders are left open, which saves starting a worker.
    """
    how, out = RunOptions(**{"dashboard": False} | options), plan.parent / "campaign"
    campaign = prepare_campaign(draft_plan(plan, out), out, plan.parent / "control.json", how)
    with campaign.running(how) as run:
        if store:
            run.play_all()
        else:
            for batches in run.waves():
                each(run.play, batches, how.workers)
            run.finalize()
    return campaign


def start_playing(plan):
    """`play` in a process of its own."""
    program = "import sys, pathlib, tests.support.harnesses as h; h.play(pathlib.Path(sys.argv[1]))"
    return subprocess.Popen([sys.executable, "-c", program, plan], cwd=ROOT)


def play_until_killed(plan):
    """Play 10 items of the quiz, which kills the runner once `poor` has finished four."""
    script = """[ "$(cat played.log | wc -l)" = 14 ] && {
        until [ -f campaign/private/poor/batches/2/3.json ]; do sleep 0.05; done
        kill -9 $PPID; sleep 60; }"""
    quirk(plan.parent, script)
    assert start_playing(plan).wait() == -9
    quirk(plan.parent)


def report(campaign):
    """Verify a campaign, and sign its report with the key in `keys` beside it."""
    key = campaign.folder.parent / "keys/private.pem"
    if not key.exists():
        init_keys(key.parent)
    with campaign.verifying(RunOptions(dashboard=False)) as verification:
        verification.replay_all()
        written = write_report(campaign, verification, key)
    sign_folder(campaign.public, key)
    return written


def recorded_campaign(folder, **options):
    """A signed campaign of 20 items in `folder/campaign`. `poor` ends in an error on item q3."""
    write_quiz(folder, 20)
    quirk(folder, """[ "$policy $item" = "poor q3" ] && rest='"error": "KeyError: <b>x</b>"'""")
    campaign = play(write_plan(folder), **options)
    report(campaign)
    return campaign
