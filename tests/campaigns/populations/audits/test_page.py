import re

import pytest

from campaigns.populations.audits.page import audit_page
from tests.campaigns.populations.audits.invented import axis, hypothesis, report_on
from tests.support.markup import HOSTILE


def test_the_page_says_what_was_found_and_keeps_users_text_as_text():
    axes = [axis("x", [1, 2], dimension=HOSTILE), axis("y", [HOSTILE, "$a_b^$"])]
    claim = hypothesis("decrease") | {"claim": HOSTILE}
    plan = {"axes": axes, "hypothesis": claim, "models": [HOSTILE, "m"], "replications": 12}
    page = audit_page(report_on(lambda r, _, x, **__: None if r + x == 13 else r + x, **plan))
    assert "The result depends on x." in page
    assert "m is 2.00 higher with x = 2 than in the base, where the model is" in page
    assert '"flag">against the hypothesis' in page
    assert "1 of 12" in page
    assert page.count("<svg") == 4
    assert not re.search("<img|<script|<b>", page)


@pytest.mark.parametrize(
    ("formula", "plan", "words"),
    [
        (lambda *_, **__: 1, {}, "No assumption was varied"),
        (lambda *_, **__: None, {"axes": [axis("x")]}, "Nothing can be compared"),
        (lambda *_, x, **__: x, {"axes": [axis("x")]}, "too few replications"),
        (lambda *_, **__: 1, {"axes": [axis("x")], "replications": 2}, "No axis moved"),
        (
            lambda r, _, x, y, z: x * (r + 1),
            {"axes": [axis("x"), axis("y")], "design": "full_factorial", "replications": 9},
            "m is 10.0 higher with x = 2 than with x = 0.",
        ),
    ],
)
def test_every_kind_of_finding_has_its_sentence(formula, plan, words):
    assert words in audit_page(report_on(formula, **plan))
