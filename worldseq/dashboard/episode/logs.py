"""The start of another harness's log, as text for a page."""

from typing import NamedTuple

_BYTES_SHOWN = 100_000


class Excerpt(NamedTuple):
    """The start of a log, and the size of the whole.

    `text` is None if the log is not text, such as an archive.
    """

    size: int
    text: str | None

    @property
    def is_whole(self) -> bool:
        return self.size <= _BYTES_SHOWN


def excerpt_of(log: bytes) -> Excerpt:
    start = log[:_BYTES_SHOWN]
    return Excerpt(len(log), None if b"\0" in start else start.decode(errors="replace"))
