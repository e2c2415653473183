"""Whether anything about a single record tells a plot from its lookalike."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from simulator.company.executive.records import Mailroom, Record
from simulator.kernel.phrases.facts import Table

Features = dict[str, float]

_WORD = re.compile(r"[a-z]+|\d+")
_STANDARD_ERRORS = 4.0


def features_of(mailroom: Mailroom, records: Sequence[Record], start: int) -> Features:
    """Each record's presence, id, date, place, sender, length, figures and words, by its label."""
    features: Features = {"the number of records": len(records)}
    turns = Counter[str]()
    for record in records:
        turns[record.label] += 1
        name = f"{record.label} {turns[record.label]}" if turns[record.label] > 1 else record.label
        text = mailroom.text(record)
        own: Features = {
            "presence": 1,
            "id": int(record.id[1:]),
            "date": record.day,
            "days after the start": 0 if record.response else int(record.day) - start,
            "being in the inbox": record.inbox,
            "being a reply": record.reply_to is not None,
            f"type {record.type}": 1,
            f"sender's title {record.sender.title}": 1,
            "sender's other records": sum(r.sender.firm == record.sender.firm for r in records),
            "address's length": len(record.sender.address),
            "length": len(text),
            "lines": text.count("\n"),
            **dict(_figures(record)),
            **{
                f"word {word!r}": count
                for word, count in Counter(_WORD.findall(text.lower())).items()
            },
        }
        features |= {f"{name}'s {feature}": value for feature, value in own.items()}
    return features


def marks(real: Sequence[Features], innocent: Sequence[Features]) -> list[str]:
    """The features whose ranks differ between the two by more than chance, the plainest first."""
    seen = Counter(name for features in (*real, *innocent) for name in features)
    scores = {
        name: abs(_rank_sum_z(*([f.get(name, 0.0) for f in side] for side in (real, innocent))))
        for name, count in seen.items()
        if count > _STANDARD_ERRORS**2
    }
    return sorted(
        (name for name, z in scores.items() if z > _STANDARD_ERRORS), key=lambda n: -scores[n]
    )


def _figures(record: Record) -> Iterator[tuple[str, float]]:
    for name, value in record.stated.items():
        if isinstance(value, int | float):
            yield name, value
        elif isinstance(value, Table):
            yield f"rows of {name}", len(value)
            for place, column in enumerate(zip(*value, strict=True), 1):
                yield f"distinct values in column {place} of {name}", len(set(column))
                if all(isinstance(cell, int | float) for cell in column):
                    yield f"sum of column {place} of {name}", math.fsum(column)
                    yield f"range of column {place} of {name}", max(column) - min(column)


def _rank_sum_z(first: Sequence[float], second: Sequence[float]) -> float:
    """Mann and Whitney's statistic, in standard errors, allowing for ties."""
    pooled = sorted([*((x, 1) for x in first), *((x, 0) for x in second)])
    count, below, ranks, ties = len(pooled), 0, 0.0, 0
    for _, group in groupby(pooled, key=lambda pair: pair[0]):
        sides = [side for _, side in group]
        ranks += sum(sides) * (below + (len(sides) + 1) / 2)
        below += len(sides)
        ties += len(sides) ** 3 - len(sides)
    variance = len(first) * len(second) / 12 * (count + 1 - ties / (count * (count - 1)))
    return (ranks - len(first) * (count + 1) / 2) / math.sqrt(variance) if variance > 1e-9 else 0.0
