"""What an entry says, beyond its words, of whether a sense is still in use."""

import math

import numpy as np

from store.records import Noun
from tagging.method import Matrix

TRAITS = 11
_REGIONAL = ("prov", "scot", "local", "dial", "irish")


def sense_traits(noun: Noun) -> Matrix:
    """A row for each sense. The encoder's training weighs the columns."""
    rows = []
    for place, sense in enumerate(noun.senses):
        usage = " ".join(sense.usage).lower()
        earlier = sum(other.homograph == sense.homograph for other in noun.senses[:place])
        rows.append(
            [
                "obsolete" in usage or "archaic" in usage,
                "rare" in usage or "poetic" in usage,
                any(region in usage for region in _REGIONAL),
                bool(usage),
                bool(sense.fields),
                bool(sense.examples),
                bool(sense.quotations),
                earlier == 0,
                math.log1p(earlier),
                math.log(len(noun.senses)),
                math.log1p(len(sense.definition) / 50),
            ]
        )
    return np.array(rows, dtype=np.float32).reshape(len(rows), TRAITS)
