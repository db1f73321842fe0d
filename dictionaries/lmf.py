"""WN-LMF, the Global WordNet Association's XML, in which Open English WordNet is published."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html.entities import html5

from dictionaries.elements import Element, read_elements, root_name, text_of
from dictionaries.reading import Part, Source, language_code, merge_nouns
from store.errors import InputError
from store.records import Noun, Sense, word_key

_KEY_IN_ID = re.compile(r"[a-z]+-(.+)__(\d\.\d\d\.\d\d\.\.)")
# Open English WordNet spells out in an id what XML forbids there: so until 2024, and since then as HTML's entities.
_OLD_ESCAPES = {"ap": "'", "ex": "!", "cm": ",", "cn": ":", "pl": "+", "sl": "/"}
_ESCAPE = re.compile(r"--|-(ap|ex|cm|cn|pl|sl|apos|colon|excl|num|dollar|percnt|amp|lpar|rpar|ast|plus|comma|sol)-")
_RELATIONS = {
    **dict.fromkeys(("hypernym", "instance_hypernym"), "related"),
    **dict.fromkeys(("domain_region", "exemplifies"), "usage"),
    "domain_topic": "fields",
}


@dataclass(frozen=True, slots=True)
class _Synset:
    definition: str
    examples: tuple[str, ...]
    relations: list[tuple[str, str]]
    """The field of a sense that each fills, and its target."""
    members: list[str]
    """Ids of entries or senses, the usual word first."""


@dataclass(frozen=True, slots=True)
class _Entry:
    id: str
    line: int
    noun: Noun
    synsets: list[str]
    """That of each of the noun's senses."""


def recognises(head: str) -> bool:
    return root_name(head) == "LexicalResource"


def read(source: Source) -> Iterator[Part]:
    """A dictionary for each lexicon in the file, named by its id."""
    entries: list[_Entry] = []
    synsets: dict[str, _Synset] = {}
    for element in read_elements(source.stream, source.name, "LexicalEntry", "Synset", "Lexicon", "LexiconExtension"):
        if element.tag == "LexicalEntry":
            lemma = element.find("Lemma")
            if lemma is None or not lemma.get("writtenForm", "").strip():
                raise InputError(f"{source.name}, line {element.sourceline}: an entry needs <Lemma writtenForm>.")
            if lemma.get("partOfSpeech") == "n":
                entries.append(_read_entry(element, lemma, source))
            else:
                source.skipped.unlisted["entries for other parts of speech"] += 1
        elif element.tag == "Synset":
            synsets[element.get("id")] = _read_synset(element)
        else:
            name, language = element.get("id") or source.name.stem, language_code(element.get("language", ""))
            if element.tag == "Lexicon" and (not language or source.language in (None, language)):
                nouns = (_credited(noun, element) for noun in _nouns(entries, synsets, source))
                yield Part(name, merge_nouns(nouns), name, language or None)
            else:
                source.skipped.add("extensions, and lexicons of other languages", name, element.sourceline)
            entries, synsets = [], {}


def _credited(noun: Noun, lexicon: Element) -> Noun:
    if not (licence := lexicon.get("license")):
        return noun
    source = lexicon.get("url") or lexicon.get("label") or lexicon.get("id", "")
    return replace(noun, senses=tuple(replace(sense, source=source, licence=licence) for sense in noun.senses))


def _read_entry(element: Element, lemma: Element, source: Source) -> _Entry:
    senses, synsets = [], []
    for sense in element.iterchildren("Sense"):
        if not (sense.get("id") and sense.get("synset")):
            raise InputError(f"{source.name}, line {sense.sourceline}: a <Sense> needs an id and a synset.")
        counts = [
            int(text) for count in sense.iterchildren("Count") if re.fullmatch(r"\d{1,9}", text := text_of(count))
        ]
        senses.append(Sense(_sense_key(sense), examples=_examples(sense), count=sum(counts) if counts else None))
        synsets.append(sense.get("synset"))
    # A noun's other forms are its irregular plurals.
    plurals = tuple(filter(None, (form.get("writtenForm") for form in element.iterchildren("Form"))))
    noun = Noun(" ".join(lemma.get("writtenForm").replace("_", " ").split()), tuple(senses), plurals)
    return _Entry(element.get("id", ""), element.sourceline, noun, synsets)


def _sense_key(sense: Element) -> str:
    """The sense key, as a WordNet folder and the WSD test sets have it, if the file gives one; else the id."""
    for attribute, value in sense.items():
        if attribute.endswith("}identifier") and "%" in value:
            return str(value)
    if key := _KEY_IN_ID.fullmatch(sense.get("id")):
        lemma = _ESCAPE.sub(lambda m: _OLD_ESCAPES.get(m[1]) or html5[f"{m[1]};"] if m[1] else "-", key[1])
        return f"{lemma}%{key[2].replace('.', ':')}"
    return str(sense.get("id"))


def _read_synset(element: Element) -> _Synset:
    relations = [
        (_RELATIONS[kind], relation.get("target"))
        for relation in element.iterchildren("SynsetRelation")
        if (kind := relation.get("relType")) in _RELATIONS
    ]
    return _Synset(
        text_of(element.find("Definition")), _examples(element), relations, element.get("members", "").split()
    )


def _examples(element: Element) -> tuple[str, ...]:
    return tuple(filter(None, (text_of(example).strip('"') for example in element.iterchildren("Example"))))


def _nouns(entries: list[_Entry], synsets: dict[str, _Synset], source: Source) -> Iterator[Noun]:
    lemmas: dict[str, list[str]] = {}
    by_id = {entry.id: entry.noun.lemma for entry in entries}
    for key, synset in synsets.items():
        lemmas[key] = [by_id[member] for member in synset.members if member in by_id]
    for entry in entries:
        for key in entry.synsets:
            if key not in synsets:
                raise InputError(f'{source.name}, line {entry.line}: the lexicon has no synset "{key}". Add it.')
            if entry.noun.lemma not in lemmas[key]:
                lemmas[key].append(entry.noun.lemma)

    seen = set()
    for entry in sorted(entries, key=lambda entry: entry.noun.lemma != entry.noun.word):  # "crane" before "Crane"
        word, senses = entry.noun.word, []
        for sense, key in zip(entry.noun.senses, entry.synsets, strict=True):
            if (word, sense.id) not in seen:
                seen.add((word, sense.id))
                synonyms = tuple(lemma for lemma in lemmas[key] if word_key(lemma) != word)
                senses.append(_filled(replace(sense, synonyms=synonyms), synsets[key], lemmas))
        if senses:
            yield replace(entry.noun, senses=tuple(senses))


def _filled(sense: Sense, synset: _Synset, lemmas: dict[str, list[str]]) -> Sense:
    def targets(field: str) -> list[list[str]]:
        return [lemmas[target] for kind, target in synset.relations if kind == field and lemmas.get(target)]

    fields = tuple(words[0] for words in targets("fields"))
    return replace(
        sense,
        definition=synset.definition.removeprefix(f"({fields[0]}) ") if fields else synset.definition,
        fields=fields,
        usage=tuple(words[0] for words in targets("usage")),
        examples=sense.examples + synset.examples,
        related=tuple(word for words in targets("related") for word in words),
    )
