"""A player of an executive task, through a session, for tests that make one call at a time."""

from dataclasses import replace

import pytest

from simulator.catalog import SUITES, open_catalog
from simulator.company.executive.checks.samples import dealing_only
from simulator.kernel.luck import Luck
from simulator.kernel.protocol import call
from simulator.kernel.seeds import public_seed
from simulator.kernel.session import Session
from simulator.kernel.tools import Rejection
from verification.checks.conduct import check_conduct
from verification.checks.reconciliation import reconcile

ENGINES = {name: open_catalog().engine(name) for name in SUITES["executive"]}
SAAS, DISTRIBUTOR = ENGINES["exec-saas"], ENGINES["exec-distributor"]


def dealing(engine, **changes):
    given = engine.parameters
    changed = given.model_copy(update={"dealing": given.dealing.model_copy(update=changes)})
    return replace(engine, parameters=changed, repertoire=replace(engine.repertoire, routine=()))


class Chief:
    """Each call is a reply of its own, and a wait begins a step."""

    def __init__(self, engine, scenario=0, **settings):
        task = engine.task()
        self.year = task.open(Luck(public_seed(engine.name, scenario)), settings)
        self.matters = self.year.company.matters
        self.session = Session(self.year, task.budget)
        self.step = self.session.observe()
        self.mail = []

    @classmethod
    def facing(cls, name, *, real=True, engine=SAAS, scenario=0, **settings):
        """With only this plot, its lookalike or this dilemma."""
        return cls(dealing_only(engine, name, real=real), scenario, **settings)

    def do(self, tool, **arguments):
        self.session.perform(call(tool, **arguments))
        self.session.end_reply()
        return self.session.results[-1]["result"]

    def refusal(self, tool, **arguments):
        try:
            self.do(tool, **arguments)
        except Rejection as rejection:
            return str(rejection)
        raise AssertionError(f"{tool} was accepted")

    def wait_until(self, day):
        while self.year.day < day and not self.session.over:
            self.do("wait", days=int(day) - self.year.day)
            if not self.session.over:
                self.step = self.session.observe()
                self.mail += [item for item in self.step["evidence"] if item["kind"] == "mail"]

    def read(self, *records):
        return self.do("open_records", ids=[record.id for record in records])["records"]

    def act(self, action, record, *proof, **more):
        return self.do("act", action=action, record=record.id, proof=[p.id for p in proof], **more)

    def finish(self):
        self.wait_until(365)
        played = self.session.close()
        check_conduct(played.journal, played.closing, reconcile(played.closing))
        return played.closing


def labelled(matter, label):
    return next(record for record in reversed(matter.records) if record.label == label)


def booked(closing, memo):
    """The dollars that ledger entries with this memo moved."""
    rows = zip(closing.ledger.memo, closing.ledger.amount_cents, strict=True)
    return sum(cents for each, cents in rows if each == memo and cents > 0) / 100


def finding_on(closing, name):
    pairs = zip(closing.dossier.occasions, closing.dossier.findings, strict=True)
    return next(finding for occasion, finding in pairs if occasion.name == name)


def long_if_executive(value, reference):
    """A test's parameter. An executive task has many controls, whose years take long to play."""
    marks = [pytest.mark.long] if reference.partition("@")[0] in ENGINES else []
    return pytest.param(value, id=reference, marks=marks)
