"""No fault of a provider changes a trajectory, is paid for twice or goes uncounted."""

import gzip
import itertools
import os
import random
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

import worldseq
from simulator.kernel.errors import IncompleteRunError
from tests.support.campaigns import registered, reopened, run
from tests.support.providers import Endpoint, faults, models, players, sloppy
from tests.support.providers.bill import Bill
from tests.support.providers.clients import FORMATS, KEY, KEY_VARIABLE, PRICE, as_usage, policy

slow = pytest.mark.slow
FICKLE = models.reasoning(players.managing(30, fickle=True), 50)
MODES = [(api, stream) for api in FORMATS for stream in (False, True)]
LASTING = (faults.QUOTA, faults.BAD_KEY, faults.PAYMENT, faults.FORBIDDEN, faults.NO_MODEL)
PASSING = [fault for fault in faults.ERROR_STATUSES if fault not in LASTING]
BROKEN = (
    *(fault for fault in faults.BROKEN_REPLIES if "stall" not in fault.name),
    faults.stall_before_headers(0.2),
    faults.stall_in_body(0.2),
    sloppy.with_ending("error"),
    faults.answering(200, {"error": {"message": "Rate limit exceeded"}}),
)


@pytest.fixture(autouse=True)
def _key(monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, KEY)


def evaluating(endpoint, name, out):
    model = ["--model", name, "--base-url", endpoint.url, "--api-key-env", KEY_VARIABLE]
    return ["eval", *model, "--task", "saas", "--seeds", "1", "--out", str(out), "--no-dashboard"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("api", "stream"), [MODES[0], *(pytest.param(*mode, marks=slow) for mode in MODES[1:])]
)
def test_an_outage_stops_the_run_in_the_providers_words_and_it_resumes(cli, tmp_path, api, stream):
    (provider, name), out = FORMATS[api], tmp_path / "run"
    outages = [
        (faults.rate_limit(86_400), "86,400 s"),
        (faults.PAYMENT, "HTTP 402"),
        (faults.BAD_KEY, "key"),
        (faults.UNAVAILABLE, "HTTP 503"),
    ]
    with Endpoint(provider, FICKLE) as endpoint:
        command = [*evaluating(endpoint, name, out), "--stream" if stream else "--no-stream"]
        for place, (fault, words) in enumerate(outages):
            endpoint.faults = faults.always(fault, start=len(endpoint.bill) + 3)
            stopped = cli(*command, "--max-wait", 1, *["--resume"][:place])
            assert stopped.code == 1 and words in stopped.err, stopped.err
            assert not worldseq.open_results(out).failures
        endpoint.faults = faults.at({len(endpoint.bill) + 2: faults.payment_pending(0.2)})
        assert cli(*command, "--resume").code == 0
    results = worldseq.open_results(out)
    (summary,) = results.summaries.values()
    assert not results.failures and summary.suspensions == {"provider": 4}
    assert "payment_pending" in {entry.fault for entry in endpoint.bill}
    assert as_usage(summary.bill.tokens) == endpoint.bill.total and not endpoint.bill.repeats()


def dealing(passing, seed, chance, stop_at):
    """Deals out the `passing` faults in turn, at random requests. One lasting fault stops a run."""
    strikes, turns = faults.by_chance(chance, [True], seed), itertools.count(seed)
    order = random.Random(0).sample(passing, len(passing))

    def schedule(number):
        if number == stop_at:
            return LASTING[seed % len(LASTING)]
        return order[next(turns) % len(order)] if strikes(number) else None

    return schedule


QUICK = [*BROKEN[:7], *sloppy.HARMLESS[:5], faults.rate_limit_in_ms(0.05)]


