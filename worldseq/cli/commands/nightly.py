"""`worldseq nightly`."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

import typer
from typer import Argument, Option

import worldseq
from worldseq.cli import summaries
from worldseq.cli.options import AsJson, with_flags
from worldseq.cli.summaries import JunitFile, MarkdownFile
from worldseq.cli.terminal import command, complain, progress, say, say_json, say_table, signed
from worldseq.options import NightlyOptions, WorkerOptions

if TYPE_CHECKING:
    from campaigns.comparison.nightly.records import NightRecord, Pin

app = typer.Typer(
    name="nightly", help="Watch agents for regressions against baselines.", no_args_is_help=True
)

Config = Annotated[Path, Argument(metavar="CONFIG", help="The nightly configuration.")]


@app.command()
@with_flags
def run(
    config: Config,
    newest: Annotated[
        bool, Option("--newest", help="Play the newest task versions, to pin as new baselines.")
    ] = False,
    markdown: MarkdownFile = None,
    junit: JunitFile = None,
    as_json: AsJson = False,
    **options: Unpack[NightlyOptions],
) -> None:
    """Evaluate and verify each agent, and compare it with its baseline."""
    from campaigns.comparison.nightly import bulletin

    summaries.prepare(config, markdown, junit)
    with progress():
        record = worldseq.run_nightly(config, newest=newest, **options)
    if as_json:
        say_json(record)
    else:
        _show_night(record)
    summaries.save(markdown, bulletin.markdown(record))
    summaries.save(junit, bulletin.junit(record))
    if record.failed:
        complain(f"The night failed. {bulletin.message(record) if as_json else record.verdict}")
        raise typer.Exit(1)


@app.command()
@with_flags
def deploy(
    config: Config,
    cron: Annotated[str, Option(metavar="SCHEDULE", help="When to run.")] = "0 2 * * *",
    timezone: Annotated[str, Option(metavar="ZONE", help="Such as Europe/Paris.")] = "UTC",
    pool: Annotated[str, Option(metavar="NAME", help="Made if it is missing.")] = "worldseq",
    as_json: AsJson = False,
    **options: Unpack[NightlyOptions],
) -> None:
    """Schedule the nights on the Prefect server at PREFECT_API_URL."""
    with progress():
        made = worldseq.deploy_nightly(config, cron=cron, timezone=timezone, pool=pool, **options)
    if as_json:
        say_json(made)
        return
    say(f"Deployed {made.name}: it runs {made.config} at {made.cron} ({made.timezone}).")
    say("It needs a worker that can read that file, with your agents' keys in its environment:")
    say(f"  prefect worker start --pool {shlex.quote(pool)} --type process --install-policy never")
    say(f"To run a night now: prefect deployment run {made.name}")


@app.command()
@with_flags
def pin(
    config: Config,
    agent: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this agent. Can be repeated.")
    ] = None,
    results: Annotated[
        Path | None, Option(metavar="DIR", help="Pin this results folder, not the latest night.")
    ] = None,
    as_json: AsJson = False,
    **options: Unpack[WorkerOptions],
) -> None:
    """Make the latest night the baseline. Nothing else moves one."""
    from campaigns.comparison.nightly.configuration import Nightly

    with progress():
        pins = worldseq.pin_baselines(config, agents=agent or (), results=results, **options)
    if as_json:
        say_json(pins)
    else:
        _show_baselines(pins, "Pinned")
        played = {t: v for each in pins.values() for t, v in (each.tasks or {}).items()}
        nightly = Nightly(config)
        if not nightly.configuration.harness and (newer := nightly.catalog.newer(played)):
            move = command("nightly", "run", config, "--newest")
            say(f"\nNewer versions exist: {', '.join(newer)}. To move on, pin after: {move}")


@app.command()
def status(
    config: Config,
    nights: Annotated[int, Option(metavar="N", min=1, help="Nights to list.")] = 7,
    as_json: AsJson = False,
) -> None:
    """Show the baselines and the latest nights."""
    state = worldseq.nightly_status(config, nights=nights)
    if as_json:
        say_json(state)
        return
    _show_baselines(state.baselines, f"Baselines in {state.out}")
    say()
    if not state.nights:
        say(f"No night has finished yet. To run one: {command('nightly', 'run', config)}")
        return
    say_table(["night", "verdict"], [(night.night, night.verdict) for night in state.nights])
    say()
    _show_night(state.nights[0])


def _show_night(record: "NightRecord") -> None:
    from campaigns.comparison.nightly import bulletin

    say_table(*bulletin.columns_and_rows(record), f"{record.name}, {record.night}")
    say()
    for remark in bulletin.remarks(record):
        say(remark)


def _show_baselines(pins: "Mapping[str, Pin | None]", title: str) -> None:
    rows = [
        (label, p.registered_at[:10], signed(p.score.mean_value), p.score.agent_failures, p.folder)
        if p
        else (label, "not pinned", None, None, None)
        for label, p in pins.items()
    ]
    say_table(["agent", "played", "value", "agent failures", "folder"], rows, title)
