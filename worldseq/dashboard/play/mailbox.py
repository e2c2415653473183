"""An executive's mail, as far as the player has been shown it.

All of it comes from the game's observations and the answers to its calls, and none from the world.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from campaigns.execution.interactive.game import Game, Move, Played
from simulator.company.executive.dates import Date
from simulator.kernel.models import Json
from worldseq.dashboard.displays import records_in

OPEN = "open_records"
LOOK_UPS = ("list_records", "search_records")
ORDERS = ("act", "ask", "reply", "offer", "file_report")
"""The tools that do something about one record."""

_STAFF = re.compile(r"^- [a-z_]+: (?P<name>[^,\n]+), (?P<title>.+)$", re.MULTILINE)


class Thread(NamedTuple):
    """One conversation in the player's mail.

    `entries` are the records' headers and the player's own calls about them, oldest first. `alike`
    are unopened records with the thread's subject. Only opening one says if it belongs.
    """

    ids: list[str]
    entries: list[Json | Played]
    alike: list[Json]


def has_mail(game: Game) -> bool:
    return "negotiations" in game.observations[0]["snapshot"] and OPEN in game.tools


def is_browsing(move: Move) -> bool:
    return move.tool in (OPEN, *LOOK_UPS)


class Mailbox:
    """The mail that the player of a game has received, opened and sent.

    `inbox` and `sent` have the newest first. `opened` has whole records, by id.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        evidence = (item for each in game.observations for item in each["evidence"])
        mail = [item for item in evidence if item["kind"] == "mail"]
        self.inbox = [item | {"date": Date(item["day"]).iso} for item in reversed(mail)]
        accepted = [each for each in game.played if each.answer["ok"]]
        self.sent = [each for each in reversed(accepted) if each.move.tool in ORDERS]
        openings = [each.answer["result"] for each in accepted if each.move.tool == OPEN]
        self.files_left: int | None = openings[-1]["files_left"] if openings else None
        self.opened = {whole["id"]: whole for each in openings for whole in each["records"]}
        listings = (each.answer["result"] for each in accepted if each.move.tool in LOOK_UPS)
        listed = (header for each in listings for header in records_in(each))
        self.headers = {each["id"]: each for each in (*listed, *self.inbox)} | self.opened
        self.unread = [header for header in self.inbox if header["id"] not in self.opened]

    def earlier_answer(self, move: Move) -> int | None:
        """Where the game has this look-up already. Records arrive only as time passes."""
        today = self._game.observations[-1]["snapshot"]["day"]
        places = (
            place
            for place, each in enumerate(self._game.played)
            if (each.day, each.move) == (today, move) and each.answer["ok"]
        )
        return next(places, None)

    def look_up(self, place: int | None) -> Played | None:
        """The listing or search at this place among the game's moves."""
        found = self._game.played[place : place + 1] if place is not None else []
        return next((e for e in found if e.move.tool in LOOK_UPS and e.answer["ok"]), None)

    def thread(self, id: str) -> Thread:
        """The thread of an opened record."""
        first = self.opened[id].get("thread", id)
        replies = [each for each in self.opened.values() if each.get("thread") == first]
        ids = [first, *(each["id"] for each in replies)]
        orders = [each for each in reversed(self.sent) if record_of(each.move) in ids]
        later: list[Json | Played] = [*replies, *orders]
        subject = "Re: " + self.opened[id]["subject"].removeprefix("Re: ")
        return Thread(
            ids,
            [self.headers.get(first, {"id": first}), *sorted(later, key=_date_of)],
            [each for each in self.unread if each["subject"] == subject],
        )

    def next_unread(self, after: str) -> Json | None:
        """The first further down the inbox, or else the newest."""
        ids = [header["id"] for header in self.inbox]
        below = self.inbox[ids.index(after) + 1 :] if after in ids else []
        return next(
            (each for each in (*below, *self.unread) if each["id"] not in self.opened), None
        )

    def people(self, ids: Sequence[str]) -> dict[str, str]:
        """Whom one might ask about these records, with their titles: the senders and the staff."""
        senders = (self.headers[id]["from"].partition(", ") for id in ids if id in self.headers)
        return {name: title for name, _, title in senders} | dict(
            _STAFF.findall(self._game.briefing)
        )


def record_of(move: Move) -> str:
    return str(move.arguments.get("record", "")).upper()


def _date_of(entry: Json | Played) -> str:
    """A day's records come before that day's calls, and the sort keeps them so."""
    return Date(entry.day).iso if isinstance(entry, Played) else str(entry["date"])
