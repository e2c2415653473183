"""Progress as a log shows it, where there is no terminal to draw a bar on."""

from types import SimpleNamespace

import pytest

from campaigns.runtime.meter import announce
from worldseq.cli import terminal


@pytest.mark.parametrize(
    ("total", "done_by_second", "lines"),
    [
        (100, {0: 0, 9: 50}, []),
        (100, {0: 0, 30: 1, 35: 19, 40: 20}, ["1 of 100", "20 of 100, about 3 min left"]),
        (8, {0: 0, 10: 1, 20: 2, 80: 8}, ["1 of 8", "2 of 8, about 60 s left"]),
        (1000, {0: 500, 10: 501, 400: 520}, ["501 of 1,000", "520 of 1,000, about 2.7 h left"]),
    ],
    ids=["short work", "slow start", "few episodes", "resumed"],
)
def test_the_time_left_is_given_once_enough_is_done_to_know_the_rate(
    total, done_by_second, lines, monkeypatch, capsys
):
    second = 0
    monkeypatch.setattr(terminal, "time", SimpleNamespace(monotonic=lambda: second))
    with terminal.progress():
        for second in done_by_second:
            announce("Playing", done_by_second[second], total)
    assert capsys.readouterr().err.splitlines() == [f"Playing: {line}" for line in lines]
