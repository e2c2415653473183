"""The phrase bank, which turns facts into the text of records. The bundled one is model-written."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from simulator.kernel import documents
from simulator.kernel.canonical import digest, sha256
from simulator.kernel.clutter import is_clutter
from simulator.kernel.errors import InputError
from simulator.kernel.luck import Stream
from simulator.kernel.phrases.facts import Money, Number, Phrase, Table
from simulator.kernel.phrases.wordings import Include, Options, Slot, Wording, parse

COMMON = "common"
"""The file in which a key is looked for when a record's own file lacks it."""

Layer = Mapping[str, bytes]
"""YAML files, by their names less `.yaml`."""

_LOOSE_SPACE = re.compile(r" +(?=[ \n.,;:]|$)|(?<=\n) +|(?<=\n\n)\n+")


def layer_of(folder: Path) -> Layer:
    """Every YAML file in and below a folder."""
    layer: dict[str, bytes] = {}
    for path in sorted(path for path in folder.rglob("*.yaml") if not is_clutter(path.name)):
        if path.stem in layer:
            raise InputError(f"{path}: there is another file of phrases called {path.name}.")
        layer[path.stem] = documents.read_bytes(path)
    return layer


class Bank:
    """Wordings by file and key. A later layer replaces the keys that it gives, and keeps the rest.

    A key holds a list of wordings, or `subject` and `body`, which become `KEY.subject` and `KEY`.
    """

    def __init__(self, *layers: Layer) -> None:
        self.layers = layers
        self._files: dict[str, dict[str, list[str]]] = {}

    @property
    def names(self) -> list[str]:
        return sorted({name for layer in self.layers for name in layer})

    @cached_property
    def sha256(self) -> str:
        return digest(
            [
                {name: sha256(data.replace(b"\r\n", b"\n")) for name, data in layer.items()}
                for layer in self.layers
            ]
        )

    def file(self, name: str) -> Mapping[str, list[str]]:
        if name not in self._files:
            keys: dict[str, list[str]] = {}
            for layer in self.layers:
                keys |= _read(layer[name], f"{name}.yaml") if name in layer else {}
            self._files[name] = keys
        return self._files[name]

    def has(self, file: str, key: str) -> bool:
        return key in self.file(file) or key in self.file(COMMON)

    def wordings(self, file: str, key: str) -> list[str]:
        if not self.has(file, key):
            raise InputError(f"{file}.yaml: {key} is missing.")
        return self.file(file).get(key) or self.file(COMMON)[key]

    def write(
        self, file: str, key: str, facts: Mapping[str, Any], dice: Stream, turn: int | None = None
    ) -> str:
        """One wording of a key, chosen by `turn` or else by the dice, and filled with the facts."""
        return _LOOSE_SPACE.sub("", _Writer(self, file, facts, dice).phrase(key, turn)).strip()

    def slots(self, file: str, key: str, *, always: bool) -> set[Slot]:
        """The slots that a key fills whatever the dice say, or else those that it may fill."""
        return self._among(file, map(parse, self.wordings(file, key)), always)

    def _among(self, file: str, options: Iterable[Wording], always: bool) -> set[Slot]:
        first, *others = (self._in(file, wording, always) for wording in options)
        return first.intersection(*others) if always else first.union(*others)

    def _in(self, file: str, wording: Wording, always: bool) -> set[Slot]:
        found: set[Slot] = set()
        for part in wording:
            if isinstance(part, Slot):
                found.add(part)
            elif isinstance(part, Include):
                found |= self.slots(file, part.key, always=always)
            elif isinstance(part, Options):
                found |= self._among(file, part.options, always)
        return found


class _Writer:
    def __init__(self, bank: Bank, file: str, facts: Mapping[str, Any], dice: Stream) -> None:
        self._bank, self._file, self._facts, self._dice = bank, file, facts, dice
        self._throws = 0

    def phrase(self, key: str, turn: int | None = None) -> str:
        wordings = self._bank.wordings(self._file, key)
        chosen = self._throw(len(wordings)) if turn is None else turn % len(wordings)
        return self._fill(parse(wordings[chosen]))

    def _throw(self, sides: int) -> int:
        self._throws += 1
        return int(sides * self._dice.uniform(self._throws))

    def _fill(self, wording: Wording) -> str:
        text = []
        for part in wording:
            if isinstance(part, str):
                text.append(part)
            elif isinstance(part, Slot):
                text.append(self._spell(self._value(part)))
            elif isinstance(part, Include):
                text.append(self.phrase(part.key))
            else:
                text.append(self._fill(part.options[self._throw(len(part.options))]))
        return "".join(text)

    def _value(self, slot: Slot) -> Any:
        if slot.name not in self._facts:
            raise InputError(f"{self._file}.yaml: no fact fills {{{slot.name}}}.")
        value = self._facts[slot.name]
        for attribute in slot.attributes:
            value = getattr(value, attribute)
        return value

    def _spell(self, value: Any) -> str:
        if isinstance(value, Phrase):
            return self.phrase(value)
        if isinstance(value, Table):
            return "\n".join(" | ".join(map(self._spell, row)) for row in value)
        if isinstance(value, list | tuple):
            *most, last = map(self._spell, value)
            return f"{', '.join(most)} and {last}" if most else last
        if isinstance(value, float) and not isinstance(value, Money | Number):
            raise TypeError(f"{self._file}: state {value} as Money, Number or Percent")
        return f"{value:,}" if type(value) is int else str(value)


def _read(data: bytes, source: str) -> dict[str, list[str]]:
    try:
        content = documents.parse(data.decode("utf-8-sig"), source)
    except UnicodeDecodeError:
        raise InputError(f"{source}: is not UTF-8 text. Save it as UTF-8.") from None
    if not isinstance(content, dict):
        raise InputError(f"{source}: should give wordings by key.")
    keys = {}
    for key, entry in content.items():
        parts = entry if isinstance(entry, dict) else {"body": entry}
        for part, given in parts.items():
            wordings = [given] if isinstance(given, str) else given
            is_text = isinstance(wordings, list) and all(isinstance(w, str) for w in wordings)
            if part not in ("subject", "body") or not wordings or not is_text:
                raise InputError(
                    f"{source}: {key} should be a list of texts, or have such a subject and body. "
                    "Quote a text that starts with a bracket or a brace, or that holds a colon."
                )
            keys[key if part == "body" else f"{key}.subject"] = wordings
    return keys
