import re

import pytest

from tests.support.manual import follow
from tests.support.quizzes import QuizModels
from verification.folder import ResultsFolder


@pytest.mark.slow
def test_an_inspect_task_is_raced_revealed_gated_and_studied(
    tmp_path, with_prefect, monkeypatch, cli
):
    with QuizModels() as models:
        monkeypatch.setenv("OPENAI_BASE_URL", models.url)
        monkeypatch.setenv("OPENAI_API_KEY", models.key)
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / ".data"))
        printed = follow("docs/harnesses.md", tmp_path, leave_out=("pip ",))
        gate = tmp_path / "gate.yaml"
        gate.write_text(gate.read_text().replace("mini", "nano"))
        worse = cli("nightly", "run", gate, "--workers", 8)
    assert "gpt-4.1-mini is the better of the 2" in printed
    assert "scores are those in the logs" in printed
    assert "new is the better of the 2" in printed
    assert "replay" not in printed.lower()
    assert "products: passed" in (tmp_path / "summary.md").read_text()
    assert (worse.code, "Regression: shipped" in worse.err) == (1, True)
    assert re.search(r"now \S*nano, and its baseline is \S*mini", worse.out + worse.err)
    assert "ruin" not in worse.out + (tmp_path / "junit.xml").read_text()
    pilot, confirmation = (
        set(ResultsFolder(tmp_path / "runs/study" / part / "private/mini").order)
        for part in ("pilot", "campaign")
    )
    assert len(pilot) == 40 and len(confirmation) >= 100 and not pilot & confirmation
