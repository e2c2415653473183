"""One world's objects, events, ids and clock, in one SQLite database.

Every write takes the next `seq`. That one number orders objects and events, and is all that a mark
has to remember. A store is not thread-safe: its owner lets one thread in at a time.

A store acts as one account at a time: the platform, or one of its connected accounts. What it adds
belongs to that account, and `get`, `find` and `position` see nothing of any other.
"""

import hashlib
import heapq
import sqlite3
import string
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import orjson

from simulator.billing import database
from simulator.billing.objects import (
    API_VERSION,
    Object,
    labelled,
    packed,
    previous_attributes,
    public,
    unpacked,
)
from simulator.billing.rules import NEWEST, Rules
from simulator.billing.terms import (
    CONNECTED,
    INDEXED,
    Row,
    Term,
    folded,
    has,
    rows_of,
    scoped,
    unscoped,
)

_ALPHABET = string.digits + string.ascii_uppercase + string.ascii_lowercase
_ID_LENGTHS = {"cus": 14, "prod": 14, "si": 14, "req": 14, "acct": 16}
_FAR = 2**62

Position = tuple[int, int]
"""An object's place in a list: when it was created, then its seq."""
Test = Callable[[Object], bool]


@dataclass(frozen=True, slots=True)
class Change:
    """An object at a mark and now, with None where it did not exist."""

    kind: str
    id: str
    before: Object | None
    after: Object | None


