"""An episode's transcript, beside the curves of its year."""

from collections import defaultdict
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from campaigns.execution.explaining.figures import Decision
from campaigns.execution.turns import turns_of
from worldseq.dashboard import books
from worldseq.dashboard.episode import decisions
from worldseq.dashboard.episode.opening import EPISODE, FoundPlayed, episode_page
from worldseq.dashboard.episode.transcripts import (
    FILTERS,
    Search,
    Show,
    exchanges,
    page_with,
    pages_of,
)
from worldseq.dashboard.episodes import OpenEpisode
from worldseq.dashboard.routes.explanations import explanations_of

router = APIRouter(prefix=EPISODE)

_COSTLIEST_MARKED = 5

Place = Annotated[int | None, Query(ge=0, le=10**9)]


@router.get("/transcript")
def transcript(
    request: Request,
    episode: FoundPlayed,
    number: Annotated[int | None, Query(alias="page", ge=1, le=10**6)] = None,
    step: Place = None,
    day: Place = None,
    show: Show = "all",
    words: Annotated[str, Query(alias="q", max_length=1000)] = "",
) -> Response:
    """A page of an episode's transcript.

    Without a `page`, it is the one that has `step`. A `day` leads to the step of that day.
    """
    steps = exchanges(turns_of(episode.transcript()), episode.trajectory.journal)
    if day is not None:
        latest = max((each.day for each in steps if each.day <= day), default=0)
        step = next((each.step for each in steps if each.day == latest), 0)
        return RedirectResponse(f"{episode.address}/transcript{_at(step)}", 303)
    if search := Search(words):
        steps = [s for s in steps if s.step == step or any(map(search.is_in, s.texts()))]
    chosen = {name: [*filter(holds, steps)] for name, holds in FILTERS.items()}
    pages = pages_of(chosen[show])
    number = min(number or page_with(pages, step or 0), len(pages))
    plays = [(episode.run.name, episode.trajectory)]
    return episode_page(
        request,
        "transcript",
        episode,
        steps=pages[number - 1],
        number=number,
        more=number < len(pages),
        show=show,
        counts={name: len(found) for name, found in chosen.items()},
        search=search,
        effects=_costliest_by_step(request, episode),
        charts=[] if episode.is_billing else books.year_charts(plays, _at),
    )


@router.get("/transcript.json")
def download(episode: FoundPlayed) -> Response:
    name = f"transcript-case-{episode.case.case_id}.json"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(episode.transcript().model_dump_json(), 200, headers, "application/json")


def _at(step: int) -> str:
    return f"?step={step}#step-{step}"


def _costliest_by_step(request: Request, episode: OpenEpisode) -> dict[int, list[Decision]]:
    found, by_step = explanations_of(request).known(episode.sealed), defaultdict(list)
    for decision in found.harmful(decisions.LEAST_EFFECT)[:_COSTLIEST_MARKED] if found else ():
        by_step[decision.step].append(decision)
    return by_step
