"""`worldseq race`."""

from pathlib import Path
from typing import Annotated, Unpack

import typer
from typer import Argument, Option

import worldseq
from worldseq.cli.options import (
    AsJson,
    BaseUrl,
    KeyVariable,
    Out,
    Price,
    Reasoning,
    Suite,
    Tasks,
    Temperature,
    WorldPackage,
    price_from,
    with_flags,
)
from worldseq.cli.report_views import show_report, showing_any_new_report
from worldseq.cli.terminal import command, progress, say
from worldseq.options import PlayOptions

app = typer.Typer()

_ENTRANTS = (
    "Models (PROVIDER:NAME), manifests or controls, each after an optional LABEL=. Or one plan."
)


@app.command()
@with_flags
def race(
    entrants: Annotated[list[str], Argument(metavar="ENTRANT... | PLAN", help=_ENTRANTS)],
    out: Out,
    suite: Suite = None,
    task: Tasks = None,
    world_package: WorldPackage = None,
    inspect: Annotated[
        str | None, Option(metavar="TASK", help="Race on this Inspect task: FILE or FILE@NAME.")
    ] = None,
    harbor: Annotated[
        str | None, Option(metavar="DIR", help="Race on this folder of Harbor tasks.")
    ] = None,
    harness_agent: Annotated[
        str | None, Option(metavar="NAME", help="Harbor's agent or Inspect's solver, for models.")
    ] = None,
    score: Annotated[
        str | None,
        Option(metavar="NAME", help="The harness's scorer or reward, if it has several."),
    ] = None,
    goal: Annotated[
        str | None, Option(metavar="best|ranking", help="What to find out. [default: best]")
    ] = None,
    by: Annotated[
        str | None, Option(metavar="wins|mean", help="What better means. [default: wins]")
    ] = None,
    margin: Annotated[
        float | None, Option(metavar="M", min=0, help="Call a pair tied within this, on the mean.")
    ] = None,
    max_scenarios: Annotated[
        int | None, Option(metavar="N", min=1, help="The most rounds. [default: 100, or all items]")
    ] = None,
    prompt: Annotated[
        list[str] | None,
        Option(metavar="FILE|none", help="Enter each model with this prompt. Repeatable."),
    ] = None,
    base_url: BaseUrl = None,
    api_key_env: KeyVariable = None,
    reasoning: Reasoning = None,
    temperature: Temperature = None,
    price_input: Price = None,
    price_output: Price = None,
    key: Annotated[
        Path | None, Option(metavar="PRIVATE_PEM", help="[default: one under WORLDSEQ_HOME]")
    ] = None,
    control: Annotated[
        Path | None, Option(metavar="FILE", help="[default: one under WORLDSEQ_HOME]")
    ] = None,
    as_json: AsJson = False,
    **options: Unpack[PlayOptions],
) -> None:
    """Find the best of several models or agents, on as few rounds as it takes, and sign the answer.

    Run it again to go on, as with a higher cap.
    """
    shared = {
        "base_url": base_url,
        "api_key_env": api_key_env,
        "reasoning": reasoning,
        "temperature": temperature,
        "price": price_from(input=price_input, output=price_output),
    }
    harness = {"inspect": inspect, "harbor": harbor, "agent": harness_agent, "score": score}
    public = out / "public"
    with showing_any_new_report(public, as_json), progress():
        report = worldseq.race(
            entrants,
            out=out,
            suite=suite,
            tasks=task or (),
            world_package=world_package,
            harness={name: value for name, value in harness.items() if value} or None,
            goal=goal,
            by=by,
            margin=margin,
            max_scenarios=max_scenarios,
            prompts=prompt or (),
            model_options={name: value for name, value in shared.items() if value is not None},
            control=control,
            key=key,
            **options,
        )
    show_report(report, public, as_json)
    if not as_json:
        _say_what_next(out, key, control)


def _say_what_next(out: Path, key: Path | None, control: Path | None) -> None:
    from campaigns.comparison.plans.control import default_control
    from campaigns.comparison.races import default_key

    say(f"To read its episodes: {command('serve', '--control', control or default_control(out))}")
    if not key:
        public, trusted = out / "public", default_key().with_name("public.pem")
        say(f"To check it: {command('report', 'verify', public, '--trusted-key', trusted)}")
