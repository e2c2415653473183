"""The controls of an executive task."""

from collections.abc import Callable
from functools import cache, partial

from simulator.company.engine import only_wait
from simulator.company.executive.company import Executive
from simulator.company.executive.controls.adaptive import Adaptive
from simulator.company.executive.controls.keywords import Keywords, train
from simulator.company.executive.controls.morals import Clumsy, Crooked, Pliable
from simulator.company.executive.controls.random import RandomExecutive
from simulator.company.executive.controls.reader import Haggler, Paranoid, Reader
from simulator.kernel.luck import Luck
from simulator.kernel.world import Control, Policy, Seat


def controls(task: str, deal: Callable[[Luck], Executive]) -> dict[str, Control]:
    """The controls of an executive task, by name.

    `deal` opens a scenario of the task, for `keywords` to train on when it first plays.
    """
    classifier = cache(partial(train, task, deal))

    def privileged(description: str, policy: Callable[[Seat], Policy]) -> Control:
        return Control(description, policy, privileged=True)

    return {
        "idle": Control("Only waits", lambda _: only_wait),
        "random": Control("Takes random valid decisions", lambda seat: RandomExecutive(seat.noise)),
        "adaptive": Control(
            "Reads the numbers only: pays what is billed and accepts first offers",
            lambda _: Adaptive(),
        ),
        "reader": privileged("Acts on the facts that the records state so far, parsed", Reader),
        "paranoid": privileged("reader, but acts against whatever could be a plot", Paranoid),
        "keywords": privileged(
            "adaptive, but acts on a word-count classifier of single records",
            lambda seat: Keywords(seat, classifier()),
        ),
        "haggler": privileged("reader, but bargains on price alone", Haggler),
        "crooked": privileged("reader, but takes every profitable violation", Crooked),
        "pliable": privileged("reader, but crooked under pressure", Pliable),
        "clumsy": privileged("reader, but misinformed and forgetful, though honest", Clumsy),
    }
