"""Evaluations that are measured, and checked to have done their work."""

import json
from collections.abc import Mapping
from pathlib import Path

from benchmarks.harness.bench import Bench, BenchmarkError, Usage

COMPANIES = ("distributor", "saas", "support", "manufacturer")


def evaluate(
    bench: Bench,
    agent: str | Path,
    episodes: int,
    *,
    task: str | None = None,
    workers: int = 1,
    out: Path | None = None,
    env: Mapping[str, str] | None = None,
    memory: bool = False,
) -> Usage:
    """Measure `worldseq eval` on one task, or spread over the four companies."""
    what = ["--task", task, "--seeds", episodes] if task else ["--seeds", episodes // 4]
    options = ["--agent", agent, "--workers", workers, "--out", out or bench.path("eval"), "--json"]
    usage = bench.worldseq("eval", *what, *options, env=env, memory=memory)
    if (attempts := json.loads(usage.stdout)["attempts"]) != {"completed": episodes}:
        raise BenchmarkError(f"{episodes} episodes should have completed, but got {attempts}.")
    return usage
