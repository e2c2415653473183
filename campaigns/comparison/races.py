"""A race: a sequential campaign among entrants, with defaults for all that a plan would say."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path, PurePath
from typing import Any

from campaigns.agents.entrants import Entrant
from campaigns.agents.models.list_prices import list_price
from campaigns.agents.models.providers import provider_in
from campaigns.comparison.campaign import Campaign, prepare_campaign
from campaigns.comparison.plans.checking import Draft, draft_of
from campaigns.comparison.plans.control import default_control
from campaigns.comparison.plans.design import is_registered
from campaigns.comparison.plans.outlook import warnings_before
from campaigns.comparison.plans.plan import Plan
from campaigns.runtime.home import home
from campaigns.runtime.meter import tell_news
from campaigns.runtime.options import RunOptions
from simulator.catalog import open_catalog
from simulator.kernel import documents
from simulator.kernel.errors import InputError
from simulator.kernel.models import Json
from verification.files import FolderTakenError, staged_folder
from verification.formats.prices import Price
from verification.signing import init_keys

MOST_SCENARIOS = 100
NO_PROMPT = "none"

_DEFAULTS = {"claims": "all_pairs", "by": "wins", "stopping": "sequential", "references": True}
_WHAT_IS_PLAYED = {"suite", "tasks", "harness"}
_LABELS_IN_A_NAME = 4


def draft_race(plan: Path | Json, changes: Mapping[str, Any], out: Path) -> Draft:
    """Draft a race from a plan's file or content, with `changes` to it from the command line."""
    source = plan if isinstance(plan, Path) else Path("race")
    content = documents.read(plan) if isinstance(plan, Path) else plan
    if not isinstance(content, dict):
        raise InputError(f"{source}: a plan is an object with named fields, such as policies.")
    if "sizing" in content or content.get("stopping", "sequential") == "fixed":
        raise InputError(
            f"{source}: a race sizes itself. Remove sizing and stopping, or run a study."
        )
    if changes.keys() & _WHAT_IS_PLAYED:
        content = {name: each for name, each in content.items() if name not in _WHAT_IS_PLAYED}
    most = None if "harness" in {*content, *changes} else MOST_SCENARIOS
    named = {"name": _name_for(content.get("policies")), "scenarios": most}
    whole = documents.validate(_DEFAULTS | named | content | dict(changes), Plan, source)
    first, *others = whole.claims
    if whole.goal is None and first.all_pairs and first.kind == "superiority" and not others:
        whole = whole.model_copy(update={"goal": "best"})
    return draft_of(whole, source, out)


def prepare_race(draft: Draft, out: Path, control: Path | None, options: RunOptions) -> Campaign:
    """Register a race or adopt its registration. Its control file is by default one of ours."""
    if not is_registered(out):
        for warning in warnings_before(draft):
            tell_news(f"Warning: {warning}")
    return prepare_campaign(draft, out, control or default_control(out), options)


def policies_of(
    entrants: Sequence[tuple[str | None, str | Mapping[str, Any]]],
    shared: Mapping[str, Any],
    prompts: Sequence[str],
) -> dict[str, Entrant]:
    """Label the entrants. Each model takes the `shared` options, and enters once per prompt."""
    entered: list[tuple[str | None, Entrant]] = []
    price, unpriced = shared.get("price"), {k: v for k, v in shared.items() if k != "price"}
    read = [_read_entrant(label, given) for label, given in entrants]
    if "base_url" in shared and not any("model" in written for _, written in read):
        read = [(label, _as_served(written)) for label, written in read]
    for label, written in read:
        if "model" not in written:
            entered.append((label, documents.validate(written, Entrant, "race")))
            continue
        for prompt in prompts if prompts and "prompt" not in written else [None]:
            prompted = {} if prompt in (None, NO_PROMPT) else {"prompt": prompt}
            entrant = documents.validate({**unpriced, **prompted, **written}, Entrant, "race")
            entered.append((label and _joined(label, prompted.get("prompt")), entrant))
    if len(entered) < 2:
        raise InputError("A race needs two entrants or more, or a plan in YAML or JSON.")
    if (shared or prompts) and not any(entrant.model for _, entrant in entered):
        raise InputError(
            "Those options are for models, and no entrant is one. Write a model as PROVIDER:NAME, "
            "or as openai-chat:NAME on a server of your own."
        )
    policies: dict[str, Entrant] = {}
    for label, entrant in _priced(entered, price):
        label = label or _label_for(entrant)
        names = chain([label], (f"{label}-{number}" for number in count(2)))
        taken = {each.lower() for each in policies}
        policies[next(name for name in names if name.lower() not in taken)] = entrant
    return policies