class Store:
    """Within a transaction each object is one dict, however it was reached: change it, `save` it.

    Other modules may keep tables of their own in `db`.
    """

    def __init__(self, db: sqlite3.Connection, rules: Rules = NEWEST) -> None:
        self.db = db
        self.rules = rules
        self.request_id: str | None = None
        """The API request that events are put down to, if any."""
        self.private_salt = ""
        """Text that no holder of an API key knows, for making signing secrets."""
        self.muted = False
        """Whether events are left out, as they are while a seed is loaded."""
        self.account: str | None = None
        """The connected account that the store acts as, or None for the platform."""
        self._frozen: int | None = None
        self._facts: dict[str, Any] = {}
        self._loaded: dict[tuple[str, str, str | None], Object] = {}

    @classmethod
    def create(cls, *, epoch: int = 0, salt: str = "", rules: Rules = NEWEST) -> Self:
        """A new world, in memory. `salt` makes its ids its own."""
        store = cls(database.new(), rules)
        store.now = epoch
        store.set_fact("salt", salt)
        return store

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(database.open_file(path))

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. Transactions nest: an exception undoes only the ones that it leaves."""
        outermost = not self.db.in_transaction
        self.db.execute("SAVEPOINT work")
        try:
            yield
            self.db.execute("RELEASE work")
        except BaseException:
            self.forget()
            # A full disk makes SQLite roll everything back by itself.
            if self.db.in_transaction:
                self.db.execute("ROLLBACK TO work")
                self.db.execute("RELEASE work")
            raise
        finally:
            if outermost:
                self.forget()

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """A transaction that is undone even if it succeeds."""
        with self.transaction():
            yield
            self.db.execute("ROLLBACK TO work")
            self.forget()

    @contextmanager
    def acting_as(self, account: str | None) -> Iterator[None]:
        """Read and write as a connected account, or with None as the platform."""
        before, self.account = self.account, account
        try:
            yield
        finally:
            self.account = before

    def forget(self) -> None:
        """Let go of the loaded objects and facts, between the steps of a long transaction."""
        self._loaded.clear()
        self._facts.clear()

    def fact(self, name: str, default: Any = None) -> Any:
        """A number or a string that belongs to the world as a whole."""
        if name in self._facts:
            value = self._facts[name]
        else:
            row = self.db.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
            value = row[0] if row else None
            if self.db.in_transaction:
                self._facts[name] = value
        return default if value is None else value

    def set_fact(self, name: str, value: int | str) -> None:
        self.db.execute("REPLACE INTO facts VALUES (?, ?)", (name, value))
        if self.db.in_transaction:
            self._facts[name] = value

    def count_up(self, name: str) -> int:
        count: int = self.fact(name, 0) + 1
        self.set_fact(name, count)
        return count

    @property
    def now(self) -> int:
        """The world's time, or within `frozen_at` a test clock's."""
        return int(self.fact("clock")) if self._frozen is None else self._frozen

    @now.setter
    def now(self, seconds: int) -> None:
        if self._frozen is None:
            self.set_fact("clock", seconds)
        else:
            self._frozen = seconds

    @contextmanager
    def frozen_at(self, moment: int | None) -> Iterator[None]:
        """Work at a test clock's time, or with None at the world's. Events keep the world's."""
        before, self._frozen = self._frozen, moment
        try:
            yield
        finally:
            self._frozen = before

    @property
    def seq(self) -> int:
        """The number of the last write."""
        return int(self.db.execute("SELECT max(seq) FROM history").fetchone()[0] or 0)

    def token(self, label: str, length: int) -> str:
        """Letters and digits that look random, and depend only on the label and the salt."""
        digest = hashlib.sha512(f"{self.fact('salt')}:{label}".encode()).digest()
        return "".join([_ALPHABET[byte % 62] for byte in digest[:length]])

    def new_id(self, prefix: str) -> str:
        while True:
            count = self.count_up(f"ids:{prefix}")
            # As at Stripe, ids begin alike for a while, which keeps writes to their index together.
            era = _ALPHABET[(27 + count // 62**2) % 62] + _ALPHABET[(36 + count // 62) % 62]
            tail = self.token(f"{prefix}:{count}", _ID_LENGTHS.get(prefix, 24) - len(era))
            id = f"{prefix}_{era}{tail}"
            # An exported seed brings along ids that were made in this same way.
            if not self.db.execute("SELECT 1 FROM objects WHERE id = ?", (id,)).fetchone():
                return id

    def add(self, obj: Object, event: str | None = None) -> Object:
        """Store a new object, which lists order by its `created` (or `date`, or else by now)."""
        kind, created = obj["object"], obj.get("created", obj.get("date"))
        created = self.now if created is None else created
        seq = self.db.execute("INSERT INTO history DEFAULT VALUES").lastrowid
        obj.pop("_owner", None)
        if self.account:
            obj["_owner"] = self.account
        text = orjson.dumps(obj)
        row = (seq, self._row_kind(kind), obj["id"], created, text)
        if kind == "event":
            row = (*row[:-1], packed(text))
        try:
            self.db.execute("INSERT INTO objects VALUES (?, ?, ?, ?, 0, ?)", row)
        except sqlite3.IntegrityError:
            seq = self._take_over(*row)
        self._index((created, seq or 0), set(), rows_of(obj))
        if self.db.in_transaction and kind != "event":
            self._loaded[kind, obj["id"], self.account] = obj
        if event:
            self.emit(event, obj)
        return obj

    def _take_over(self, write: int | None, kind: str, id: str, created: int, body: bytes) -> int:
        """A product or a coupon may be given the id of one that was deleted."""
        update = """UPDATE objects SET created = ?, deleted = 0, body = ?
            WHERE id = ? AND kind = ? AND deleted RETURNING seq"""
        if not (rows := self.db.execute(update, (created, body, id, kind)).fetchall()):
            raise KeyError(f"{kind} {id} already exists")
        self.db.execute("UPDATE history SET object = ? WHERE seq = ?", (rows[0][0], write))
        return int(rows[0][0])

    def save(self, obj: Object, event: str | None = None, *, with_previous: bool = False) -> Object:
        """Store a changed object.

        An `….updated` event, or another `with_previous`, has the previous attributes, and is sent
        only for a change that shows.
        """
        before = self._rewrite(obj, deleted=False)
        if event and (with_previous or event.endswith(".updated")):
            if previous := previous_attributes(public(before), public(obj)):
                self.emit(event, obj, previous)
        elif event:
            self.emit(event, obj)
        return obj

    def delete(self, obj: Object, event: str | None = None) -> None:
        self._rewrite(obj, deleted=True)
        if event:
            self.emit(event, obj)

    def emit(self, type: str, obj: Object, previous: Object | None = None) -> None:
        if self.muted:
            return
        changes = {} if previous is None else {"previous_attributes": previous}
        event = {
            "id": self.new_id("evt"),
            "object": "event",
            **({"account": self.account} if self.account else {}),
            "api_version": API_VERSION,
            "created": int(self.fact("clock")),
            "data": {"object": public(obj), **changes},
            "livemode": False,
            "pending_webhooks": 0,
            # SDKs draw their idempotency keys at random, so no event may hold one.
            "request": {"id": self.request_id, "idempotency_key": None},
            "type": type,
        }
        self.add(event)

    def get(self, kind: str, id: str, *, deleted: bool = False) -> Object | None:
        """The live object, or with `deleted` the last state of a deleted one as well."""
        query = "SELECT body FROM objects WHERE id = ? AND kind = ? AND deleted <= ?"
        row = self.db.execute(query, (id, self._row_kind(kind), deleted)).fetchone()
        obj = unpacked(row[0]) if row else None
        return self._adopt(obj) if obj and obj.get("_owner") == self.account else None

    def load(self, kind: str, id: str) -> Object:
        """An object that another refers to, and so exists or once did, in whichever account."""
        if (obj := self.get(kind, id, deleted=True) or self.locate(kind, id, deleted=True)) is None:
            raise KeyError(f"{kind} {id}")
        return obj

    def locate(self, kind: str, id: str, *, deleted: bool = False) -> Object | None:
        """Find an object in any account, or return None.

        Its `_owner` is the connected account, if it has one.
        """
        query = """SELECT body FROM objects
            WHERE id = ? AND (kind = ? OR kind GLOB ?) AND deleted <= ? ORDER BY kind"""
        row = self.db.execute(query, (id, kind, scoped(kind, "*"), deleted)).fetchone()
        return self._adopt(unpacked(row[0])) if row else None

    def position(self, kind: str, id: str) -> Position | None:
        query = "SELECT created, seq FROM objects WHERE id = ? AND kind = ?"
        position: Position | None = self.db.execute(query, (id, self._row_kind(kind))).fetchone()
        return position

    def find(
        self,
        kind: str,
        where: Mapping[str, Any] | None = None,
        test: Test | None = None,
        *,
        newest_first: bool = False,
        after: Position = (-_FAR, 0),
        before: Position = (_FAR, 0),
        hints: Iterable[Term] = (),
    ) -> Iterator[Object]:
        """Live objects whose fields equal `where` and that pass `test`, lazily, oldest first.

        `hints` are further index entries that every such object has. For the platform, a look-up
        by `due_at` alone finds the objects of every account, since they share its clock.
        """
        where, kind = where or {}, scoped(kind, self.account)
        indexed = [(field, where[field]) for field in INDEXED if where.get(field) is not None]
        term = self._rarest([(kind, field, folded(value)) for field, value in (*indexed, *hints)])
        order = "DESC" if newest_first else "ASC"
        query = f"""
            SELECT t.created, t.seq, body FROM terms t CROSS JOIN objects o ON o.seq = t.seq
            WHERE t.kind = ? AND field = ? AND value = ?
                AND (t.created, t.seq) > (?, ?) AND (t.created, t.seq) < (?, ?)
            ORDER BY t.created {order}, t.seq {order} LIMIT ?"""
        size = 11
        while True:
            rows = self.db.execute(
                query, (*(term or (kind, "", "")), *after, *before, size)
            ).fetchall()
            for row in rows:
                obj = unpacked(row[2])
                if all(has(obj, *pair) for pair in where.items()) and (not test or test(obj)):
                    yield self._adopt(obj)
            if len(rows) < size:
                return
            after, before = (after, rows[-1][:2]) if newest_first else (rows[-1][:2], before)
            size = 200

    def everywhere(self, kind: str, *, newest_first: bool = False) -> Iterator[Object]:
        """The live objects of all accounts, lazily, oldest first."""
        query = f"""
            SELECT t.created, t.seq, body FROM terms t CROSS JOIN objects o ON o.seq = t.seq
            WHERE t.kind = ? AND field = ? AND value = ?
            ORDER BY t.created {"DESC" * newest_first}, t.seq {"DESC" * newest_first}"""
        streams = [self.db.execute(query, (kind, *term)) for term in (("", ""), CONNECTED)]
        return (
            self._adopt(unpacked(row[2])) for row in heapq.merge(*streams, reverse=newest_first)
        )

    def next_due(self, kinds: Iterable[str], since: int) -> int | None:
        """The first `_due_at` that any live object of these kinds has, from `since` on."""
        query = "SELECT min(value) FROM terms WHERE kind = ? AND field = 'due_at' AND value >= ?"
        moments = (self.db.execute(query, (kind, since)).fetchone()[0] for kind in kinds)
        return min((moment for moment in moments if moment is not None), default=None)

    def counts(self) -> dict[str, int]:
        """How many live objects there are of each kind, in all accounts."""
        query = "SELECT kind, count(*) FROM objects WHERE NOT deleted GROUP BY kind ORDER BY kind"
        counts: dict[str, int] = {}
        for row_kind, count in self.db.execute(query):
            counts[unscoped(row_kind)] = counts.get(unscoped(row_kind), 0) + count
        return counts

    def events(self, after_seq: int = 0) -> list[tuple[int, Object]]:
        """Events with their seq, in the order in which they happened."""
        query = "SELECT seq, body FROM objects WHERE seq > ? AND +kind = 'event' ORDER BY seq"
        return [(seq, unpacked(body)) for seq, body in self.db.execute(query, (after_seq,))]

    def changes_since(self, seq: int) -> list[Change]:
        """What differs visibly from the moment when `self.seq` was `seq`. Events are left out."""
        query = """
            SELECT kind, id, before, iif(deleted, NULL, body), min(h.seq)
            FROM history h CROSS JOIN objects o ON o.seq = coalesce(h.object, h.seq)
            WHERE h.seq > ? AND kind != 'event' GROUP BY o.seq ORDER BY o.seq"""
        changes = (
            Change(unscoped(kind), id, _image(before), _image(after))
            for kind, id, before, after, _ in self.db.execute(query, (seq,))
        )
        return [change for change in changes if change.before != change.after]

    def _row_kind(self, kind: str) -> str:
        """Events are one log for all accounts. Other ids need only be unique within an account."""
        return kind if kind == "event" else scoped(kind, self.account)

    def _rarest(self, terms: list[Row]) -> Row | None:
        if len(terms) < 2:
            return terms[0] if terms else None
        query = """SELECT count(*) FROM (
            SELECT 1 FROM terms WHERE (kind, field, value) = (?, ?, ?) LIMIT 200)"""
        return min(terms, key=lambda term: self.db.execute(query, term).fetchone())

    def _adopt(self, obj: Object) -> Object:
        if not self.db.in_transaction:
            return obj
        return self._loaded.setdefault((obj["object"], obj["id"], obj.get("_owner")), obj)

    def _rewrite(self, obj: Object, *, deleted: bool) -> Object:
        query = "SELECT created, seq, deleted, body FROM objects WHERE id = ? AND kind = ?"
        kind = scoped(obj["object"], obj.get("_owner"))
        created, seq, gone, old = self.db.execute(query, (obj["id"], kind)).fetchone()
        before: Object = orjson.loads(old)
        new = orjson.dumps(obj)
        if not gone and (deleted or new != old):
            self.db.execute("INSERT INTO history VALUES (NULL, ?, ?)", (seq, packed(old)))
            update = "UPDATE objects SET body = ?, deleted = ? WHERE seq = ?"
            self.db.execute(update, (new, deleted, seq))
            self._index((created, seq), rows_of(before), set() if deleted else rows_of(obj))
        return before

    def _index(self, at: Position, old: set[Row], new: set[Row]) -> None:
        if stale := old - new:
            self.db.executemany(
                "DELETE FROM terms WHERE (kind, field, value, created, seq) = (?, ?, ?, ?, ?)",
                [(*row, *at) for row in stale],
            )
        rows = [(*row, *at) for row in new - old]
        self.db.executemany("INSERT INTO terms VALUES (?, ?, ?, ?, ?)", rows)


def _image(body: bytes | None) -> Object | None:
    return labelled(unpacked(body)) if body else None
