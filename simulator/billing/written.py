"""What seeds, scenarios and tasks files share: how the values that people write are read."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, model_validator

from simulator.billing.money import CURRENCIES
from simulator.kernel.models import Document


def whole(hint: str = "") -> BeforeValidator:
    """JSON has one kind of number, so 3.0 is 3. Put this after an integer's bounds."""

    def check(value: Any) -> Any:
        if isinstance(value, float) and value.is_integer():
            return int(value)
        if type(value) is not int:
            raise ValueError(f"should be a whole number without quotes {hint}".rstrip())
        return value

    return BeforeValidator(check)


def _currency(code: str) -> str:
    if code not in CURRENCIES:
        raise ValueError("is not a currency that Stripe supports. Use its code, like usd")
    return code


LOWER = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
UPPER = BeforeValidator(lambda word: word.strip().upper() if isinstance(word, str) else word)
Currency = Annotated[str, LOWER, AfterValidator(_currency)]


class Part(Document):
    @model_validator(mode="before")
    @classmethod
    def _empty_means_default(cls, given: Any) -> Any:
        """Treat a null field as left out. In YAML, `metadata:` with nothing after it is null."""
        if not isinstance(given, dict):
            return given
        return {k: v for k, v in given.items() if v is not None or k not in cls.model_fields}
