"""What a part can see of its scenario while it is being made."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints

from pydantic import ValidationError

from simulator.kernel.errors import suggest
from simulator.kernel.models import Issue, Json, issues
from simulator.population.columns import NUMERIC, typed
from simulator.population.decisions import plugin_line
from simulator.population.forms import Options, ScenarioError, Spec, refusal
from simulator.population.parts import Module, Part, Provider, Registry
from simulator.population.scenario import Dtype, Population, Scenario
from simulator.population.selection import Condition, Where
from simulator.population.variation import Params, agent_count
from simulator.population.world import NEIGHBOR_MEAN

P = TypeVar("P", bound=Part)

ARM = "arm"

Texts = Mapping[str, Sequence[str]]
"""All that a column of text can ever hold, where that is known."""


class Personas(NamedTuple):
    """What is known of the agents before any is made."""

    population: Population
    """With its size, and every field's type."""
    gaps: Mapping[str, int]
    """The first row of the table in which a column is empty."""
    literal: bool = False
    """Whether `{{...}}` in a question is plain text, as it was for the stored runs of 0.1.0."""


class Declared(NamedTuple):
    dtype: Dtype
    private: bool = False
    initial: Any = None


@contextmanager
def at(path: str) -> Iterator[None]:
    """Turns a `ValueError` into a refusal of what stands at `path`."""
    try:
        yield
    except ValueError as error:
        text = str(error)
        raise refusal(path, text if text.endswith((".", "?")) else f"{text}.") from None


