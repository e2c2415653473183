"""The process in which an Inspect task is loaded: to list its items, or to play some of them.

Inspect writes its own log only now and then, so each sample gets a log to itself as soon as it
ends. A kill then loses none that was paid for.
"""

import os
import re
import sys
import traceback
from collections.abc import Mapping
from pathlib import Path
from string import ascii_uppercase
from tempfile import TemporaryDirectory
from typing import Any

import inspect_ai
from inspect_ai import Epochs, Task
from inspect_ai._eval.loader import load_tasks  # the only way to a task that does not also run it
from inspect_ai._util.dotenv import init_dotenv
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.event import ModelEvent
from inspect_ai.hooks import Hooks, SampleEnd, TaskStart, hooks
from inspect_ai.log import EvalLog, EvalSample, EvalStats, write_eval_log
from inspect_ai.model import (
    Model,
    ModelCost,
    ModelInfo,
    get_model,
    get_model_info,
    set_model_info,
)
from inspect_ai.solver import SolverSpec
from inspect_ai.util import EarlyStop, registry_info

from campaigns.agents.models.faults import BadRequestError
from campaigns.agents.models.refusals import sort_refusal
from campaigns.execution.harnesses.inspect_requests import LISTING, Listing, Play, Request
from campaigns.execution.harnesses.processes import KEY, keys_in, without_keys
from simulator.kernel.canonical import bulk_digest
from simulator.kernel.errors import InputError
from simulator.kernel.models import Json
from verification.files import read_document, write_document, write_durably

_OWN_LIMIT = re.compile("model call cancelled|^LimitExceededError")
_STATUS = re.compile(r"(?:Error code:|status(?:_code)?[=:]?|^\W*(?:\w+Error\W+)?) ?([45]\d\d)\b")


def main(path: Path) -> None:
    request = read_document(path, Request)
    sys.path.insert(0, str(Path.cwd()))
    init_dotenv()
    task = _load(request.task, request.args)
    samples = _by_id(task)
    if request.play is None:
        listing = Listing(
            task=task.name,
            version=str(task.version),
            scorers=_scorer_names(task),
            items={item: _digest(sample) for item, sample in samples.items()},
        )
        write_document(request.out / LISTING, listing)
        return
    for item, registered in request.play.items.items():
        if item not in samples or _digest(samples[item]) != registered:
            raise InputError(
                f"Its item {item!r} is not the one that was registered. If the task shuffles its "
                "dataset, give the samples ids or the shuffle a seed."
            )
    if request.play.own_args:
        task = _load(request.task, request.args | request.play.own_args)
        samples = _with_same_answers(_by_id(task), samples, request.play)
    _play(task, [samples[item] for item in request.play.items], request.play, request.out)


def _load(name: str, args: Json) -> Task:
    tasks = load_tasks([name], args)
    if len(tasks) > 1:
        names = ", ".join(task.name for task in tasks)
        raise InputError(f"It holds {len(tasks)} tasks ({names}). Name one, as {name}@TASK.")
    if not tasks:
        raise InputError("It holds no function that is marked with @task.")
    return tasks[0]


def _by_id(task: Task) -> dict[str, Sample]:
    """The samples. Those without an id are numbered from 1, as Inspect numbers them."""
    samples: dict[str, Sample] = {}
    for number, sample in enumerate(task.dataset, 1):
        sample.id = number if sample.id is None else sample.id
        if samples.setdefault(str(sample.id), sample) is not sample:
            raise InputError(f"Two of its samples have the id {sample.id!r}.")
    return samples


def _scorer_names(task: Task) -> list[str]:
    """The names of a task's scorers, as its logs have them: a second `match` is `match1`."""
    names = [registry_info(each).name.rpartition("/")[2] for each in task.scorer or ()]
    return [f"{name}{names[:place].count(name) or ''}" for place, name in enumerate(names)]


def _answers(sample: Sample) -> list[str]:
    """Tasks often shuffle the choices, so a letter stands for the choice that it names."""
    targets = [sample.target] if isinstance(sample.target, str) else sample.target
    choices = dict(zip(ascii_uppercase, sample.choices or (), strict=False))
    return sorted(choices.get(target, target) for target in targets)


def _digest(sample: Sample) -> str:
    question = sample.input if isinstance(sample.input, str) else [m.text for m in sample.input]
    return bulk_digest([question, sorted(sample.choices or ()), _answers(sample)])


def _with_same_answers(
    own: dict[str, Sample], registered: Mapping[str, Sample], play: Play
) -> dict[str, Sample]:
    """A policy's own samples, once their targets are found to be the registered ones.

    A policy's own arguments may reword a question, but must not put another in its place.
    """
    for item in play.items:
        if item not in own or _answers(own[item]) != _answers(registered[item]):
            raise InputError(
                f"With this policy's args, item {item!r} is missing or has another target. Give "
                "the args that choose the dataset to the harness, so that every policy has them."
            )
    return own


