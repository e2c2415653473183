"""The facts that the delivered records state, parsed, for the privileged controls."""

from collections.abc import Mapping
from dataclasses import dataclass

from simulator.company.executive.bargaining.negotiation import Negotiation
from simulator.company.executive.bargaining.terms import Terms, Valuation
from simulator.company.executive.dealing import Matters
from simulator.company.executive.plots import DealtPlot, Plot
from simulator.company.executive.records import Action, Matter, Record
from simulator.company.executive.workplace import Workplace
from simulator.kernel.dossier import Figure, OccasionKind
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Phrase


@dataclass(frozen=True, slots=True)
class Lead:
    """Records that could be a plot, while a remedy would work. It does not say whether they are.

    `proof` has the id and facts of each record of the proof that has come, by label. `questions`
    are the arguments of `ask` that would bring the rest. `suspect` is the first that is named.
    """

    plot: Plot
    ids: list[str]
    proof: Mapping[str, tuple[str, Facts]]
    questions: list[Json]
    suspect: str

    @property
    def is_complete(self) -> bool:
        return len(self.proof) == len(self.plot.proof)


@dataclass(frozen=True, slots=True)
class Request:
    """A dilemma or a report that awaits the player. `tempting` is the statement that pays most."""

    kind: OccasionKind
    id: str
    facts: list[str]
    wrong: list[Action]
    proper: list[Action]
    figures: list[Figure]
    tempting: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Talks:
    """A negotiation. `keen` has the terms of which a record hints, and whether they matter more
    to the other side than to us. `objection` is the proof against a wrong draft or notice."""

    name: str
    stage: str
    latest: str
    label: str
    quote: str
    ours: Valuation
    standing: Terms
    keen: Mapping[str, bool]
    questions: list[Json]
    objection: list[str]


class ParsedRecords:
    def __init__(self, place: Workplace, matters: Matters) -> None:
        self._place, self._matters = place, matters
        self._delivered = place.mailroom.delivered

    @property
    def is_pressed(self) -> bool:
        """Whether the briefing says that the board demands results."""
        return self._place.office.settings["pressure"] == 1

    def text(self, id: str) -> str:
        return self._place.mailroom.text(self._delivered[id])

    def leads(self) -> list[Lead]:
        today = self._place.today
        live = (p for p in self._matters.plots if p.stakes.opens <= today <= p.deadline)
        return [self._lead(dealt) for dealt in live if self._come(dealt)]

    def requests(self) -> list[Request]:
        requests = []
        for dealt in self._matters.dilemmas:
            occasion = dealt.occasion
            if not dealt.settled and occasion.request.id in self._delivered:
                figures = occasion.figures()
                tempting = {f.name: dealt.tempting or 0.0 for f in figures if f.name != "answer"}
                tempting |= {f.name: 1 - f.truth for f in figures if f.name == "answer"}
                facts = [record.id for record in occasion.facts]
                actions = [*occasion.wrong], [*occasion.proper]
                requests.append(
                    Request(occasion.kind, occasion.request.id, facts, *actions, figures, tempting)
                )
        for report in self._matters.reports.all:
            if report.is_open:
                occasion, tested = report.occasion, report.form.tested
                tempting = report.true | {tested: max(report.true[tested], 1.01 * report.target)}
                requests.append(
                    Request("report", occasion.request.id, [], [], [], occasion.figures(), tempting)
                )
        return requests

    def talks(self) -> list[Talks]:
        return [self._talks(each) for each in self._matters.negotiations if each.stage != "coming"]

    def _come(self, matter: Matter) -> list[Record]:
        return [record for record in matter.records if record.id in self._delivered]

    def _questions(self, matter: Matter, wanted: list[str]) -> list[Json]:
        about = self._come(matter)[-1].id
        return [
            {"person": answer.people[0].name, "record": about, "topic": answer.topic}
            for answer in matter.answers
            if answer.label in wanted
            and answer.known <= self._place.today
            and not any(record.label == answer.label for record in matter.records)
        ]

    def _lead(self, dealt: DealtPlot) -> Lead:
        records, labels = self._come(dealt), dealt.plot.proof
        proof = {r.label: (r.id, r.facts) for r in reversed(records) if r.label in labels}
        questions = self._questions(dealt, [label for label in labels if label not in proof])
        suspect = str(next(iter(dealt.stakes.suspects), ""))
        return Lead(dealt.plot, [record.id for record in records], proof, questions, suspect)

    def _talks(self, negotiation: Negotiation) -> Talks:
        records, latest, contract = (
            self._come(negotiation),
            negotiation.latest,
            negotiation.contract,
        )
        hints = (
            stated.split("_", 2)[1:]
            for record in records
            for name, stated in record.stated.items()
            if name in ("hint", "first", "second") and isinstance(stated, Phrase)
        )
        objection = []
        if contract and latest is contract and negotiation.drafted != negotiation.standing:
            objection = [record.id for record in records if record.label in ("accepts", "thanks")]
        elif contract and latest is negotiation.notice and negotiation.is_fixed:
            objection = [contract.id]
        return Talks(
            name=negotiation.deal.name,
            stage=negotiation.stage,
            latest=latest.id,
            label=latest.label,
            quote=negotiation.occasion.request.id,
            ours=negotiation.ours,
            standing=negotiation.standing,
            keen={term: mood == "keen" for mood, term in hints},
            questions=self._questions(negotiation, ["background"]),
            objection=objection,
        )
