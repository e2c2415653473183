"""How the `population` commands show runs, events and audits."""

import json
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from textwrap import fill, indent, shorten

from campaigns.populations.audits import wording
from campaigns.populations.audits.report import AuditReport
from campaigns.populations.catalog import EXAMPLES, about
from campaigns.populations.runs.folder import RunFolder
from campaigns.populations.runs.warnings import warnings_of
from campaigns.populations.service.contract import AgentTrace
from campaigns.populations.stored import CheckedPopulation
from simulator.kernel.errors import IncompleteRunError
from simulator.population.records import Cost, Event, RunResult
from worldseq.cli.terminal import interval, say, say_json, say_table

_WIDTH = 100
_TEXTS = {"contentSha": "Observed", "responseSha": "Response", "rationaleSha": "Rationale"}


def show_examples(as_json: bool) -> None:
    found = [{"name": n, "about": about(n), "path": str(path)} for n, path in EXAMPLES.items()]
    if as_json:
        say_json(found)
        return
    for example in found:
        say(f"{example['name']}\n{indent(fill(example['about'], _WIDTH - 2), '  ')}\n")
    say("To run one:  worldseq population run NAME --out DIR")
    say("To copy one: worldseq population examples NAME")


@contextmanager
def interruptible(out: Path, advice: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise IncompleteRunError(f"Interrupted. {advice if out.exists() else ''}".strip()) from None


def resumable(out: Path) -> AbstractContextManager[None]:
    return interruptible(out, f"To carry on: worldseq population resume {out} --out NEW_DIR")


def show_result(result: RunResult, out: Path, as_json: bool) -> None:
    if as_json:
        say_json(result)
    else:
        say(f"{result.run_id} {result.status}.")
        _show_figures(RunFolder(out), result)
        say(f"To see why an agent acted: worldseq population inspect {out} --agent a0 --tick 0")
        if result.integrity.asked and not result.failure:
            say(f"To export the answers: worldseq population answers {out} --out answers.csv")
    if (failure := result.failure) and result.status == "suspended":
        budget = " --max-calls N" * failure.message.startswith("BudgetExhausted")
        raise IncompleteRunError(
            f"The run is suspended at tick {failure.tick}. {failure.message}\nEvery reply is kept. "
            f"To carry on: worldseq population resume {out} --out NEW_DIR{budget}"
        )
    if failure:
        raise IncompleteRunError(f"The run failed at tick {failure.tick}. {failure.message}")


def show_summary(folder: RunFolder, as_json: bool) -> None:
    summary = folder.summary()
    if as_json:
        say_json(summary)
        return
    at, agents = summary.progress, summary.agent_count
    status = summary.result.status if summary.result else at.status
    say(f"{summary.run_id}: {status}, tick {at.tick} of {at.ticks}, {agents:,} agents.")
    if summary.result:
        _show_figures(folder, summary.result)
    if steps := folder.checkpoints():
        say(f"Checkpoints at steps: {', '.join(map(str, steps))}")
    failure = summary.result.failure if summary.result else None
    if error := failure.message if failure else summary.error:
        say(error)


def _show_figures(folder: RunFolder, result: RunResult) -> None:
    counts = result.integrity
    if result.metrics:
        say_table(["metric", "last value"], [(m, f"{v:.4f}") for m, v in result.metrics.items()])
    if counts.asked:
        say(f"Questions: {counts.asked:,} put, {counts.unanswered:,} unanswered.")
    if counts.activated or not counts.asked:
        say(f"Decisions: {counts.ok:,} made, {counts.failed:,} failed. Events: {result.events:,}.")
    _show_calls(counts.llm_calls, counts.llm_failures, result.cost)
    say(f"Digest: {result.digest}")
    for warning in warnings_of(folder, result):
        say(f"Warning: {warning}")
    starved = (counts.failed or counts.unanswered) and result.status != "suspended"  # from 0.1.0
    if starved and counts.llm_calls >= folder.manifest.scenario.llm.budget.max_calls:
        command = f"worldseq population resume {folder.path} --out NEW_DIR --max-calls N"
        say(f"To keep the replies and carry on with a larger budget: {command}")


def _show_calls(calls: int, failures: int, cost: Cost) -> None:
    if calls:
        tokens = cost.prompt_tokens + cost.completion_tokens
        say(f"Model calls: {calls:,}, {failures:,} failed, {tokens:,} tokens.")


def show_events(events: Sequence[Event], as_json: bool) -> None:
    if as_json:
        say_json(events)
    elif not events:
        say("No event matches.")
    else:
        rows = [(e.event_id, e.t.tick, e.kind, e.agent_id, _gist(e)) for e in events]
        say_table(["event", "tick", "kind", "agent", "payload"], rows)


def _gist(event: Event) -> str:
    """An event's payload in short, without hashes and lists of agents."""
    bulky = ("Sha", "Hash", "agentIds", "targets")
    shown = {k: v for k, v in event.payload.items() if v is not None and not k.endswith(bulky)}
    if effects := shown.get("effects"):
        shown = {each["op"]: each.get("column") or each.get("table") for each in effects}
    text = " ".join(f"{k}={_text(v)}" for k, v in shown.items())
    return shorten(text, _WIDTH - 30, placeholder=" ...")


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def show_trace(trace: AgentTrace, as_json: bool) -> None:
    if as_json:
        say_json(trace)
        return
    say(f"{trace.agent_id}: " + ", ".join(f"{k} = {_text(v)}" for k, v in trace.columns.items()))
    if not trace.chains:
        say("No decision matches.")
    for chain in trace.chains:
        say()
        show_events(chain, as_json=False)
        for event in chain:
            for key, title in _TEXTS.items():
                if text := trace.texts.get(event.payload.get(key) or ""):
                    say(f"\n{title} ({event.event_id}):\n{indent(text, '  ')}")


def show_checked(checked: CheckedPopulation, as_json: bool) -> None:
    if as_json:
        say_json(checked)
        return
    say(f"Runs whose result agrees with their log: {checked.logs:,}.")
    if unlogged := checked.runs - checked.logs:
        say(f"Runs that kept no log, and are taken on trust: {unlogged:,}.")
    if checked.report:
        say("The report's figures are what the runs give.")
    for note in checked.notes:
        say(f"Note: {note}")
    say("Nothing was simulated again. To do that for a run: worldseq population replay")


def show_audit(report: AuditReport, out: Path, as_json: bool) -> None:
    if as_json:
        say_json(report)
    else:
        say(wording.headline(report))
        if ranked := report.sensitivity_rank:
            rows = [
                (
                    each.axis,
                    wording.standing(each, report),
                    wording.sentence(each, report),
                    interval(wording.interval_of(each, report)),
                )
                for each in ranked
            ]
            say_table(["axis", "finding", "largest shift", "95% interval"], rows)
        counts = report.integrity_summary
        _show_calls(counts.llm_calls, counts.llm_failures, report.cost_summary)
        say(f"The evidence is {report.evidence_grade}. {' '.join(report.grade_reasons)}")
        say("That grades the audit's design, and not the size or the p-value of what it found.")
        for warning in report.warnings:
            say(f"Warning: {warning}")
        say(f"Report: {out / 'public' / 'report.html'}")
    if report.failure:
        raise IncompleteRunError(report.failure)
