"""A batch's folder, `batches/N`: what a harness was asked to play, and what became of each item.

It lasts until its attempts have ended, so a run that was killed takes up what it holds.
"""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from campaigns.execution.attempt import Sealed
from campaigns.execution.harnesses.driver import Found
from campaigns.execution.harnesses.logs import DRIVERS, UNSCORED, recording_of
from campaigns.execution.harnesses.processes import keys_in
from campaigns.tables.samples import Sample
from simulator.kernel.errors import InputError
from simulator.kernel.models import Document
from verification.files import read_document, write_document
from verification.folder import BATCHES, ResultsFolder
from verification.formats.agent import Harnessed
from verification.formats.attempts import Attempts
from verification.formats.compression import MAX_COMPRESSED_BYTES
from verification.formats.episode import Setup, seal
from verification.formats.schedule import Case
from verification.formats.transcript import Charge

BROKEN_AFTER = 3
"""So many items that all end in an error are taken for a broken set-up."""

_BATCH = "batch.json"
_LONGEST_REASON = 700
_WARNED = "Once the policy has scored on any item, a second such run counts them as its failures."


class _Batch(Document):
    format: Literal["worldseq.batch"] = "worldseq.batch"
    schema_version: Literal[1]
    attempts: list[tuple[Case, int]]
    key_variables: list[str]
    """The names of the variables whose values no log may keep."""


class Held(NamedTuple):
    """An item that has a log and is not scored, because the fault was not the policy's."""

    reason: str
    charge: Charge | None


Ending = Sealed | Held


def batch_folder(folder: ResultsFolder, first: Case) -> Path:
    return folder.path.absolute() / BATCHES / str(first.id)


def start_batch(path: Path, attempts: Mapping[Case, int], key_variables: list[str]) -> None:
    batch = _Batch(schema_version=1, attempts=list(attempts.items()), key_variables=key_variables)
    write_document(path / _BATCH, batch)


def collect(folder: ResultsFolder, path: Path, attempts: Attempts) -> dict[Case, Ending]:
    """How the batch's attempts ended, for those that have a log and are still open."""
    if not ((harness := folder.registration.harness) and (path / _BATCH).exists()):
        return {}
    batch = read_document(path / _BATCH, _Batch)
    begun = dict(batch.attempts)
    items = {case: folder.order[case.scenario] for case in begun}
    driver, keys = DRIVERS[harness.kind], keys_in(os.environ, batch.key_variables)
    driver.tidy(path)
    found = driver.find(path, list(items.values()), keys)
    endings: dict[Case, Ending] = {}
    unscored: dict[Case, Held] = {}
    for case, item in items.items():
        if item in found:
            endings[case], error = _ending(folder, case, begun[case], found[item])
            unscored |= {case: error} if error else {}
    if len(found) == len(unscored) >= BROKEN_AFTER and not _were_warned(folder, begun, attempts):
        endings |= unscored
    running = {
        (a.case_id, a.attempt) for c in begun for a in attempts.of(c.id) if a.status == "running"
    }
    return {case: ending for case, ending in endings.items() if (case.id, begun[case]) in running}


def _ending(
    folder: ResultsFolder, case: Case, attempt: int, found: Found
) -> tuple[Ending, Held | None]:
    """How an attempt ends and, if its item got no score, how it would be held back."""
    harness, item, charge = folder.registration.harness, folder.order[case.scenario], None
    assert harness
    try:
        sample = DRIVERS[harness.kind].read(found.logs)
        charge = _charge(folder, sample)
        if found.outage:
            return Held(_brief(_outage_in_words(folder, item, found.outage)), charge), None
        if max(map(len, found.logs.values())) > MAX_COMPRESSED_BYTES:
            raise InputError(f"Its log is past the limit of {MAX_COMPRESSED_BYTES >> 20} MiB.")
        recording = recording_of(harness, sample)
    except InputError as error:
        return Held(_brief(f"Item {item!r} cannot be counted. {error}"), charge), None
    error_text, held = sample.error or "", None
    if recording.failure == UNSCORED:
        scores = f" Its scores are {', '.join(sample.scores)}." if sample.scores else ""
        error_text = (
            error_text or f"It has no score{f' {harness.score}' * bool(harness.score)}.{scores}"
        )
        reason = (
            f"Every item of a batch ended in an error, so the set-up may be broken. {_WARNED} "
            f"Item {item!r}: {error_text}"
        )
        held = Held(_brief(reason), charge)
    seconds, setup = round(max(0.0, sample.seconds or 0.0), 4), Setup.of(folder.registration, case)
    sealed = seal(setup, recording, attempt, seconds, error_text[-2000:], found.logs)
    return Sealed(*sealed, seconds, found.logs), held


def _outage_in_words(folder: ResultsFolder, item: str, error: str) -> str:
    if not re.search(r"\b401\b|AuthenticationError", error):
        return f"An outage, on item {item!r}: {error}"
    execution = folder.registration.agent.execution
    spec = execution.spec if isinstance(execution, Harnessed) else None
    if spec and spec.base_url and not spec.api_key_env:
        return f"The server wants a key. Name its variable as api_key_env. Item {item!r}: {error}"
    return f"The key was refused, on item {item!r}: {error}"


def _were_warned(folder: ResultsFolder, begun: Mapping[Case, int], attempts: Attempts) -> bool:
    """Whether a policy that has worked before already stopped a run with errors on these items."""
    earlier = (
        attempt for case, now in begun.items() for attempt in attempts.of(case.id)[: now - 1]
    )
    results = (record.result for record in folder.records_in(attempts))
    return any(_WARNED in (attempt.reason or "") for attempt in earlier) and any(
        result and not result.failure for result in results
    )


def _charge(folder: ResultsFolder, sample: Sample) -> Charge | None:
    read, written = max(0, sample.input_tokens), max(0, sample.output_tokens)
    price = folder.registration.agent.price
    cost = max(0.0, sample.cost or (price.cost(read, written) if price else 0.0))
    return Charge(tokens=read + written, cost=cost) if read or written or cost else None


def _brief(text: str) -> str:
    return " ".join(text.split())[:_LONGEST_REASON]