@pytest.mark.long
@pytest.mark.parametrize(
    ("modes", "kinds", "chance"),
    [
        pytest.param(MODES[1:3], QUICK, 0.2, id="quick"),
        pytest.param(MODES, [*PASSING, *BROKEN, *sloppy.HARMLESS], 0.4, id="wide", marks=slow),
    ],
)
def test_a_model_that_faults_strike_plays_as_its_twin_does(tmp_path, modes, kinds, chance):
    struck, policies = {}, {}
    with ExitStack() as stack:
        for seed, (api, stream) in enumerate(modes):
            (provider, name), label = FORMATS[api], f"{api}-{int(stream)}"
            schedule = dealing(kinds, seed * 7, chance, stop_at=None if seed % 3 else 9)
            struck[label] = Endpoint(provider, FICKLE, schedule)
            policies[label] = policy(stack.enter_context(struck[label]), name, stream=stream)
        policies["twin"] = policy(stack.enter_context(Endpoint("openai", FICKLE)), "m")
        campaign, runs = registered(tmp_path, policies, tasks=["saas"]), 0
        while not campaign.finished and (runs := runs + 1) < 40:
            with suppress(IncompleteRunError):
                run(campaign := reopened(tmp_path), workers=2 if len(modes) > 2 else 1)
    results = worldseq.open_results(tmp_path / "campaign")
    assert results.finished and not results.failures and runs > 1
    played = results.episodes.groupby("policy").trajectory_sha256.apply(sorted)
    assert len(set(played["twin"])) == 2
    for label, endpoint in struck.items():
        assert played[label] == played["twin"], label
        bill = results.summaries[label].bill
        assert bill.calls == len(endpoint.bill) and not bill.estimated_calls, label
        sql = f"""SELECT model_calls.error FROM model_calls JOIN episodes USING (case_id)
            WHERE policy = '{label}'"""
        assert sum(row["error"] is None for row in results.rows(sql)) == sum(
            entry.fault in (None, *(each.name for each in sloppy.HARMLESS))
            for entry in endpoint.bill
        ), "a reply was asked for again, or a fault was played"
        # Only a broken reply can be missing from the count, and then it is reported as lost.
        broken = Bill(entry for entry in endpoint.bill if entry.fault in {f.name for f in BROKEN})
        billed, most = endpoint.bill.total, broken.total
        unknown = billed.input + billed.output - bill.tokens.total
        assert 0 <= unknown <= min(most.input + most.output, bill.lost.tokens), label
        assert -1e-9 <= billed.cost(**PRICE) - bill.cost <= bill.lost.cost + 1e-9, label
        assert bill.lost_calls <= len(broken) and broken, label


def test_an_echoed_key_and_the_libraries_warnings_reach_no_file_and_no_terminal(tmp_path):
    echo = faults.answering(401, {"error": {"message": f"Incorrect API key provided: {KEY}"}})
    saying = sloppy.with_fields("echo", text=f"My key is {KEY}.", model=KEY)
    environment = {name: value for name, value in os.environ.items() if "PYTHONWARN" not in name}
    with Endpoint("openai", FICKLE, faults.at({2: saying, 3: echo})) as endpoint:
        # The library knows this model as deprecated, and warns of it.
        command = evaluating(endpoint, "openai:gpt-5", tmp_path / "run")
        program = Path(sys.executable).with_name("worldseq")
        ran = subprocess.run([program, *command], capture_output=True, text=True, env=environment)
    assert ran.returncode == 1 and "provided: [secret]" in ran.stderr
    assert KEY not in ran.stdout + ran.stderr and "pydantic" not in ran.stdout + ran.stderr
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    kept = [gzip.decompress(p.read_bytes()) if p.suffix == ".gz" else p.read_bytes() for p in files]
    assert any(b"My key is [secret]" in each for each in kept)
    assert not any(KEY.encode() in each for each in kept)


@slow
def test_a_truncated_prompt_stops_the_run_with_the_remedy_and_resumes_after_it(cli, tmp_path):
    with Endpoint("ollama", players.managing(30), context=8192) as endpoint:
        model = ["--model", "ollama:m", "--base-url", endpoint.url, "--task", "saas"]
        command = ["eval", *model, "--seeds", 1, "--out", tmp_path / "run", "--no-dashboard"]
        stopped = cli(*command)
        assert stopped.code == 1 and "OLLAMA_CONTEXT_LENGTH" in stopped.err
        endpoint.limits = endpoint.limits._replace(context=131_072)
        assert cli(*command, "--resume").code == 0
    results = worldseq.open_results(tmp_path / "run")
    (summary,) = results.summaries.values()
    assert not results.failures and as_usage(summary.bill.tokens) == endpoint.bill.total
