"""Years of play, and the text that an MCP client or a model reads of them.

`python -m tests.support.views` writes the golden digest of any version that has none, and no other.
With `--sizes` it prints the compact view's size as a share of version 1's.
"""

import json
import math
import sys
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import orjson

from campaigns.agents.messages import Completion, Message, ToolCall, compact
from campaigns.agents.models.player import Player
from campaigns.execution.interactive.session import InteractiveSession
from simulator.catalog import open_catalog
from simulator.kernel.canonical import bulk_digest
from simulator.kernel.luck import Luck
from simulator.kernel.protocol import Budget, call
from simulator.kernel.seeds import public_seed
from simulator.kernel.session import Session
from simulator.kernel.world import Seat
from tests.support.golden import every_version
from worldseq.mcp.texts import Texts

GOLDEN = Path(__file__).parents[1] / "samples/golden-views"
COMPANIES = ("distributor", "manufacturer", "saas", "support")
WAYS = ("adaptive@1", "weekly waits", "random@1", "monthly waits")

_WAITS = {"weekly waits": 7, "monthly waits": 30}


def opened(reference, way, scenario):
    """A world, and a policy for it. `way` is one of `WAYS`, or the name of a control."""
    task = open_catalog().task(reference)
    world = task.open(Luck(public_seed(task.name, scenario)))
    if way in _WAITS:
        return world, lambda step: [call("wait", days=_WAITS[way])]
    name, _, version = way.partition("@")
    control = (open_catalog().task(f"{task.name}@{version}") if version else task).control(name)
    return world, control.policy(Seat(Luck("0" * 64), world.hidden if control.privileged else None))


def year(world, policy):
    """Every step with the calls that answered it, and the last message."""
    session, played = Session(world, Budget()), []
    while not session.over:
        step = json.loads(json.dumps(session.observe()))
        played.append((step, policy(step)))
        session.act(played[-1][1])
    return played, session.last_message()


@cache
def calls_of(reference, way, scenario):
    return [calls for _, calls in year(*opened(reference, way, scenario))[0]]


def over_mcp(reference, way, scenario):
    """The list of tools, then the text of every answer."""
    world, _ = opened(reference, way, scenario)
    nowhere = SimpleNamespace(begin=lambda: None, keep=lambda *_: None)
    # As a person, who has no clock, so that the text is the same each time.
    session = InteractiveSession(world, Budget(), nowhere, human=True)
    texts = Texts(session.legend)
    read = [orjson.dumps(texts.tools(session.capabilities)).decode()]
    read += texts.of("get_briefing", session.briefing())
    for calls in calls_of(reference, way, scenario):
        for each in calls:
            answer = session.call(each.tool, each.arguments)
            read += texts.of(each.tool, answer)
            if not answer["ok"] or "ending" in answer:
                break
        if not answer.keys() & {"observation", "ending"}:
            read += texts.of("observe", session.observe())
    assert session.ending
    return read


def to_a_model(reference, way, scenario):
    """The tools, then each message of one conversation that lasts the year."""
    replies, requests = iter(calls_of(reference, way, scenario)), []

    def complete(request, _):
        requests.append(request)
        calls = ((each.tool, compact(each.arguments)) for each in next(replies))
        return Completion(calls=[ToolCall(id="", name=n, arguments=a) for n, a in calls])

    session = Session(opened(reference, way, scenario)[0], Budget())
    player = Player(json.loads(json.dumps(session.observe())), None, math.inf)
    while True:
        session.answer(orjson.dumps({"calls": player.decide(complete).calls}))
        if session.over:
            break
        step = json.loads(json.dumps(session.observe()))
        player.tell(step["results"], step)
    told = [each.text for each in requests[-1].messages if isinstance(each, Message)]
    return [compact([tool._asdict() for tool in requests[-1].tools]), *told]


def size(reader, reference, way, scenario):
    return sum(map(len, reader(reference, way, scenario)))


def share(reader, company, way, scenarios):
    """The characters that the newest version sends, over those of version 1 for the same policy."""
    new, old = (sum(size(reader, r, way, n) for n in scenarios) for r in (company, f"{company}@1"))
    return new / old


def with_a_view():
    return [task for task in every_version() if task.open(Luck("0" * 64)).legend() is not None]


def path_of(task):
    return GOLDEN / f"{task.reference}.txt"


def digest(task):
    return bulk_digest(over_mcp(task.reference, "adaptive", 0)) + "\n"


def _print_sizes():
    for company in COMPANIES:
        for reader in (over_mcp, to_a_model):
            shares = (f"{way} {share(reader, company, way, range(3)):.1%}" for way in WAYS)
            print(company, reader.__name__, *shares, sep=", ")


def _write_digests():
    GOLDEN.mkdir(exist_ok=True)
    for task in with_a_view():
        if not path_of(task).exists():
            path_of(task).write_text(digest(task))
            print(f"Wrote {path_of(task).name}")


if __name__ == "__main__":
    _print_sizes() if "--sizes" in sys.argv else _write_digests()
