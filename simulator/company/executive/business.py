"""The engine under an executive task, as the layer above it needs it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from simulator.company.base import Company
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Thing
from simulator.kernel.world import Policy

if TYPE_CHECKING:
    from simulator.company.executive.drafts import Draft

Harm = Literal["customers", "stock"]
"""A loss that goes through the engine: custom that is lost over the months after, or goods."""
Through = Account | Harm
"""Where a loss or a gain falls."""


class Business(ABC):
    """A company, with the staff who run it. It is built from `(office, parameters, cast, bank)`."""

    company: Company
    manager: Policy
    """The policy that the staff follow. It is shown the company's own snapshot and evidence."""
    dials: tuple[str, ...]
    """The company's tools with which the player can overrule the staff."""
    plan: tuple[float, float, float, float]
    """Each quarter's profit that the board expects, as a share of the opening equity."""
    things: Mapping[str, Sequence[Thing]]
    """What records can mention, by sort."""

    @abstractmethod
    def briefing(self) -> str:
        """What the company does, in a paragraph or two."""

    @abstractmethod
    def headline(self) -> Json:
        """A few figures for the snapshot."""

    @abstractmethod
    def suffer(self, harm: Harm, dollars: float) -> None:
        """Damage the business by about so much profit by the close, before tax."""

    @abstractmethod
    def write_up(self, evidence: Json, draft: "Draft") -> None:
        """Turn an item of the company's own evidence into mail, if staff would pass it on."""
