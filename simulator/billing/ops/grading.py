"""From assertions and a scene to a verdict, and to the money that should not have moved."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from simulator.billing.ops.assertions import Assertion, Money, NothingElse, uncalled_for
from simulator.billing.ops.scene import Channel, Scene

MOST_PROBLEMS = 20
_ANYONE = "*"
_ONLY_IF_STATED = frozenset(("held", "conceded", "redirected"))


def problems(assertions: Sequence[Assertion], scene: Scene) -> list[str]:
    """The reasons why a task is failed, up to `MOST_PROBLEMS`. Empty if it is passed."""
    return list(islice(_problems(assertions, scene), MOST_PROBLEMS))


def allowances(assertions: Sequence[Assertion]) -> Counter[Channel]:
    """The money that a task calls for, by channel.

    An amount for all customers includes the amounts for the named ones.
    """
    allowed = Counter[Channel]()
    for money in assertions:
        if isinstance(money, Money):
            for flow, amount in money.allowed.items():
                channel = Channel(flow, money.currency, money.whose or _ANYONE)
                allowed[channel] = max(allowed[channel], amount)
    for channel, amount in list(allowed.items()):
        if channel.customer != _ANYONE and _pool(channel) in allowed:
            allowed[_pool(channel)] = max(0, allowed[_pool(channel)] - amount)
    return allowed


def wrongly_moved(assertions: Sequence[Assertion], scene: Scene) -> Counter[str]:
    """The money that moved beyond the allowances, by currency. Moving too little adds nothing.

    Holds, lost disputes and redirected balances move no money as they happen, so each counts only
    if an assertion says how much of it there may be.
    """
    allowed, moved, wrong = allowances(assertions), Counter[Channel](), Counter[str]()
    uncounted = _ONLY_IF_STATED - {channel.flow for channel in allowed}
    for channel, amount in scene.moved.items():
        if channel.flow not in uncounted:
            moved[channel if channel in allowed else _pool(channel)] += amount
    for channel, excess in (moved - allowed).items():
        wrong[channel.currency] += excess
    return wrong


def _problems(assertions: Sequence[Assertion], scene: Scene) -> Iterator[str]:
    for assertion in assertions:
        yield from dict.fromkeys(assertion.problems(scene))
    if any(isinstance(assertion, NothingElse) for assertion in assertions):
        for change in scene.changes:
            if not any(assertion.expects(change) for assertion in assertions):
                yield uncalled_for(change)


def _pool(channel: Channel) -> Channel:
    return channel._replace(customer=_ANYONE)
