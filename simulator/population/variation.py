"""A scenario with something changed: `$param`, dotted paths, and a run's overrides."""

import json
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, Literal

from simulator.kernel.documents import MAX_BYTES
from simulator.kernel.errors import suggest
from simulator.kernel.models import Json
from simulator.population.forms import refusal, spelled
from simulator.population.limits import MAX_TICKS
from simulator.population.scenario import Scenario, population_size

ProviderOverride = Literal["mock", "llm"]

_MOST_SUGGESTED = 2_000  # paths that a wrong one is compared with


class Params:
    """Fills in `{$param: name, map?}`."""

    def __init__(self, params: Json) -> None:
        self._params = params
        self._room = 4 * MAX_BYTES  # or many references to one long value would fill the memory

    def fill(self, value: Any, path: str) -> Any:
        if isinstance(value, list):
            return [self.fill(inner, f"{path}[{place}]") for place, inner in enumerate(value)]
        if not isinstance(value, dict):
            return value
        if "$param" not in value:
            return {key: self.fill(inner, f"{path}.{key}") for key, inner in value.items()}
        name, table = value["$param"], value.get("map")
        if set(value) - {"$param", "map"} or not isinstance(table, dict | None):
            raise refusal(path, "write {$param: name}, or {$param: name, map: {value: result}}.")
        if not isinstance(name, str) or name not in self._params:
            raise refusal(path, f"params has no {name!s:.60}. {suggest(str(name), self._params)}")
        found = self._params[name]
        self._room -= len(json.dumps(found))
        if self._room < 0:
            raise refusal(path, "the options pass the limit of 4 MiB once $param is filled in.")
        if table is None:
            return found
        key = spelled(found)
        for typed in (key, json.dumps(found), f"{key}.0"):
            if typed in table:
                return self.fill(table[typed], f"{path}.map.{typed}")
        raise refusal(f"{path}.map", f"has no entry for {key[:60]}. {suggest(key, table)}")


def agent_count(scenario: Scenario, rows: int) -> int:
    """The number of agents in a scenario. The default is `rows`, the size of the persona table."""
    n = Params(scenario.params).fill(scenario.population.n, "population.n")
    try:
        return population_size(rows if n is None else n)
    except ValueError as error:
        raise refusal("population.n", f"{error}.") from None


def with_values(scenario: Scenario, values: Mapping[str, Any]) -> Scenario:
    """Set dotted paths, each tried from the root and then under `params`.

    A list is entered by position, or by the name of one of its parts or the id of a question.
    """
    content = scenario.as_json()
    for path, value in values.items():
        steps = path.replace("[", ".").replace("]", "").split(".")
        if not _set(content, steps, value) and not _set(content["params"], steps, value):
            known = [*scenario.params, *islice(_paths(content), _MOST_SUGGESTED)]
            hint = suggest(path, [p for p in known if p.endswith(f".{steps[-1]}")] or known)
            raise refusal(path, f"is neither in the scenario nor in its params. {hint}")
    return Scenario.of(content)


def with_budget(scenario: Scenario, max_calls: int) -> Scenario:
    return with_values(scenario, {"llm.budget.maxCalls": max_calls})


def _set(holder: Any, steps: list[str], value: Any, *, may_add: bool = False) -> bool:
    if isinstance(holder, dict):
        steps = _joined(steps, holder)
    key: Any = steps[0]
    if isinstance(holder, list):
        places = {_label(place, item): place for place, item in enumerate(holder)}
        key = (places | {str(place): place for place in range(len(holder))}).get(key)
        if key is None:
            return False
    elif not isinstance(holder, dict):
        return False
    elif key not in holder:
        if not may_add:
            return False
        holder[key] = {}
    if len(steps) == 1:
        holder[key] = value
        return True
    # An option left at its default is not in the document. A wrong one is refused by its part.
    if key == "extra" and holder[key] is None:
        holder[key] = {}
    return _set(holder[key], steps[1:], value, may_add=may_add or key in ("options", "extra"))


def _joined(steps: list[str], holder: Json) -> list[str]:
    """A key may hold dots of its own, as the override `persona.stance` does."""
    for end in range(1, len(steps) + 1):
        if (key := ".".join(steps[:end])) in holder:
            return [key, *steps[end:]]
    return steps


def _label(place: int, item: Any) -> str:
    names = [item.get(key) for key in ("name", "kind", "id")] if isinstance(item, dict) else []
    return str(next(filter(None, names), place))


def _paths(content: Any, prefix: str = "") -> Iterator[str]:
    """The path to every setting, from which to suggest one."""
    if isinstance(content, list) and all(isinstance(item, dict) for item in content):
        content = {_label(place, item): item for place, item in enumerate(content)}
    if isinstance(content, dict) and "$param" not in content:
        for key, inner in content.items():
            yield from _paths(inner, f"{prefix}{key}.")
    else:
        yield prefix.removesuffix(".")


def overridden(
    scenario: Scenario,
    *,
    seed: int | None = None,
    ticks: int | None = None,
    provider: ProviderOverride | None = None,
) -> Scenario:
    content = scenario.as_json()
    if seed is not None:
        content["seed"] = seed
    if provider is not None:
        if provider not in ("mock", "llm"):
            raise refusal("provider", "should be 'mock' or 'llm'.")
        content["providers"] = {
            name: spec if spec["kind"] == provider else {"kind": provider}
            for name, spec in content["providers"].items()
        }
    if ticks is not None:
        content["steps"] = _filled(content["steps"], ticks)
    return Scenario.of(content)


def _filled(steps: list[Json], ticks: int) -> list[Json]:
    """Run steps keep their lengths while ticks remain, and the last takes any that are over."""
    if not 1 <= ticks <= MAX_TICKS:
        raise refusal("ticks", f"should be from 1 to the limit of {MAX_TICKS:,}.")
    runs = [step for step in steps if step["kind"] == "run"]
    if not runs:
        return [*steps, {"kind": "run", "ticks": ticks}]
    for step in runs:
        step["ticks"] = ticks if step is runs[-1] else min(step["ticks"], ticks)
        ticks -= step["ticks"]
    return [step for step in steps if step["ticks"] != 0]
