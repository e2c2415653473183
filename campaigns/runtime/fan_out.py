"""Doing one piece of work per item, several at a time."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def fan_out(
    start: Callable[[T], Future[R]], items: Iterable[T], width: int | Callable[[], int]
) -> Iterator[tuple[T, R]]:
    """Start the work for each item, `width` at a time, and yield items and results as they end.

    An item is taken only when there is room for it, so both `items` and `width` may depend on the
    results so far. An error is raised at once, without waiting for the work in flight: the caller
    stops that by closing its workers.
    """
    waiting, running = iter(items), dict[Future[R], T]()
    ended: SimpleQueue[Future[R]] = SimpleQueue()
    while True:
        room = (width() if callable(width) else width) - len(running)
        for item in islice(waiting, max(0, room)):
            running[future := start(item)] = item
            future.add_done_callback(ended.put)
        if not running:
            return
        future = _next_of(ended)
        yield running.pop(future), future.result()


def in_threads(work: Callable[[T], R]) -> Callable[[T], Future[R]]:
    """A `start` for `fan_out` that gives each item a thread, which never delays Ctrl-C."""

    def finish(item: T, future: Future[R]) -> None:
        try:
            future.set_result(work(item))
        except BaseException as error:
            future.set_exception(error)

    def start(item: T) -> Future[R]:
        future: Future[R] = Future()
        Thread(target=partial(finish, item, future), daemon=True).start()
        return future

    return start


def each(work: Callable[[T], R], items: Iterable[T], width: int) -> list[R]:
    """Run `work` on each item, on `width` threads, and return the results in the items' order."""
    numbered = dict(enumerate(items))
    results = dict(fan_out(in_threads(lambda number: work(numbered[number])), numbered, width))
    return [results[number] for number in numbered]


def _next_of(queue: SimpleQueue[T]) -> T:
    while True:
        # A Ctrl-C that comes just as a wait begins is noticed only when that wait ends.
        with suppress(Empty):
            return queue.get(timeout=0.2)
