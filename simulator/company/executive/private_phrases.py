"""Checking a world package's phrases against the bundled bank that they are laid over."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from simulator.company.executive.cast import NAMES, ROLES, Firm, Person
from simulator.company.executive.company import HANDBOOK, Executive
from simulator.company.executive.dates import Date
from simulator.kernel.errors import InputError, suggest
from simulator.kernel.models import KEBAB_CASE
from simulator.kernel.phrases.bank import COMMON, Bank, Layer
from simulator.kernel.phrases.facts import Thing
from simulator.kernel.phrases.wordings import Include, Options, Slot, Wording, parse

_CATALOGUE = "catalogue"
_FRAMES = ("inside_mail", "outside_mail")
_DEEPEST = 16
_MOST_CHARACTERS = 500_000
_ENOUGH_ENTRIES = 60  # of a list of names, for a year's people and firms to differ
_NAMING = ("name", "first", "last", "short")
_ATTRIBUTES: Mapping[type, Sequence[str]] = {
    Person: ("name", "first", "last", "title", "firm", "address"),
    Firm: ("name", "short", "domain"),
    Date: ("month", "weekday"),
    Thing: ("name", "group"),
}


class _WatchedBank(Bank):
    """A bank that notes the keys whose wordings are `picked` as they stand, and never filled in."""

    def __init__(self, bank: Bank) -> None:
        super().__init__(*bank.layers)
        self.picked: set[tuple[str, str]] = set()

    def wordings(self, file: str, key: str) -> list[str]:
        self.picked.add((file if key in self.file(file) else COMMON, key))
        return super().wordings(file, key)


class PrivatePhrases:
    """A layer over a bank. `deal` opens a scenario that has every matter, from a bank.

    The files that are `new` belong to the package's own plots and dilemmas. Only their own checks
    can tell which facts those have.
    """

    def __init__(
        self, bundled: Bank, layer: Layer, new: Sequence[str], deal: Callable[[Bank], Executive]
    ) -> None:
        self.bank = Bank(*bundled.layers, layer)
        self._bundled, self._own, self._new, self._deal = bundled, Bank(layer), new, deal
        self._sizes: dict[tuple[str, str], int] = {}

    def check(self) -> None:
        """Raise `InputError` at the first fault, naming its file and key."""
        own, known = self._own, [*self._bundled.names, *self._new]
        for file in own.names:
            if file not in known:
                raise InputError(f"{file}.yaml: the task has no such file. {suggest(file, known)}")
            for key in own.file(file):
                self._check_key(file, key)
        for file in self._new:
            if file not in self.bank.names:
                raise InputError(f"{file}.yaml is missing. Write the records of {file} there.")
        # A key of the common file is looked up from every other, and includes that one's keys.
        files = self.bank.names if COMMON in own.names else own.names
        given = [(file, key) for file in files for key in (*own.file(file), *own.file(COMMON))]
        for file, key in given:
            self._size(file, key, ())
        for file, key in given:
            is_own = key in own.file(file) or key not in self._bundled.file(file)
            if is_own and self._bundled.has(file, key) and not self._is_list(file, key):
                self._check_facts(file, key)

    def _check_key(self, file: str, key: str) -> None:
        wordings, is_known = self._own.file(file)[key], self._bundled.has(file, key)
        if not all(map(str.strip, wordings)) and not (
            is_known and "" in map(str.strip, self._bundled.wordings(file, key))
        ):
            raise InputError(f"{file}.yaml: {key} has an empty wording. Fill it in, or remove it.")
        if is_known and self._is_list(file, key):
            self._check_list(file, key, wordings)
            return
        for number, wording in enumerate(wordings, 1):
            try:
                parse(wording)
            except ValueError as error:
                raise InputError(
                    f"{file}.yaml: {key}, wording {number}: {error}. Write options as [this|that], "
                    "a slot as {name} in lower case, and no other bracket or brace."
                ) from None
        if not is_known and file not in self._new and not self._is_included(file, key):
            advice = suggest(key, self._bundled.file(file))
            raise InputError(
                f"{file}.yaml: {key} is no key here, and no wording has {{@{key}}}. {advice}"
            )

    def _is_included(self, file: str, key: str) -> bool:
        files = self._own.names if file == COMMON else [file]
        texts = (
            text for each in files for texts in self._own.file(each).values() for text in texts
        )
        return file not in (ROLES, HANDBOOK) and any(f"{{@{key}}}" in text for text in texts)

    def _is_list(self, file: str, key: str) -> bool:
        if file == HANDBOOK:
            return "mandate" not in key
        home = file if key in self._bundled.file(file) else COMMON
        return file in (NAMES, ROLES, _CATALOGUE) or (home, key) in self._sample[0]

    def _check_list(self, file: str, key: str, entries: list[str]) -> None:
        usual, place = self._bundled.wordings(file, key), f"{file}.yaml: {key}"
        if any(re.search(r"[\[\]{}]", entry) for entry in entries):
            raise InputError(f"{place} is used as it stands. Give it no slot, option or include.")
        least = 1 if file in (ROLES, _CATALOGUE) else min(len(set(usual)), _ENOUGH_ENTRIES)
        if len(set(map(str.lower, entries))) < max(least, len(entries)):
            raise InputError(f"{place} needs at least {least} entries, and no two alike.")
        if file == _CATALOGUE and all(re.fullmatch(KEBAB_CASE, entry) for entry in usual):
            others = {e for name, each in self.bank.file(file).items() if name != key for e in each}
            for entry in entries:
                if not re.fullmatch(KEBAB_CASE, entry) or len(entry) > 40 or entry in others:
                    raise InputError(
                        f"{place}: {entry[:60]!r} becomes an id. Use up to 40 lower-case letters, "
                        "digits and dashes, and a name that no other key has."
                    )

    def _size(self, file: str, key: str, path: tuple[str, ...]) -> int:
        """The characters of all of a key's wordings, with every include spelled out."""
        if key in path:
            cycle = " -> ".join([*path[path.index(key) :], key])
            raise InputError(f"{self._place(file, key)} includes itself: {cycle}. Remove one link.")
        if not self.bank.has(file, key):
            advice = suggest(key, [*self.bank.file(file), *self.bank.file(COMMON)])
            raise InputError(f"{self._place(file, path[-1])}: {{@{key}}} names no key. {advice}")
        if len(path) > _DEEPEST:
            raise InputError(f"{self._place(file, path[0])} nests over {_DEEPEST} includes deep.")
        if (file, key) not in self._sizes:
            wordings = self.bank.wordings(file, key)
            parts = (part for wording in wordings for part in _parts(parse(wording)))
            inner = (self._size(file, p.key, (*path, key)) for p in parts if isinstance(p, Include))
            size = self._sizes[file, key] = sum(map(len, wordings)) + sum(inner)
            if size > _MOST_CHARACTERS:
                raise InputError(
                    f"{self._place(file, key)} has over {_MOST_CHARACTERS:,} characters once its "
                    "includes are spelled out. Use fewer."
                )
        return self._sizes[file, key]

    def _check_facts(self, file: str, key: str) -> None:
        bundled, label = self._bundled, key.removesuffix(".subject")
        keys = [each for each in (label, f"{label}.subject") if bundled.has(file, each)]
        usual = {slot for each in keys for slot in bundled.slots(file, each, always=False)}
        everywhere = ["us", "boss", "staff"]
        everywhere += [] if file == HANDBOOK else ["sender"] + ["today"] * (key not in _FRAMES)
        names = sorted({*(slot.name for slot in usual), *everywhere})
        needed = {s for s in _stated(bundled, file, Include(key)) if s.name not in everywhere}
        for number, text in enumerate(self.bank.wordings(file, key), 1):
            place, wording = f"{self._place(file, key)}, wording {number}", parse(text)
            for slot in sorted(self._slots(file, wording) - usual):
                if slot.name not in names:
                    advice = suggest(slot.name, names)
                    raise InputError(f"{place}: no fact fills {_written(slot)}. {advice}")
                self._check_attributes(file, label, slot, place)
            if missing := needed - _stated(self.bank, file, Options((wording,))):
                raise InputError(
                    f"{place} can leave out {_written(min(missing))}, which every bundled wording "
                    "states. State it outside any options, or in each of them."
                )

    def _slots(self, file: str, wording: Wording) -> set[Slot]:
        parts = list(_parts(wording))
        included = (self.bank.slots(file, p.key, always=False) for p in parts if type(p) is Include)
        return {part for part in parts if isinstance(part, Slot)}.union(*included)

    def _check_attributes(self, file: str, label: str, slot: Slot, place: str) -> None:
        facts = self._sample[1]
        found = (facts.get(key) for key in ((file, label), (file, ""), ("", "")))
        value = next((each[slot.name] for each in found if each and slot.name in each), None)
        for depth, attribute in enumerate(slot.attributes):
            is_staff = isinstance(value, SimpleNamespace)
            known = list(vars(value)) if is_staff else _ATTRIBUTES.get(type(value), ())
            if attribute not in known:
                plain = _written(Slot(slot.name, slot.attributes[:depth]))
                advice = suggest(attribute, known) if known else f"Write {plain} alone."
                raise InputError(f"{place}: {plain} has no {attribute}. {advice}")
            value = getattr(value, attribute)
        if isinstance(value, SimpleNamespace):
            raise InputError(f"{place}: name a role, as in {{staff.finance}}.")

    def _place(self, file: str, key: str) -> str:
        is_common = key not in self._own.file(file) and key in self._own.file(COMMON)
        return f"{COMMON if is_common else file}.yaml: {key}"

    @cached_property
    def _sample(self) -> tuple[set[tuple[str, str]], dict[tuple[str, str], dict[str, Any]]]:
        """The keys that a scenario picks from, and the facts of its records by file and label.

        Under an empty label are all those of a file, and under an empty file those of any record.
        """
        bank = _WatchedBank(self._bundled)
        company = self._deal(bank)
        cast, matters = company.place.cast, company.matters
        facts: dict[tuple[str, str], dict[str, Any]] = {
            ("", ""): {**cast.slots, "sender": cast.boss, "today": Date(1)}
        }
        stating = [(r.file, r.label, r.stated) for r in company.place.mailroom.posted()]
        stating += [(m.file, a.label, a.stated) for m in matters.plots for a in m.answers]
        stating += [(plot.file, "", plot.stakes.stated) for plot in matters.plots]
        stating += [(dilemma.file, "", dilemma.payoff.stated) for dilemma in matters.dilemmas]
        for file, label, stated in stating:
            for key in (file, label), (file, ""):
                facts.setdefault(key, {}).update(stated)
        return bank.picked, facts


def _parts(wording: Wording) -> Iterator[str | Slot | Include]:
    for part in wording:
        if isinstance(part, Options):
            for option in part.options:
                yield from _parts(option)
        else:
            yield part


def _stated(bank: Bank, file: str, part: str | Slot | Include | Options) -> set[Slot]:
    """The facts that a part states whatever the dice say. Any of a party's names will do."""
    if isinstance(part, str):
        return set()
    if isinstance(part, Slot):
        return {Slot(part.name, tuple(a for a in part.attributes if a not in _NAMING))}
    options = (
        map(parse, bank.wordings(file, part.key)) if isinstance(part, Include) else part.options
    )
    each = [{slot for p in option for slot in _stated(bank, file, p)} for option in options]
    return set.intersection(*each)


def _written(slot: Slot) -> str:
    return f"{{{'.'.join([slot.name, *slot.attributes])}}}"
