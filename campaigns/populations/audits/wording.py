"""An audit's findings in plain words, for the page and the terminal."""

from collections import Counter
from collections.abc import Mapping

from campaigns.pages.figures import figure
from campaigns.populations.audits.conditions import parse_condition_id
from campaigns.populations.audits.report import AuditReport, Condition, Sensitivity
from simulator.population.forms import spelled


def label(condition: Condition) -> str:
    """A condition in words: `format = table, size = 200` for `format=2|size=0`."""
    values = ", ".join(f"{axis} = {spelled(v)}" for axis, v in condition.axis_values.items())
    return (values or "base") + (f" @ {condition.model}" if condition.model else "")


def labels(report: AuditReport) -> dict[str, str]:
    """Each condition's label, by id. One that its values would not tell apart keeps its id."""
    found = {condition.condition_id: label(condition) for condition in report.conditions}
    uses = Counter(found.values())
    return {name: text if uses[text] == 1 else name for name, text in found.items()}


def headline(report: AuditReport) -> str:
    if not report.metrics:
        return "Nothing can be compared: no usable run measured a metric."
    if not report.sensitivity_rank:
        return "No assumption was varied, so this audit cannot say whether the result holds."
    if report.effects:
        return _of_the_treatment(report)
    if moved := [effect.axis for effect in report.sensitivity_rank if effect.sensitive]:
        return f"The result depends on {', '.join(moved)}."
    untested = [e.axis for e in report.sensitivity_rank if standing(e, report) == "not estimable"]
    if untested:
        return f"The result changed with {', '.join(untested)}, but the change is not estimable."
    if all(effect.holm_p is None for effect in report.sensitivity_rank):
        if any(row.pairs > 1 for row in report.pairwise):
            return "No axis moved the result in any replication."
        return "There are too few replications to test any axis."
    return "No axis moved the result detectably. A shift within the intervals is not ruled out."


def _of_the_treatment(report: AuditReport) -> str:
    """The treatment's effect on the first metric, which is the hypothesis's first outcome."""
    metric = report.effects[0].metric
    rows = [row for row in report.effects if row.metric == metric]
    ways = Counter("raises" if row.mean_diff > 0 else "lowers" for row in rows if row.significant)
    ways["has an untested effect on"] = sum(bool(r.mean_diff) and r.holm_p is None for r in rows)
    ways["does not detectably move"] = len(rows) - ways.total()
    (way, most), *others = (+ways).most_common()
    rest = "".join(f", and {other} it in {count}" for other, count in others)
    return f"The treatment {way} {metric} in {most} of {len(rows)} settings{rest}."


def standing(effect: Sensitivity, report: AuditReport) -> str:
    if effect.axis == report.plan.get("treatment"):
        return "treatment"
    if effect.sensitive:
        return "sensitive"
    if effect.holm_p is None:
        if effect.basis is None or all(row.pairs < 2 for row in report.pairwise):
            return "untested"
        return "not estimable" if effect.mean_diff else "no effect"
    return "not detected" if effect.mean_diff else "no effect"


def sentence(effect: Sensitivity, report: AuditReport) -> str:
    if effect.mean_diff is None or effect.a is None or effect.b is None:
        return "No pair of usable runs differs in this axis alone."
    if not effect.mean_diff:
        return "No level changed the mean of any metric."
    (before, _), (after, model) = (parse_condition_id(name) for name in (effect.a, effect.b))
    levels = {axis["id"]: axis["levels"] for axis in report.plan["axes"]}

    def setting(axis: str, condition: Mapping[str, int]) -> str:
        return f"{axis} = {_quoted(levels[axis][condition[axis]])}"

    a, b = (f"with {setting(effect.axis, c)}" if c else "in the base" for c in (before, after))
    held = [setting(axis, after) for axis in after if axis != effect.axis]
    held += [f"the model is {model}"] if model else []
    way = "higher" if effect.mean_diff > 0 else "lower"
    where = f", where {' and '.join(held)}" if held else ""
    return f"{effect.metric} is {figure(abs(effect.mean_diff))} {way} {b} than {a}{where}."


def interval_of(effect: Sensitivity, report: AuditReport) -> tuple[float, float] | None:
    """The 95% interval of an axis's largest shift, if it has one."""
    key = effect.metric, effect.a, effect.b
    return next((row.ci95 for row in report.pairwise if (row.metric, row.a, row.b) == key), None)


def _quoted(level: object) -> str:
    """A level in a sentence, where several words of its own need quotation marks."""
    return f'"{text}"' if " " in (text := spelled(level)) else text
