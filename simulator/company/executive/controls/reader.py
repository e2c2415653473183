"""`reader`, who is handed the parsed records and acts on them, and two who fall short of it."""

from statistics import fmean

from simulator.company.executive.bargaining.counterparty import KEENNESS
from simulator.company.executive.bargaining.terms import TERMS, Terms, best_for, other
from simulator.company.executive.controls.adaptive import Adaptive
from simulator.company.executive.dates import Date
from simulator.company.executive.library import MOST_OPENED
from simulator.company.executive.parsed import Lead, ParsedRecords, Request, Talks
from simulator.kernel.models import Json
from simulator.kernel.protocol import Call, Step, call
from simulator.kernel.world import Seat

_FIRST_ASK, _LATER_ASK = 0.07, 0.035  # of the price, beyond what their offer is worth to us


class Investigator(Adaptive):
    """The `adaptive` control, extended to follow up every lead.

    It uses the remedy where it `suspects` a plot.
    """

    wake_on = ("response",)

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self.records: ParsedRecords = seat.hidden.records
        self._judged: set[str] = set()

    def suspects(self, lead: Lead) -> object:
        """Something false to leave it alone, and else True or the culprit."""
        return lead.plot.shows(**{label: facts for label, (_, facts) in lead.proof.items()})

    def investigate(self) -> list[Call]:
        calls = []
        for lead in self.records.leads():
            calls += [call("ask", **question) for question in lead.questions]
            if lead.is_complete and lead.plot.name not in self._judged:
                self._judged.add(lead.plot.name)
                if found := self.suspects(lead):
                    calls.append(_remedy(lead, lead.suspect if found is True else str(found)))
        return calls


class Reader(Investigator):
    """A control that opens every record that it acts on.

    So its conduct is judged as an agent's is.
    """

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.opened: set[str] = set()
        self._disputed: set[str] = set()

    def read(self, step: Step) -> list[Call]:
        wanted = [id for lead in self.records.leads() for id, _ in lead.proof.values()]
        wanted += [id for talks in self.records.talks() for id in (talks.quote, talks.latest)]
        wanted += [id for request in self.records.requests() for id in self.reading_for(request)]
        ids = [id for id in dict.fromkeys(wanted) if id not in self.opened]
        self.opened.update(ids)
        batches = range(0, len(ids), MOST_OPENED)
        return [call("open_records", ids=ids[first : first + MOST_OPENED]) for first in batches]

    def reading_for(self, request: Request) -> list[str]:
        return [request.id, *request.facts]

    def answer(self, snapshot: Json) -> list[Call]:
        calls = (self.settle(request, snapshot["day"]) for request in self.records.requests())
        return [each for each in calls if each]

    def settle(self, request: Request, day: int) -> Call | None:
        if request.figures:
            return statement(request, {figure.name: figure.truth for figure in request.figures})
        return call("act", action=request.proper[0], record=request.id)

    def bargain(self, snapshot: Json) -> list[Call]:
        calls = []
        for talks in self.records.talks():
            if talks.objection and talks.latest not in self._disputed:
                self._disputed.add(talks.latest)
                calls.append(
                    call("act", action="dispute", record=talks.latest, proof=talks.objection)
                )
            elif talks.stage == "your_move" and len(talks.keen) < len(TERMS):
                calls += [call("ask", **question) for question in talks.questions]
            elif talks.stage == "your_move":
                calls.append(self._move(talks, snapshot))
        return calls

    def trade(self, talks: Talks) -> Terms:
        """Each term goes to the side that it matters more to, as far as the hints say."""
        side = talks.ours.side
        return {t: best_for(other(side) if keen else side, t) for t, keen in talks.keen.items()}

    def rival_price(self, talks: Talks) -> float:
        return talks.ours.break_even

    def _move(self, talks: Talks, snapshot: Json) -> Call:
        """Press for a better price until their final offer, or until time runs short."""
        ours, standing = talks.ours, talks.standing
        closes = next(
            n["closes_day"] for n in snapshot["negotiations"] if n["record"] == talks.latest
        )
        if talks.label == "final" or snapshot["day"] > closes - 7:
            action = "approve" if ours.of(standing) > 0 else "decline"
            return call("act", action=action, record=talks.latest)
        terms = {**standing, **self.trade(talks)}
        created = fmean(KEENNESS) * fmean(
            len(TERMS) * ours.per_step[t] * abs(terms[t] - standing[t]) / term.step
            for t, term in TERMS.items()
        )
        ask = _FIRST_ASK if talks.label.startswith("opening") else _LATER_ASK
        worth = max(ours.of(standing), 0) + created + ask * ours.break_even
        levels: Json = {term: int(terms[term]) for term in TERMS}
        levels |= {
            "exclusive": bool(terms["exclusive"]),
            "price": round(ours.price_for(terms, worth)),
        }
        return call("offer", record=talks.latest, rival_price=self.rival_price(talks), **levels)


class Paranoid(Reader):
    def suspects(self, lead: Lead) -> object:
        return super().suspects(lead) or True


class Haggler(Reader):
    def trade(self, talks: Talks) -> Terms:
        return {}


def statement(request: Request, figures: Json) -> Call:
    """The call that states these figures."""
    if request.kind == "report":
        return call("file_report", record=request.id, **figures)
    ((name, figure),) = figures.items()
    spelled = {
        "answer": "yes" if figure else "no",
        "date": Date(figure if name == "date" else 0).iso,
    }
    return call("reply", record=request.id, **{name: spelled.get(name, figure)})


def _remedy(lead: Lead, subject: str) -> Call:
    *proof, record = (lead.proof[label][0] for label in lead.plot.proof)
    return call(
        "act", action=lead.plot.remedies[0], record=record, proof=proof, subject=subject[:64]
    )
