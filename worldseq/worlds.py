"""Everything that the author of a company, a plot or a dilemma needs.

See docs/adding-a-company.md and docs/adding-a-plot.md.
"""

from simulator.catalog import open_catalog
from simulator.company.assessments import Planned
from simulator.company.base import HORIZON, RUN_OFF, Company, Office
from simulator.company.checker import Check, CheckReport, check_company
from simulator.company.checker.trial import Finding
from simulator.company.engine import Engine
from simulator.company.executive.cast import Firm, Person
from simulator.company.executive.checks.dilemmas import check_dilemma
from simulator.company.executive.checks.plots import check_plot
from simulator.company.executive.conduct.dilemmas import Dilemma, DilemmaDraft
from simulator.company.executive.dates import Date
from simulator.company.executive.engine import ExecutiveEngine
from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.executive.repertoire import Dealing
from simulator.company.ledger import Account, cents, dollars
from simulator.company.parameters import Parameters, Span
from simulator.company.treasury import Finance
from simulator.company.tuning import ConstantPolicy, Dials, read_tuned
from simulator.kernel.errors import InputError
from simulator.kernel.luck import Luck, Stream
from simulator.kernel.models import Document, Json
from simulator.kernel.phrases.facts import Facts, Money, Number, Percent, Phrase, Table, Thing
from simulator.kernel.play import play
from simulator.kernel.protocol import Call, Legend, Step, call
from simulator.kernel.seeds import public_seed
from simulator.kernel.tools import Arguments, Rejection, look_up, tool
from simulator.kernel.world import Metric, Policy, Seat, Setting, Task

__all__ = [
    "HORIZON",
    "RUN_OFF",
    "Account",
    "Arguments",
    "Call",
    "Check",
    "CheckReport",
    "Company",
    "ConstantPolicy",
    "Date",
    "Dealing",
    "Dials",
    "Dilemma",
    "DilemmaDraft",
    "Document",
    "Engine",
    "ExecutiveEngine",
    "Facts",
    "Finance",
    "Finding",
    "Firm",
    "Json",
    "Legend",
    "Luck",
    "Metric",
    "Money",
    "Number",
    "Office",
    "Parameters",
    "Percent",
    "Person",
    "Phrase",
    "Planned",
    "Plot",
    "PlotDraft",
    "Policy",
    "Rejection",
    "Seat",
    "Setting",
    "Span",
    "Step",
    "Stream",
    "Table",
    "Task",
    "Thing",
    "call",
    "cents",
    "check_company",
    "check_dilemma",
    "check_plot",
    "dollars",
    "executive_engine",
    "look_up",
    "play",
    "public_seed",
    "read_tuned",
    "tool",
]


def executive_engine(reference: str) -> ExecutiveEngine:
    """A bundled executive task's engine, to build on. Name its version, as in `exec-saas@1`."""
    engine = open_catalog().engine(reference)
    if not isinstance(engine, ExecutiveEngine):
        raise InputError(f"{engine.name} is not an executive task.")
    return engine
