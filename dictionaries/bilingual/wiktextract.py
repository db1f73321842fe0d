"""The translation tables of Wiktextract's records. They stand on the entry, on its senses, or on both."""

from typing import Any

from dictionaries.bilingual.draft import Draft
from dictionaries.bilingual.notation import make_equivalent, read_line
from dictionaries.reading import Source, clean
from dictionaries.wiktextract import noun_records
from store.bilinguals import BilingualSense, Equivalent
from store.errors import InputError

REPORT_EVERY = 100_000


def read(source: Source, draft: Draft) -> None:
    if not draft.target:
        raise InputError(f"{source.name} may translate into many languages. Choose one, as in --to fr.")
    for count, (number, record) in enumerate(noun_records(source.stream, source.name, source.skipped, also="adj"), 1):
        if not count % REPORT_EVERY:
            source.report(f"{number:,} entries of {source.name.name} so far.")
        try:
            if record.get("lang_code", draft.source or "en") == (draft.source or "en"):
                _read_record(record, number, draft)
            else:
                source.skipped.unlisted["words of other languages"] += 1
        except (AttributeError, LookupError, TypeError) as error:
            raise InputError(f"{source.name}, line {number} is not an entry as Wiktextract writes it.") from error


def _read_record(record: dict[str, Any], number: int, draft: Draft) -> None:
    for holder in (*(record.get("senses") or ()), record):
        definition = " ".join(holder.get("glosses") or ())
        for item in holder.get("translations") or ():
            if (item.get("lang_code") or item.get("code")) != draft.target or not item.get("word"):
                continue
            if record["pos"] == "noun":
                gloss = clean(item.get("sense") or definition)
                # The heading of Wiktionary's table for translations that no one has given a sense.
                gloss = "" if gloss.lower() in ("translations", "translations to be checked") else gloss
                draft.add(record["word"], BilingualSense(_equivalents(item), gloss), number)
            else:
                draft.add_adjectives(_equivalents(item))


def _equivalents(item: dict[str, Any]) -> tuple[Equivalent, ...]:
    """The word may have a remark in it: "falcón (disused)"."""
    marks = [*map(clean, (*(item.get("tags") or ()), *(item.get("raw_tags") or ()), item.get("note") or ""))]
    return tuple(make_equivalent(e.lemma, marks, note=e.note) for e in read_line(clean(item["word"])).equivalents)
