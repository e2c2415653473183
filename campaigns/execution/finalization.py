"""Closing a run's folders: the store, the summary, the manifest and, last, the checksums."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from campaigns.execution.recorder import Recorder
from campaigns.runtime.jobs import FolderJob
from campaigns.runtime.meter import counting
from verification.checks.checksums import write_checksums
from verification.files import timestamp, write_document
from verification.folder import BATCHES, MANIFEST, STEP_LOGS, SUMMARY, Part
from verification.formats.attempts import LOG
from verification.formats.results import ResultsManifest, results_version, summarise


@dataclass(frozen=True)
class StorePart(FolderJob[None]):
    """The job of deriving one part's Parquet tables from its sealed episodes."""

    part: Part

    def inputs(self) -> dict[str, bytes]:
        return self.part.episode_files()

    def run(self) -> None:
        from verification.store.tables import store_part  # pyarrow is slow to import

        store_part(replace(self.part, folder=self.folder))


class Finalization:
    """The closing of a run whose cases are all settled.

    `store` each of `parts`, from any threads, and then `finish`. Both can be repeated. `run` is
    how a job is run, by default in this process.
    """

    def __init__(
        self, recorder: Recorder, run: Callable[[StorePart], None] = StorePart.run
    ) -> None:
        self._recorder, self._run = recorder, run
        self._records = {
            folder: folder.records_in(recorder.attempts)
            for folder in recorder.folders.values()
            if not folder.finalized
        }
        self.parts = [part for f, records in self._records.items() for part in f.parts(records)]
        self._count = counting("Storing", len(self.parts))

    def store(self, part: Part) -> None:
        self._run(StorePart(part, folder=part.folder))
        self._count(1)

    def finish(self) -> None:
        for folder, records in self._records.items():
            if folder.finalized:
                continue
            manifest = ResultsManifest(
                schema_version=results_version(folder.registration, records),
                registration=folder.registration.digest,
                finalized_at=timestamp(),
                cases=records,
            )
            write_document(folder.path / SUMMARY, summarise(folder.registration, records))
            write_document(folder.path / MANIFEST, manifest)
            self._recorder.progress.close_file(folder.registration.policy)
            for name in (STEP_LOGS, BATCHES):
                with suppress(OSError):
                    (folder.path / name).rmdir()
            write_checksums(folder.path, leave_out=[LOG])
            # The manifest now holds every attempt. A campaign's log lies outside, and stays.
            (folder.path / LOG).unlink(missing_ok=True)
        recorder = self._recorder
        recorder.progress.complete(None if recorder.unpriced() else recorder.spent.cost)