def _priced(
    entered: Sequence[tuple[str | None, Entrant]], price: object
) -> Sequence[tuple[str | None, Entrant]]:
    """Give a shared price to the models that are not listed or, if all are, to them all.

    The price of a free local model must not replace those of the paid ones that it races.
    """
    if price is None:
        return entered
    given = {"price": documents.validate(price, Price, "the price")}
    lacking = [entrant for _, entrant in entered if entrant.model and not entrant.price]
    takers = [entrant for entrant in lacking if not list_price(entrant.spec)] or lacking
    return [(label, e.model_copy(update=given) if e in takers else e) for label, e in entered]


def default_key() -> Path:
    """The private key under WORLDSEQ_HOME, which is made on first use."""
    folder = home() / "keys"
    if not folder.exists():
        with (
            suppress(FolderTakenError),
            staged_folder(folder) as staged,
        ):  # two races may start at once
            init_keys(staged)
    return folder / "private.pem"


def _read_entrant(label: str | None, given: str | Mapping[str, Any]) -> tuple[str | None, Json]:
    """Read an entrant, which is written as a plan's policy is, after an optional LABEL=."""
    if isinstance(given, str):
        if (match := re.fullmatch(r"([\w.-]+)=(.+)", given, re.DOTALL)) and not Path(
            given
        ).exists():
            label, given = match[1], match[2]
        if given.lstrip().startswith("{"):
            given = documents.parse(given, "race")
    if isinstance(given, str):
        return label, {"model" if provider_in(given) else "agent": given}
    return label, dict(given)


def _as_served(written: Json) -> Json:
    """Take a bare name for a model at the base URL, unless it is a control's or a manifest's."""
    name, catalog = written.get("agent"), open_catalog()
    if written.keys() != {"agent"} or not isinstance(name, str):
        return written
    is_control = any(name.lower() in catalog.task(task).controls for task in catalog.names)
    is_file = name.lower().endswith((".json", ".yaml", ".yml")) or Path(name[:255]).exists()
    return written if is_control or is_file else {"model": name}


def _label_for(entrant: Entrant) -> str:
    if entrant.model:
        name = entrant.model.partition(":")[2] if provider_in(entrant.model) else entrant.model
        return _joined(_joined(name.rpartition("/")[2], entrant.prompt), entrant.reasoning)
    path = PurePath(entrant.agent or "")
    name = Path(path).absolute().parent.name if path.name == "agent.json" else path.name
    return _joined(name.removesuffix(".json").removesuffix(".yaml").removesuffix(".agent"), None)


def _joined(name: str, variant: str | None) -> str:
    """A label from a name, and from the stem of a prompt's file or another setting."""
    parts = [name[:40], PurePath(variant).stem[:20]] if variant else [name[:60]]
    return re.sub(r"[^A-Za-z0-9._-]+", "-", ".".join(parts)).strip("._-") or "agent"


def _name_for(policies: object) -> str:
    labels = list(map(str, policies)) if isinstance(policies, dict) else []
    listed = " vs ".join(labels)
    is_short = 0 < len(labels) <= _LABELS_IN_A_NAME and len(listed) <= 80
    return listed if is_short else f"A race of {len(labels)}"
