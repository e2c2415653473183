"""A tool that the episodes of several threads share."""

import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from simulator.kernel.tools import Arguments, Tool


def interrupted_schema(moment):
    """A new tool's schema. At this line of pydantic's work, another thread uses the arguments.

    None if the work has fewer lines.
    """

    class Order(Arguments):
        units: int

    lines = count()

    def interrupt(frame, event, _):
        if event == "line" and next(lines) == moment:
            with ThreadPoolExecutor(1) as other:
                other.submit(Order, units=1).result()
        return interrupt if frame.f_code.co_name == "model_json_schema" else None

    tracer = sys.gettrace()
    sys.settrace(interrupt)
    try:
        schema = Tool("order", "decision", "", Order, print).schema
    finally:
        sys.settrace(tracer)
    return schema if next(lines) > moment else None


def test_a_schema_is_whole_whenever_another_thread_first_uses_the_arguments():
    moment = 0
    while schema := interrupted_schema(moment):
        assert schema["properties"] == {"units": {"type": "integer"}}
        moment += 1
    assert moment > 1
