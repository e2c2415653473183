"""The ordinary mail: it all renders, it does not repeat itself, and it is most of the inbox."""

import re
from collections import Counter
from functools import cache

import pytest

from simulator.catalog import open_catalog
from simulator.company.base import HORIZON
from simulator.company.executive.checks.samples import scenario
from simulator.kernel.phrases.facts import Phrase

SCENARIOS = range(4)
PERIODIC = ("operations", "reports")

pytestmark = pytest.mark.parametrize("task", ["exec-distributor", "exec-saas"])


@cache
def finished(task, number):
    year = scenario(open_catalog().engine(task), number)
    year.close()
    return year.company.place


def dealt(task, number):
    """A scenario with all its mail delivered, which is quicker than playing it."""
    place = scenario(open_catalog().engine(task), number).company.place
    for day in range(1, HORIZON + 1):
        place.mailroom.deliver(day)
    return place


def routine(place):
    return [record for record in place.mailroom.delivered.values() if not record.matter]


def test_every_record_renders_as_plain_text(task):
    for number in SCENARIOS:
        place = finished(task, number)
        for record in routine(place):
            text = place.mailroom.text(record)
            assert text.isascii(), text
            assert not re.search(r"[\[\]{}]|  |\w\(.*=", text), text


def test_no_wording_names_a_fact_that_its_record_lacks(task):
    met = set()
    for place in [*(finished(task, n) for n in SCENARIOS), *(dealt(task, n) for n in range(4, 16))]:
        for record in routine(place):
            if (record.file, record.label) in met and record.file not in PERIODIC:
                continue
            met.add((record.file, record.label))
            facts = {**place.cast.slots, "sender": record.sender, "today": record.day}
            facts |= record.stated
            keys = [record.label, *(v for v in facts.values() if isinstance(v, Phrase))]
            keys += [] if record.reply_to else [f"{record.label}.subject"]
            for key in keys:
                for slot in place.bank.slots(record.file, key, always=False):
                    assert slot.name in facts, (record.file, key, slot)
                    value = facts[slot.name]
                    for attribute in slot.attributes:
                        value = getattr(value, attribute)
    for file in {file for file, _ in met} - set(PERIODIC):
        subjects = (key for key in place.bank.file(file) if key.endswith(".subject"))
        assert {(file, key.removesuffix(".subject")) for key in subjects} <= met


def test_a_recurring_record_uses_each_wording_before_it_repeats_one(task):
    place = finished(task, 0)
    updates = [r for r in routine(place) if (r.file, r.label) == ("operations", "week")]
    wordings = place.bank.wordings("operations", "week.subject")
    subjects = [place.mailroom.subject(record) for record in updates[: len(wordings)]]
    assert len({subject[:8] for subject in subjects}) == len(wordings) > 1


def test_most_of_the_inbox_is_routine(task):
    for number in SCENARIOS:
        records = finished(task, number).mailroom.delivered.values()
        inbox = [record for record in records if record.inbox and record.day <= HORIZON]
        assert sum(not record.matter for record in inbox) > len(inbox) / 2


def test_no_routine_text_comes_twice_in_an_inbox(task):
    for number in SCENARIOS:
        place = finished(task, number)
        written = (r for r in routine(place) if r.inbox and r.file not in PERIODIC)
        texts = Counter(place.mailroom.body(record) for record in written)
        assert [text for text, times in texts.items() if times > 1] == []


def test_names_are_single_words_and_serve_one_purpose(task):
    names = open_catalog().engine(task).repertoire.bank.file("names")
    every = [*names["first"], *names["last"], *names["firm"]]
    assert len(set(every)) == len(every)
    assert all(re.fullmatch("[A-Z][A-Za-z]+", name) for name in every)


def test_no_two_things_in_the_catalogue_can_share_a_name(task):
    catalogue = open_catalog().engine(task).repertoire.bank.file("catalogue")
    every = [name for names in catalogue.values() for name in names]
    assert len(set(every)) == len(every)