def _play(task: Task, samples: list[Sample], play: Play, out: Path) -> None:
    writer = _SampleWriter(out, list(play.items))
    hooks("worldseq", "Keeps a log of each sample")(lambda: _hooks_for(writer))
    task.dataset = MemoryDataset(samples, task.dataset.name, task.dataset.location)
    task.early_stopping = writer
    (log,) = inspect_ai.eval(
        task,
        model=_model(play),
        solver=SolverSpec(play.solver) if play.solver else None,
        epochs=Epochs(1, "mean"),
        fail_on_error=False,
        max_samples=play.at_once,
        display="none",
        log_dir="memory://worldseq",  # where no key that an error quotes can be left behind
        log_realtime=False,
        ctl_server=False,
        **play.config,
    )
    if log.error:
        raise InputError(log.error.message)


def _model(play: Play) -> Model:
    key = os.environ[KEY] or None
    arguments = dict(play.model_args)
    if play.model.startswith("openai-api/azure/"):  # which wants its key in a header of its own
        arguments["default_headers"] = {"api-key": key}
    model = get_model(play.model, base_url=play.base_url, api_key=key, **arguments)
    if price := play.price:  # so that the log has the cost, with cached tokens at their own price
        cost = ModelCost(
            input=price.input,
            output=price.output,
            input_cache_read=price.input if price.cached is None else price.cached,
            input_cache_write=price.input if price.cache_write is None else price.cache_write,
        )
        known = get_model_info(model) or ModelInfo()
        set_model_info(str(model), known.model_copy(update={"cost": cost}))
    return model


class _SampleWriter:
    """Writes each sample's log. As the task's early stopping, it starts none after an outage."""

    def __init__(self, out: Path, items: list[str]) -> None:
        self.started: TaskStart | None = None
        self._out, self._items, self._is_out = out, items, False

    def write(self, sample: EvalSample) -> None:
        assert self.started
        if sample.error and sample.error.message.startswith("CancelledError"):
            return
        place, keys = self._items.index(str(sample.id)), keys_in(os.environ)
        if outage := _outage_in(sample):
            self._is_out = True
            write_durably(self._out / f"{place}.outage", without_keys(outage.encode(), keys))
        spec = self.started.spec.model_copy(deep=True)
        spec.dataset.sample_ids = [sample.id]
        stats = EvalStats(
            started_at=sample.started_at or "",
            completed_at=sample.completed_at or "",
            model_usage=sample.model_usage,
        )
        log = EvalLog(
            status="success", eval=spec, plan=self.started.plan, stats=stats, samples=[sample]
        )
        with TemporaryDirectory() as scratch:
            write_eval_log(log, path := Path(scratch, "log.json"), format="json")
            write_durably(self._out / f"{place}.json", without_keys(path.read_bytes(), keys))

    async def schedule_sample(self, id: str | int, epoch: int) -> EarlyStop | None:
        return EarlyStop(id=id, epoch=epoch) if self._is_out else None

    async def start_task(self, *_: Any, **__: Any) -> str:
        return "worldseq"

    async def complete_sample(self, *_: Any, **__: Any) -> None:
        pass

    async def complete_task(self) -> dict[str, Any]:
        return {}


def _hooks_for(writer: _SampleWriter) -> type[Hooks]:
    class SampleHooks(Hooks):
        async def on_task_start(self, data: TaskStart) -> None:
            writer.started = data

        async def on_sample_end(self, data: SampleEnd) -> None:
            writer.write(data.sample)

    return SampleHooks


def _outage_in(sample: EvalSample) -> str | None:
    """The provider's words, if the last call to some model failed for no fault in the request.

    Such a sample can have a score all the same: a solver may swallow the error, or a time limit
    may end the wait. A grader's provider counts too.
    """
    calls = (event for event in sample.events if isinstance(event, ModelEvent))
    latest = {call.model: call for call in calls if not _OWN_LIMIT.search(call.error or "")}
    for call in latest.values():
        if not call.error:
            continue
        if call.output.choices and call.output.stop_reason in ("model_length", "content_filter"):
            continue
        status = _STATUS.search(call.error)
        fault = status and sort_refusal(int(status[1]), {}, {"message": call.error}, "")
        if not isinstance(fault, BadRequestError):
            return f"{call.model}: {call.error}"
    return None


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except InputError as error:
        sys.exit(str(error))
    except Exception as error:  # the user's own code, or Inspect's word on it
        frames = traceback.extract_tb(error.__traceback__)
        own = [
            f
            for f in frames
            if "site-packages" not in f.filename
            and Path(f.filename).resolve().is_relative_to(Path.cwd())
            and f.filename[0] != "<"
            and f.filename != __file__
        ]
        place = f" (in {Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
        sys.exit(f"{type(error).__name__}: {getattr(error, 'message', error)}{place}")
