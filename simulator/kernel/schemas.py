"""Tool schemas in a form that every model server can take."""

from typing import Any

from simulator.kernel.models import Json

_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
_SIZES = ("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties")
_NOTES = ("type", "description", "default", "enum", "const", "pattern", "required")
_CHOICES = ("anyOf", "oneOf", "prefixItems")
_DEEPEST = 16

# A server that compiles a schema to a grammar needs a rule for every digit and every repetition.
_LARGEST_BOUND = 10**6
_LARGEST_SIZE = 1000


def inlined(schema: Json) -> Json:
    """A schema without `$ref`, and with only the keywords that say what a tool accepts.

    It is the same whichever way a version of pydantic lays the schema out.
    """
    return _inlined(schema, schema.get("$defs", {}), 0, keep_vast=True)


def portable(schema: Json) -> Json:
    """A schema as `inlined` gives it, without the bounds that no sensible call comes near.

    Those bounds are still enforced.
    """
    return _inlined(schema, schema.get("$defs", {}), 0, keep_vast=False)


def _inlined(schema: Json, definitions: Json, depth: int, *, keep_vast: bool) -> Json:
    if depth > _DEEPEST:
        return {}
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]] | schema

    def inner(part: Json) -> Json:
        return _inlined(part, definitions, depth + 1, keep_vast=keep_vast)

    kept: Json = {}
    for keyword, content in schema.items():
        if keyword in _BOUNDS:
            kept[keyword] = int(content) if content == int(content) else content
        elif keyword in _SIZES or keyword in _NOTES:
            kept[keyword] = content
        elif keyword in _CHOICES:
            kept[keyword] = [inner(choice) for choice in content]
        elif keyword == "properties":
            kept[keyword] = {name: inner(field) for name, field in content.items()}
        elif keyword in ("items", "additionalProperties") and content is not True:
            kept[keyword] = inner(content) if content else content
    return {k: content for k, content in kept.items() if keep_vast or not _is_vast(k, content)}


def _is_vast(keyword: str, content: Any) -> bool:
    if keyword in _BOUNDS:
        return bool(abs(content) >= _LARGEST_BOUND)
    return keyword in _SIZES and content > _LARGEST_SIZE
