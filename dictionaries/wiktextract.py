"""Wiktionary as Wiktextract writes it and kaikki.org serves it: a JSON object for each word and part of speech."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

from dictionaries.files import MAX_LINE_BYTES, reporting_damage
from dictionaries.reading import Part, Skipped, Source, clean, derived_id, merge_nouns
from dictionaries.spool import Spool
from store.errors import InputError
from store.records import Noun, Quotation, Reference, Sense, word_key

MAX_QUOTATIONS = 5
LICENCE = "CC BY-SA 4.0"

_REPORT_EVERY = 50_000
_INFLECTIONS = frozenset({"plural", "singular", "dual", "definite", "nominative", "accusative", "genitive", "dative"})
_NO_USAGE = re.compile(
    r"(?:un)?countable|masculine|feminine|neuter|\w+-of|alternative|usually|often|also|sometimes|especially|specifically"
)
_USAGE = {"plural-only": "plural", "in-plural": "plural", "plural-normally": "plural", "figuratively": "figurative"}
_DISUSED = frozenset({"obsolete", "archaic", "dialectal", "nonstandard", "rare", "misspelling", "abbreviation"})
_LABELS = re.compile(r"(?:^|(?<=\n))\(([^()]+)\)")


def recognises(head: str) -> bool:
    return head.lstrip("[ \n").startswith("{") and bool(re.search(r'"(?:senses|lang_code|head_templates)"\s*:', head))


def noun_records(
    stream: IO[bytes], name: Path | str, skipped: Skipped, also: str = "noun"
) -> Iterator[tuple[int, dict[str, Any]]]:
    """The line number and object of each noun, or word of the class `also`. One line is in memory at a time."""
    with reporting_damage(name):
        lines = io.TextIOWrapper(stream, encoding="utf-8-sig")
        number = 0
        try:
            for number, line in enumerate(iter(lambda: lines.readline(MAX_LINE_BYTES), ""), 1):
                if len(line) == MAX_LINE_BYTES:
                    raise InputError(
                        f"{name}, line {number} has over {MAX_LINE_BYTES >> 20} MB. Give one object a line."
                    )
                if not (line := line.strip().lstrip("\ufeff")):
                    continue
                # Parsing takes most of the time, so a whole line that cannot be a noun is not parsed.
                may_be = '"noun"' in line or (also != "noun" and f'"{also}"' in line)
                record = json.loads(line) if may_be or line[0] + line[-1] != "{}" else {}
                if not isinstance(record, dict):
                    raise ValueError(line)
                if record.get("pos") in ("noun", also):
                    yield number, record
                else:
                    skipped.unlisted["entries for other parts of speech"] += 1
        except UnicodeError as error:
            raise InputError(f"{name} is not in UTF-8, as JSON has to be. Save it in that encoding.") from error
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"{name}, line {number} is not one whole JSON object, as each line must be. "
                "If the download broke off, get it again."
            ) from error


def read(source: Source) -> Iterator[Part]:
    """The nouns of the language that was asked for; else of English, or of the only language there is."""
    spool, chosen, count = Spool(), source.language, 0
    languages: Counter[str] = Counter()
    for number, record in noun_records(source.stream, source.name, source.skipped):
        language = str(record.get("lang_code") or source.language or "en")
        languages[language] += 1
        if not (count := count + 1) % _REPORT_EVERY:
            source.report(f"{number:,} entries of {source.name.name} so far.")
        if chosen is None or (language == "en" != chosen and not source.language):
            spool, chosen = Spool(), language
        if language == chosen:
            try:
                noun = read_noun(record, source.skipped)
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                raise InputError(f"{source.name}, line {number} is not an entry as Wiktextract writes it.") from error
            if noun.senses:
                spool.add(noun)
    others = languages.total() - languages[chosen or ""]
    if others and (chosen not in languages or (chosen != "en" and not source.language)):
        listed = ", ".join(code for code, _ in languages.most_common(10))
        raise InputError(f"{source.name} has nouns of these languages: {listed}. Choose one with --lang.")
    source.skipped.unlisted["nouns of other languages"] += others
    name = f"{source.name.stem}-{chosen}" if others and chosen != "en" else source.name.stem
    for label, nouns in spool.parts(_merge):
        yield Part(name, nouns, label, chosen)


def read_noun(record: dict[str, Any], skipped: Skipped) -> Noun:
    """The noun of one record, without the senses that only say what it is an inflection or a misspelling of."""
    lemma = clean(record["word"])
    if not lemma:
        raise ValueError(record)
    homograph = int(re.match(r"\d*", str(record.get("etymology_number", "")))[0] or 1)  # type: ignore[index]
    given = record.get("senses") or ()
    leads = {tuple(sense["glosses"][:-1]) for sense in given if sense.get("glosses")}
    # A record does not say which edition it is from, but only the English one has these templates.
    page = f"https://en.wiktionary.org/wiki/{quote(lemma.replace(' ', '_'))}"
    source = page if "head_templates" in record else "https://www.wiktionary.org/"
    senses = []
    for sense in given:
        glosses, tags = tuple(sense.get("glosses") or ()), {*(sense.get("tags") or ())}
        if not glosses:
            skipped.unlisted["senses without a definition"] += 1
        elif "misspelling" in tags or ("form-of" in tags and tags & _INFLECTIONS):
            skipped.unlisted["inflections and misspellings of other words"] += 1
        elif glosses not in leads or not glosses[-1].endswith(":"):  # else it is only a heading for sub-senses
            senses.append(_sense(lemma, sense, homograph, source))
    forms = [(clean(form.get("form") or ""), {*(form.get("tags") or ())}) for form in record.get("forms") or ()]
    forms = [(form, tags) for form, tags in forms if any(map(str.isalpha, form)) and not tags & _DISUSED]
    return Noun(
        lemma,
        tuple(senses),
        plurals=tuple(dict.fromkeys(form for form, tags in forms if tags == {"plural"})),
        variants=tuple(dict.fromkeys(word_key(form) for form, tags in forms if "alternative" in tags)),
    )


def _sense(lemma: str, sense: dict[str, Any], homograph: int, source: str) -> Sense:
    definition = clean(" ".join(sense["glosses"]))
    # "topics" has every broader topic too, so only those are kept that the page itself shows.
    shown = re.split(r", | or | and ", ", ".join(_LABELS.findall("\n".join(sense.get("raw_glosses") or ()))))
    topics = sense.get("topics") or ()
    examples = [(clean(example.get("text") or ""), example) for example in sense.get("examples") or ()]
    examples = [(text, example) for text, example in examples if text and not text.startswith("For quotations using")]
    quoted = [Quotation(text, clean(example["ref"]).rstrip(":")) for text, example in examples if example.get("ref")]
    alternative = _words(sense, "alt_of")
    return Sense(
        id=derived_id(lemma, definition),
        definition=definition,
        fields=tuple(clean(label).capitalize() for label in dict.fromkeys(shown) if label.replace(" ", "-") in topics),
        usage=tuple(
            dict.fromkeys(_USAGE.get(t, clean(t)) for t in sense.get("tags") or () if not _NO_USAGE.fullmatch(t))
        ),
        examples=tuple(text for text, example in examples if not example.get("ref")),
        quotations=tuple(quoted[-MAX_QUOTATIONS:]),  # the latest come last
        synonyms=_words(sense, "synonyms"),
        related=_words(sense, "hypernyms") + _words(sense, "related"),
        homograph=homograph,
        source=source,
        licence=LICENCE,
        see=Reference(word_key(alternative[0]))
        if alternative and word_key(alternative[0]) != word_key(lemma)
        else None,
    )


def _words(sense: dict[str, Any], relation: str) -> tuple[str, ...]:
    return tuple(clean(item["word"]) for item in sense.get(relation) or () if item.get("word"))


def _merge(entries: list[Noun]) -> list[Noun]:
    """The senses of "bat" come before those of "BAT", and one that two entries give is kept once."""
    nouns = merge_nouns(sorted(entries, key=lambda noun: (noun.word, noun.lemma != noun.word)))
    return [replace(noun, senses=tuple({sense.id: sense for sense in noun.senses}.values())) for noun in nouns]
