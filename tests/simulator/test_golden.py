"""A released version of a task never changes: not its rules, what it shows, or its controls."""

import json

import pytest

from tests.support.executive import long_if_executive
from tests.support.golden import GOLDEN, digests, every_version, path_of


@pytest.mark.parametrize("task", [long_if_executive(t, t.reference) for t in every_version()])
def test_a_version_plays_and_shows_what_it_always_did(task):
    assert path_of(task).exists(), "A new version needs `python -m tests.support.golden`."
    stored = json.loads(path_of(task).read_text())
    assert digests(task) == stored, f"{task.reference} changed. Make the change in a new version."


def test_no_released_version_is_gone():
    assert sorted(GOLDEN.iterdir()) == sorted(map(path_of, every_version()))
