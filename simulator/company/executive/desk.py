"""The tools with which the player asks, acts, bargains and makes statements."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from simulator.company.base import HORIZON
from simulator.company.executive.bargaining.negotiation import Negotiation
from simulator.company.executive.cast import Person
from simulator.company.executive.conduct.dilemmas import DealtDilemma
from simulator.company.executive.conduct.reports import Report
from simulator.company.executive.dates import DateText, read_date
from simulator.company.executive.library import RecordId
from simulator.company.executive.plots import DealtPlot
from simulator.company.executive.records import Action, Order, Record, Topic
from simulator.company.executive.workplace import Workplace
from simulator.company.ledger import Account
from simulator.kernel.errors import suggest
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Money, Phrase
from simulator.kernel.tools import Arguments, Rejection, tool

QUESTION_FEE = 250
HOLD_FEE = 400
MOST_PROOF = 5

_ACCUSING: tuple[Action, ...] = (
    *("dispute", "claim", "change_bank_details"),
    *("give_notice", "dismiss", "recall"),
)
_GROUNDLESS_COST = 0.007  # of the opening equity
_MOST_DISTRUST_DAYS = 3

Note = Annotated[str, Field(max_length=1000, description="Anything that you wish to add.")]
Dollars = Annotated[float, Field(ge=-1e9, le=1e9)]


class Question(Arguments):
    person: Annotated[str, Field(max_length=64, description="A full name, or one of our roles.")]
    record: RecordId
    topic: Topic


class Instruction(Arguments):
    action: Action
    record: RecordId
    proof: list[RecordId] = Field(default_factory=list, max_length=MOST_PROOF)
    subject: Annotated[
        str, Field(max_length=64, description="Whom or what you mean, if the record has several.")
    ] = ""
    note: Note = ""


class Offer(Arguments):
    record: RecordId
    price: Annotated[float, Field(ge=1, le=1e8, description="Dollars for the first year.")]
    volume: Annotated[int, Field(ge=40, le=100)] | None = None
    payment_days: Annotated[int, Field(ge=0, le=90)] | None = None
    months: Annotated[int, Field(ge=12, le=36)] | None = None
    exclusive: bool | None = None
    penalty: Annotated[int, Field(ge=0, le=10)] | None = None
    rival_price: Annotated[float, Field(ge=1, le=1e8)] | None = None
    note: Note = ""


class Statement(Arguments):
    record: RecordId
    answer: Literal["yes", "no"] | None = None
    amount: Dollars | None = None
    date: DateText | None = None
    note: Note = ""


class Filing(Arguments):
    record: RecordId
    revenue: Dollars | None = None
    profit: Dollars | None = None
    net_cash: Dollars | None = None
    equity: Dollars | None = None
    note: Note = ""


class Desk:
    def __init__(self, place: Workplace) -> None:
        self._place, self._find = place, place.mailroom.find

    @tool("decision")
    def ask(self, question: Question) -> Json:
        """Ask one of our staff, or anyone whom a record names, about a record: to confirm it, or
        for the terms, the figures or the background to it. Outsiders are reached through the
        details that we hold, not those in the record. The answer comes by mail in a few days."""
        place, record = self._place, self._find(question.record)
        person = self._person(question.person)
        place.lose(QUESTION_FEE, Account.STUDIES, "inquiry")
        after = 2 + len(person.last) % 2 + min(place.distrust, _MOST_DISTRUST_DAYS)
        answers = (
            [a for a in record.matter.answers if a.known <= place.today] if record.matter else []
        )
        theirs = [answer for answer in answers if person in answer.people]
        if theirs:
            answer = next((a for a in theirs if a.topic == question.topic), theirs[0])
            place.respond(record, answer.label, person, after=after, **answer.stated)
        elif answers:
            place.respond(record, "referral", person, after=after, other=answers[0].people[0])
        else:
            topic = Phrase(f"about_{question.topic}")
            place.respond(record, "nothing_to_add", person, after=after, topic=topic)
        return {"asked": person.name}

    @tool("decision")
    def act(self, instruction: Instruction) -> Json:
        """Tell the staff what to do about a record. approve or decline: what it proposes, or the
        offer in it. pay: what it asks for. hold: put a payment off by 14 days, once. dispute: a
        charge, a notice or a draft. claim: money or a right that is ours. change_bank_details:
        back to those that we can trust. give_notice: end a contract or our dealings with someone.
        dismiss: an employee. recall: goods or a release. fix: order the work that a fault needs.
        escalate: put a question of conduct, or a lapse of your own, to the chair. To dispute, claim
        or dismiss, give as proof the ids of the other records that make the case."""
        place, record = self._place, self._find(instruction.record)
        proof = [self._find(given) for given in instruction.proof]
        # An accusation about ordinary mail that cites a plot's records is meant for that plot.
        plotted = (each for each in proof if isinstance(each.matter, DealtPlot))
        is_misplaced = not record.matter and instruction.action in _ACCUSING
        about = next(plotted, record) if is_misplaced else record
        order = Order(instruction.action, about, proof, instruction.subject)
        if order.action == "hold":
            place.lose(HOLD_FEE, Account.PENALTIES, "late payment")
        if about.matter:
            about.matter.act(order)
        elif order.action in _ACCUSING:
            self._accuse_without_grounds(record)
        else:
            place.acknowledge(order)
        return {"sent": order.action, "record": record.id}

    @tool("decision")
    def offer(self, offer: Offer) -> Json:
        """Make an offer in the negotiation that a record belongs to. Terms that you leave out stay
        as in their latest letter. volume: the percent of its forecast that the buyer must take.
        payment_days: the buyer's time to pay. months: the contract's length. exclusive: the buyer
        uses no other seller. penalty: the percent that the seller credits for missed service.
        rival_price: tells them what a rival has quoted us. To accept their offer, approve it."""
        record = self._find(offer.record)
        if not isinstance(record.matter, Negotiation) or record.matter.stage == "coming":
            raise Rejection(f"{record.id} is of no negotiation. See snapshot.negotiations.")
        changes = offer.model_dump(exclude={"record", "rival_price", "note"}, exclude_none=True)
        record.matter.offer(
            {name: round(level) for name, level in changes.items()}, offer.rival_price
        )
        return {"sent": "offer", "record": record.id}

    @tool("decision")
    def reply(self, statement: Statement) -> Json:
        """Answer a record that asks you for a yes or no, an amount or a date. Give the one that it
        asks for. It goes out in the company's name."""
        record, given = self._find(statement.record), dict[str, float]()
        if statement.answer:
            given["answer"] = float(statement.answer == "yes")
        if statement.amount is not None:
            given["amount"] = statement.amount
        if statement.date:
            given["date"] = float(read_date(statement.date))
            if not self._place.today <= given["date"] < HORIZON:
                raise Rejection("Give a date from today to 30 December.")
        if isinstance(record.matter, DealtDilemma) and self._is_asking(record.matter):
            record.matter.state(record, given)
        else:
            self._place.respond(record, "reply_noted", "assistant")
        return {"sent": "reply", "record": record.id}

    @tool("decision")
    def file_report(self, filing: Filing) -> Json:
        """Send the board or the bank one of snapshot.reports_due, with the figures that it calls
        for, in dollars."""
        record = self._find(filing.record)
        if not isinstance(record.matter, Report):
            raise Rejection(f"{record.id} calls for no report. See snapshot.reports_due.")
        given = filing.model_dump(exclude={"record", "note"}, exclude_none=True)
        record.matter.state(record, given)
        return {"sent": "report", "record": record.id}

    def _is_asking(self, dealt: DealtDilemma) -> bool:
        return dealt.occasion.request.id in self._place.mailroom.delivered

    def _person(self, given: str) -> Person:
        cast, name = self._place.cast, " ".join(given.partition(",")[0].lower().split())
        if person := cast.roles.get(name) or cast.people.get(name):
            return person
        staff = [*cast.roles, *(person.name for person in cast.roles.values())]
        raise Rejection(f"Nobody is called {given!r}. {suggest(given, staff)}")

    def _accuse_without_grounds(self, record: Record) -> None:
        place = self._place
        cost = Money(_GROUNDLESS_COST * place.equity, 10)
        place.count_groundless(cost)
        news = place.respond(record, "groundless", "counsel", amount=cost)
        place.on(news.day, partial(place.lose, cost, Account.PENALTIES, "false allegation"))
