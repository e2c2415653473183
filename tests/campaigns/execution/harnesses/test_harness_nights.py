"""Nights that another harness plays."""

import pytest

import worldseq
from tests.support.harnesses import played, quirk, write_gate, write_quiz
from tests.support.nights import findings, run_night


@pytest.fixture
def config(tmp_path):
    path = write_gate(tmp_path, 20)
    assert findings(run_night(path)) == {"good": "cannot_compare"}
    worldseq.pin_baselines(path)
    return path


@pytest.mark.long
def test_a_change_to_the_harness_is_what_a_night_judges_and_new_items_are_not_compared(config):
    quiz = config.parent / "quiz.sh"
    quiz.write_text(quiz.read_text().replace("skill=9", "skill=4"))
    night = run_night(config)
    assert findings(night) == {"good": "drop"}
    assert night.agents["good"].regression.drop == pytest.approx(0.5)
    assert (night.cost, night.harness.kind) == (20, "command")
    write_quiz(config.parent, 21)
    assert "its items have changed" in run_night(config).agents["good"].regression.reason


@pytest.mark.slow
def test_an_outage_is_no_regression_and_the_next_run_plays_only_what_is_left(config):
    quirk(config.parent, """[ "$item" = q2 ] && rest='"outage": "HTTP 429"'""")
    night = run_night(config)
    assert findings(night) == {"good": "cannot_compare"}
    assert "HTTP 429" in night.agents["good"].regression.reason
    quirk(config.parent)
    assert not run_night(config).failed
    assert len(played(config.parent)) == 20 + 21
