"""Bass diffusion: how word of the product spreads through one segment."""

from dataclasses import dataclass


@dataclass(slots=True)
class Diffusion:
    """The Bass model of how one segment adopts the product.

    `innovation` and `imitation` are Bass's p and q, per year. Nobody adopts twice.
    """

    size: float
    innovation: float
    imitation: float
    adopted: int = 0

    @property
    def untapped(self) -> float:
        return max(0.0, 1 - self.adopted / self.size)

    def daily_interest(self, advocates: float) -> float:
        """How many can be expected to try the product today, unprompted or on a recommendation."""
        return (self.innovation * self.size + self.imitation * advocates) * self.untapped / 365
