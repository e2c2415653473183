"""Why an episode went as it did. Its pages load at once, and fetch the explanation afterwards."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from campaigns.execution.explaining.figures import CaseExplanation
from campaigns.runtime.errors import for_users
from simulator.kernel.errors import WorldseqError
from worldseq.dashboard.episode import decisions
from worldseq.dashboard.episode.explanations import Explanations
from worldseq.dashboard.episode.opening import EPISODE, FoundYear, episode_page
from worldseq.dashboard.episodes import OpenEpisode
from worldseq.dashboard.pages import page

router = APIRouter(prefix=EPISODE)

_LONGEST_WAIT = 10
_COSTLIEST_SHOWN = 5
_STILL_WORKING = 202
_TEMPLATES = {"lead": "episode/lead.html", "whole": "episode/explanation.html"}


def explanations_of(request: Request) -> Explanations:
    explanations: Explanations = request.app.state.explanations
    return explanations


def known_explanation(request: Request, episode: OpenEpisode) -> dict[str, object]:
    """What the templates of an explanation need. `explanation` is None until it is ready."""
    found = explanations_of(request).known(episode.sealed)
    return _values(episode, found) if found else {"explanation": None}


@router.get("/why")
def why(request: Request, episode: FoundYear) -> Response:
    return episode_page(request, "why", episode, **known_explanation(request, episode))


@router.get("/why/{part}")
def part_of_why(request: Request, episode: FoundYear, part: Literal["lead", "whole"]) -> Response:
    """A part of a page. Asking begins the work, and waits some seconds for it."""
    package = episode.folder.world_package
    try:
        found = explanations_of(request).wait_for(episode.sealed, package, _LONGEST_WAIT)
    except WorldseqError as error:
        return page(request, "episode/unexplained.html", problem=str(for_users(error)))
    if found is None:
        return Response(status_code=_STILL_WORKING)
    return page(request, _TEMPLATES[part], episode=episode, **_values(episode, found))


def _values(episode: OpenEpisode, found: CaseExplanation) -> dict[str, object]:
    play, reasons = episode.trajectory, episode.reasons()
    costliest = found.harmful(decisions.LEAST_EFFECT)[:_COSTLIEST_SHOWN]
    best = decisions.helpful(found)[:1]
    return {
        "explanation": found,
        "costliest": decisions.with_reasons(costliest, play, reasons),
        "best": decisions.with_reasons(best, play, reasons),
        "worst_month": found.worst_month(decisions.LEAST_EFFECT),
        "takeovers": decisions.takeover_chart(found),
    }
