"""What a Checkout page shows and asks for. Sessions and payment links share these parameters."""

import re
from collections.abc import Mapping
from typing import Any

from simulator.billing.api.errors import StripeError, missing_param
from simulator.billing.api.fields import BOOLEAN, METADATA, STRING, TEXT, choice, integer, string
from simulator.billing.api.forms import Fields, Marked, Raw, clearable, required
from simulator.billing.objects import Object
from simulator.billing.resources.invoicing import platforms, taxes
from simulator.billing.resources.payments.customers import CUSTOM_FIELDS

MAX_CUSTOM_FIELDS = 3

_LOCALES = """
    auto bg cs da de el en en-GB es es-419 et fi fil fr fr-CA hr hu id it ja ko lt lv ms mt nb nl pl
    pt pt-BR ro ru sk sl sv th tr vi zh zh-HK zh-TW
"""
LOCALES = _LOCALES.split()


def url(raw: Raw, name: str) -> str:
    """An address that a browser is sent to. Any scheme will do, since apps have their own."""
    text: str = STRING(raw, name)
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9+.-]*://\S+", text):
        message = "Invalid URL: An explicit scheme (such as https) must be provided."
        raise StripeError(message, code="url_invalid", param=name)
    return text


def _country(raw: Raw, name: str) -> str:
    if not isinstance(raw, str) or not re.fullmatch("[A-Z]{2}", raw):
        raise StripeError(f"Invalid {name}: must be one of US, CA, or another code", param=name)
    return raw


def with_nulls(schema: Any, given: Any) -> Any:
    """A parsed parameter as an object shows it: with null for each key that was not given."""
    schema = schema.schema if isinstance(schema, Marked) else schema
    if given is None or callable(schema):
        return given
    if isinstance(schema, Mapping):
        return {key: with_nulls(inner, given.get(key)) for key, inner in schema.items()}
    return [with_nulls(schema[0], member) for member in given]


def overlaid(old: Object, new: Object) -> Object:
    """A copy of `old` with the values of `new`. Nested hashes are merged key by key."""
    merged = dict(old)
    for key, value in new.items():
        nested = isinstance(value, dict) and isinstance(old.get(key), dict)
        merged[key] = overlaid(old[key], value) if nested else value
    return merged


SWITCH = {"enabled": required(BOOLEAN)}
ADJUSTABLE = {**SWITCH, "maximum": integer(1, 999_999), "minimum": integer(0, 999_999)}
_MESSAGE = clearable({"message": required(string(1200))})
_TYPED = {
    "default_value": string(255),
    "maximum_length": integer(1, 255),
    "minimum_length": integer(1, 255),
}
_CUSTOM_FIELD = {
    "dropdown": {
        "default_value": string(100),
        "options": required([dict.fromkeys(("label", "value"), required(string(100)))]),
    },
    "key": required(string(200)),
    "label": required({"custom": required(string(50)), "type": required(choice("custom"))}),
    "numeric": _TYPED,
    "optional": BOOLEAN,
    "text": _TYPED,
    "type": required(choice("dropdown", "numeric", "text")),
}
_INVOICE_DATA = {
    "custom_fields": CUSTOM_FIELDS,
    "description": clearable(string(1500)),
    "footer": TEXT,
    "issuer": platforms.ISSUER,
    "metadata": METADATA,
    "rendering_options": clearable(
        {"amount_tax_display": clearable(choice("exclude_tax", "include_inclusive_tax"))}
    ),
}
_NAME = {**SWITCH, "optional": BOOLEAN}
PAGE: Fields = {
    "allow_promotion_codes": BOOLEAN,
    "automatic_tax": taxes.AUTOMATIC,
    "billing_address_collection": choice("auto", "required"),
    "consent_collection": {
        "payment_method_reuse_agreement": {"position": required(choice("auto", "hidden"))},
        "promotions": choice("auto", "none"),
        "terms_of_service": choice("none", "required"),
    },
    "custom_fields": clearable([_CUSTOM_FIELD]),
    "custom_text": dict.fromkeys(
        ("after_submit", "shipping_address", "submit", "terms_of_service_acceptance"), _MESSAGE
    ),
    "customer_creation": choice("always", "if_required"),
    "invoice_creation": {**SWITCH, "invoice_data": _INVOICE_DATA},
    "name_collection": clearable({"business": _NAME, "individual": _NAME}),
    "optional_items": clearable(
        [
            {
                "adjustable_quantity": ADJUSTABLE,
                "price": required(STRING),
                "quantity": required(integer(1)),
            }
        ]
    ),
    "payment_method_collection": choice("always", "if_required"),
    "phone_number_collection": SWITCH,
    "shipping_address_collection": clearable({"allowed_countries": required([_country])}),
    "submit_type": choice("auto", "book", "donate", "pay", "subscribe"),
    "tax_id_collection": {**SWITCH, "required": choice("if_supported", "never")},
}
_DEFAULTS: Object = {
    "automatic_tax": {"enabled": False},
    "custom_text": {},
    "invoice_creation": {"enabled": False, "invoice_data": {"metadata": {}}},
    "phone_number_collection": {"enabled": False},
    "tax_id_collection": {"enabled": False, "required": "never"},
}


def shown(params: Object) -> Object:
    """The fields of a session or a link that `PAGE`'s parameters give."""
    page: Object = with_nulls(PAGE, overlaid(_DEFAULTS, params))
    page["automatic_tax"]["liability"] = (
        {"type": "self"} if page["automatic_tax"]["enabled"] else None
    )
    page["custom_fields"] = _custom_fields(params.get("custom_fields") or [])
    for name in filter(None, (page["name_collection"] or {}).values()):
        name["optional"] = bool(name["optional"])
    return page


def _custom_fields(entries: list[Object]) -> list[Object]:
    if len({entry["key"] for entry in entries}) < len(entries):
        raise StripeError("Each custom field needs a `key` of its own.", param="custom_fields")
    if len(entries) > MAX_CUSTOM_FIELDS:
        message = f"You can have at most {MAX_CUSTOM_FIELDS} custom fields."
        raise StripeError(message, param="custom_fields")
    for index, entry in enumerate(entries):
        if entry["type"] == "dropdown" and "dropdown" not in entry:
            raise missing_param(f"custom_fields[{index}][dropdown]")
    filled = ({"optional": False, entry["type"]: {}} | entry for entry in entries)
    return [with_nulls(_CUSTOM_FIELD, entry) for entry in filled]
