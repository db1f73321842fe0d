"""Senseval lexical-sample XML and its answer keys."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from dictionaries.bilingual.languages import short_code
from dictionaries.elements import Element, parse_xml, reporting_syntax
from dictionaries.files import plain_name
from harvest.formats.keys import Key, unescape
from harvest.located import Located
from harvest.sentences import split_sentences
from store.contexts import Sourced
from store.database import Database
from store.errors import InputError
from store.nouns import find_noun, save_nouns
from store.records import Context, Document, Noun, Sense, word_key

_ITEM = re.compile(r"(.+?)(?:[.-]([nvarjp]))?", re.DOTALL)
_CREDIT = re.compile(r"(.*) \(licence: (.*)\)")  # as `tag export` writes a docsrc
_NO_SENSE = {"U", "P"}  # unassignable; proper noun


@dataclass(frozen=True, slots=True)
class Instance:
    """An occurrence of a noun, with the answers that the XML itself gives."""

    record: Located
    language: str
    answers: tuple[str, ...]


def brings_senses(paths: Sequence[Path]) -> bool:
    """Whether `paths` may hold a lexical sample, which needs no dictionary to be loaded first."""
    return any(
        plain_name(path).suffix.lower() in (".xml", ".key") or (path.is_dir() and any(path.rglob("*.key*")))
        for path in paths
        if path.exists()
    )


def read_instances(data: bytes, name: str, licence: str = "") -> Iterator[Instance]:
    """The instances of nouns. Entities are not expanded, and no DTD is read."""
    with reporting_syntax(name):
        root = parse_xml(data)
    language = stated_language(root, name)
    for lexelt in root.iter("lexelt"):
        item = _ITEM.fullmatch(lexelt.get("item", ""))
        if not item:
            raise InputError(f"{name}, line {lexelt.sourceline}: <lexelt> needs an item, such as bank.n.")
        if (item[2] or lexelt.get("pos", "n")) in ("n", "unk"):
            for instance in lexelt.iter("instance"):
                record = _locate(instance, word_key(item[1].replace("_", " ")), name, licence)
                answers = tuple(unescape(answer.get("senseid", "")) for answer in instance.iter("answer"))
                yield Instance(record, language, answers)


def stated_language(corpus: Element, name: str) -> str:
    stated = corpus.get("lang") or "en"
    if code := short_code(stated):
        return code
    raise InputError(f'{name} has lang="{stated}", which is not a known language. Put its code there, such as "et".')


def label_instances(db: Database, instances: Sequence[Instance], keys: Sequence[Key]) -> list[Located]:
    """The instances with their labels. A noun that no dictionary has gets the senses of its key, undefined.

    An instance with several answers gets no label, since a label is one sense.
    """
    answers = {instance: senses for key in keys for instance, senses in key.answers.items()}
    inventories: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    records = []
    for instance in instances:
        place, item = instance.record.place, instance.record.item
        given = answers.get(item.context.id) or answers.get(_unaccented(item.context.id), instance.answers)
        senses = {*given} - {""}
        inventories[item.context.word, instance.language] |= senses - _NO_SENSE
        records.append(Located(place, item, senses.pop() if len(senses) == 1 and not senses & _NO_SENSE else None))
    for (word, language), ids in inventories.items():
        dictionary, noun = f"senseval-{language}", find_noun(db, word)
        if ids and (noun is None or noun.dictionary == dictionary):
            ids.update(sense.id for sense in (noun.senses if noun else ()))
            save_nouns(db, dictionary, language, [Noun(word, tuple(map(Sense, sorted(ids))))])
    return records


def document_key(document: Document, context: str) -> str:
    """What an exported example's document is known by. An address names one; a path may be a whole corpus."""
    return f"exported:{document!r}" if "://" in document.source or document.title else f"record:{context}"


def _unaccented(text: str) -> str:
    """Senseval-3's Spanish key says "corazon.n.1" where its XML says "corazón.n.1"."""
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))


def _locate(instance: Element, word: str, name: str, licence: str) -> Located:
    place = f"{name}, line {instance.sourceline}"
    key, context, head = instance.get("id"), instance.find("context"), instance.find("context//head")
    if not key or head is None or not (form := " ".join("".join(head.itertext()).split())):
        raise InputError(f"{place}: an <instance> needs an id, and a <context> with the word marked as <head>.")
    key = unescape(key)
    lines = "".join(_flatten(context, head)).split("\n")
    if (credit := _CREDIT.fullmatch(instance.get("docsrc", ""))) and len(lines) == 3 and "\0" in lines[1]:
        left, _, right = lines[1].partition("\0")  # our own export, which has a sentence a line
        form = "".join(head.itertext())
        found = Context(key, word, left + form + right, len(left), len(left + form), lines[0], lines[2])
        document = Document(credit[1], licence=licence if credit[2] == "unknown" else credit[2])
        return Located(place, Sourced(document_key(document, key), document, found))
    left, _, right = re.sub(r"\s+", " ", " ".join(lines)).strip().partition("\0")
    text, start, end = left + form + right, len(left), len(left) + len(form)
    spans = split_sentences(text)
    first = max((i for i, span in enumerate(spans) if span[0] <= start), default=0)
    last = next((i for i, span in enumerate(spans) if span[1] >= end), first)
    begin, finish = min(spans[first][0], start), max(spans[last][1], end)
    before = text[spans[first - 1][0] : begin] if first else ""
    after = text[finish : spans[last + 1][1]] if last + 1 < len(spans) else ""
    found = Context(key, word, text[begin:finish].rstrip(), start - begin, end - begin, before.strip(), after.strip())
    title = instance.get("docsrc", "")
    document = Document(name, title, licence=licence)
    return Located(place, Sourced(f"named:{title}" if title else f"record:{key}", document, found))


def _flatten(element: Element, head: Element) -> Iterator[str]:
    """The text of `element`, with NUL, which XML cannot hold, in place of `head`."""
    if element is head:
        yield "\0"
    elif isinstance(element.tag, str):  # else it is an entity
        yield element.text or ""
        for child in element:
            yield from _flatten(child, head)
            yield child.tail or ""
