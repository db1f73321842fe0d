"""The JSON in which a sense's and an entry's lesser fields are stored. Empty ones are left out."""

import json
from collections.abc import Sequence
from typing import Any

from store.records import Noun, Phrase, Quotation, Reference, Sense

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
_LISTS = ("fields", "usage", "examples", "synonyms", "related")


def pack_sense(sense: Sense) -> str | None:
    values: dict[str, Any] = {name: value for name in (*_LISTS, "source", "licence") if (value := getattr(sense, name))}
    if sense.quotations:
        values["quotations"] = [(quotation.text, quotation.author) for quotation in sense.quotations]
    if sense.homograph != 1:
        values["homograph"] = sense.homograph
    if sense.count is not None:
        values["count"] = sense.count
    if sense.see:
        values["see"] = (sense.see.word, sense.see.number, sense.see.phrase)
    return _encode(values) if values else None


def unpack_sense(key: str, definition: str, details: str | None) -> Sense:
    values = json.loads(details or "{}")
    values.update({name: tuple(values[name]) for name in _LISTS if name in values})
    quotations = tuple(Quotation(*quotation) for quotation in values.pop("quotations", ()))
    see = Reference(*values.pop("see")) if "see" in values else None
    return Sense(key, definition, quotations=quotations, see=see, **values)


def pack_entry(noun: Noun, word: str) -> str | None:
    values: dict[str, Any] = {}
    if noun.lemma != word:
        values["lemma"] = noun.lemma
    if noun.plurals:
        values["plurals"] = noun.plurals
    if noun.variants:
        values["variants"] = noun.variants
    if noun.phrases:
        values["phrases"] = [(phrase.text, phrase.definition) for phrase in noun.phrases]
    return _encode(values) if values else None


def unpack_entries(
    word: str, details: Sequence[str | None], dictionary: str, language: str, senses: tuple[Sense, ...] = ()
) -> Noun:
    """The noun that one dictionary's parts describe together. It is a name only if all of them say so."""
    parts: list[dict[str, Any]] = [json.loads(text) if text else {} for text in details]
    return Noun(
        lemma=parts[0]["lemma"] if all("lemma" in part for part in parts) else word,
        senses=senses,
        plurals=tuple(dict.fromkeys(plural for part in parts for plural in part.get("plurals", ()))),
        variants=tuple(dict.fromkeys(variant for part in parts for variant in part.get("variants", ()))),
        phrases=tuple(Phrase(*phrase) for part in parts for phrase in part.get("phrases", ())),
        dictionary=dictionary,
        language=language,
    )