class Build:
    def __init__(
        self, scenario: Scenario, registry: Registry, texts: Texts, personas: Personas | None = None
    ) -> None:
        self.scenario, self.texts = scenario, texts
        self.personas = personas or Personas(scenario.population, {})
        population = self.personas.population
        self.n = agent_count(scenario, population.n)
        self.columns = {f.column: Declared(f.dtype or "str", f.private) for f in population.fields}
        self.columns[ARM] = Declared("str", initial="")
        self.modules: list[Module] = []
        self.providers: dict[str, Provider] = {}
        self.actions: set[str] = set()
        self.drifting: set[str] = set()  # persona columns that a built-in kind changes in a tick
        self.questions: dict[str, list[str]] = {}  # each one's choices, by its column
        self.expected: list[tuple[str, str]] = []
        self.path = ""
        self._registry, self.params = registry, Params(scenario.params)
        self._under_way: list[str] = []
        self.weight: str | None = None  # the column that weights shares and means
        if population.weight:
            named = (field.name for field in population.fields if population.is_weight(field))
            with at("population.weight"):
                self.weight = self.stored(next(named, population.weight), numeric=True)

    def declare(self, name: str, dtype: Dtype, initial: Any, *, private: bool = False) -> str:
        """Add a column, with the value that everybody starts with."""
        if name in self.columns or name.startswith(("persona.", NEIGHBOR_MEAN)):
            raise ValueError(f"the column name {name} is taken")
        if dtype not in (dtypes := get_args(Dtype)):
            raise ValueError(f"the dtype of column {name} should be one of {', '.join(dtypes)}")
        self.columns[name] = Declared(dtype, private, typed(initial, dtype))
        return name

    def column(
        self, name: str, *, numeric: bool = False, public: bool = False, gaps: bool = False
    ) -> str:
        """A column's full name. `persona.` may be left out.

        Without `gaps`, a column of numbers is refused if the persona table leaves a cell empty.
        """
        if name.startswith(f"{NEIGHBOR_MEAN}."):
            inner = self.stored(name.partition(".")[2], numeric=True, public=public)
            return f"{NEIGHBOR_MEAN}.{inner}"
        return self.stored(name, numeric=numeric, public=public, gaps=gaps)

    def stored(
        self, name: str, *, numeric: bool = False, public: bool = False, gaps: bool = False
    ) -> str:
        """The full name of a column that an effect can set. It is checked as in `column`."""
        full = name if name in self.columns else f"persona.{name}"
        if full not in self.columns:
            known = [column.removeprefix("persona.") for column in self.columns]
            hint = suggest(name.removeprefix("persona."), known)
            raise ValueError(f"there is no column {name[:80]}. {hint}")
        if numeric and self.columns[full].dtype not in NUMERIC:
            raise ValueError(f"{name} holds text, and numbers are needed here")
        if public and self.columns[full].private:
            raise ValueError(f"{name} is private, so it cannot be shown in a prompt")
        if not gaps and self.columns[full].dtype in NUMERIC and full in self.personas.gaps:
            raise ValueError(
                f"needs everybody's {name}, but row {self.personas.gaps[full]} of the persona "
                "table has none. Fill the cell, or list the row in source.skipRows"
            )
        return full

    def dtype(self, column: str) -> Dtype:
        return self.columns[column].dtype if column in self.columns else "f64"

    def is_private(self, column: str) -> bool:
        return self.columns[column.removeprefix(f"{NEIGHBOR_MEAN}.")].private

    def where(self, tests: Json, *, in_batch: bool = False) -> Where:
        """Conditions on columns.

        In a batch, `neighborMean` is the feature that the executor names.
        """
        names = (n if in_batch and n == NEIGHBOR_MEAN else self.column(n, gaps=True) for n in tests)
        pairs = zip(names, tests.values(), strict=True)
        conditions = tuple(Condition.of(name, self.dtype(name), test) for name, test in pairs)
        for condition in conditions:
            self._require_possible(condition)
        return Where(conditions)

    def _require_possible(self, condition: Condition) -> None:
        """A misspelt text would silently match nobody."""
        column, wanted = condition.column, condition.among
        choices = self.questions.get(column)
        known = [*choices, ""] if choices else self.texts.get(column)
        if known and wanted and not {*map(str.casefold, known)} & {*map(str.casefold, wanted)}:
            hint = suggest(wanted[0], filter(None, known))
            raise ValueError(f"nobody's {column} can be {wanted[0][:60]!r}. {hint}")

    def expect_action(self, action: str, option: str = "") -> None:
        """Refuse the scenario if no executor or question offers the action."""
        self.expected.append((f"{self.path}.{option}".rstrip("."), action))

    def module(self, kind: type[P], name: str | None = None) -> P:
        for module in self.modules:
            if isinstance(module, kind) and name in (None, module.name):
                return module
        named = f" named {name}" if name else ""
        raise ValueError(f"needs a {kind.__name__} module{named}. Add one under modules")

    def provider(self, name: str | None) -> Provider:
        """The provider of this name or, without a name, the scenario's only provider."""
        specs = self.scenario.providers
        if name is None and len(specs) == 1:
            name = next(iter(specs))
        if name is None or name not in specs:
            problem = "name a provider" if name is None else f"there is no provider {name}"
            raise ValueError(f"{problem}. {suggest(name or '', specs)}")
        if name in self._under_way:
            raise ValueError(f"provider {name} would be its own downstream")
        if name not in self.providers:
            self._under_way.append(name)
            try:
                spec = specs[name].model_copy(update={"name": name})
                self.providers[name] = self.part(Provider, spec, f"providers.{name}")
            finally:
                self._under_way.pop()
        return self.providers[name]

    def part(self, slot: type[P], spec: Spec, path: str) -> P:
        kinds = self._registry.kinds(slot.slot)
        if spec.kind not in kinds:
            hint = suggest(spec.kind, kinds)
            raise refusal(f"{path}.kind", f"there is no {slot.slot} {spec.kind}. {hint}")
        kind, inside = kinds[spec.kind], f"{path}.options"
        part = kind(spec.label, _options(kind, self.params.fill(spec.options, inside), inside))
        assert isinstance(part, slot)
        outer, self.path = self.path, inside
        try:
            with at(inside):
                part.prepare(self)
        except ScenarioError:
            raise
        except Exception as error:
            problem = f"{plugin_line(error)}{type(error).__name__}: {error}"
            raise refusal(path, f"{spec.kind} could not be prepared: {problem}") from error
        finally:
            self.path = outer
        return part


def _options(kind: type[Part], given: Json, path: str) -> Options:
    model: type[Options] = get_type_hints(kind)["options"]
    try:
        return model.model_validate(given)
    except ValidationError as error:
        found = issues(error, model)
        raise ScenarioError(Issue(f"{path}.{p}".rstrip("."), m) for p, m in found) from None
