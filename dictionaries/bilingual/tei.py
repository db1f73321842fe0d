"""TEI dictionaries as FreeDict writes them, and TEI Lex-0."""

from collections.abc import Iterator

from dictionaries.bilingual.draft import Draft
from dictionaries.bilingual.languages import short_code
from dictionaries.bilingual.notation import Kind, make_equivalent, word_kind
from dictionaries.elements import Element, read_elements, root_name, text_of
from dictionaries.reading import Source
from store.bilinguals import BilingualSense, Equivalent

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_TRANSLATIONS = ("trans", "translation", "translationEquivalent")
_FIELDS, _HINTS = ("dom", "domain"), ("hint", "syn", "hyper", "colloc")


def recognises(head: str) -> bool:
    return root_name(head) in ("TEI", "TEI.2")


def read(source: Source, draft: Draft) -> None:
    for entry in read_elements(source.stream, source.name, "{*}entry"):
        draft.state_languages(entry.get(_LANGUAGE, ""), "")
        forms = [form for form in entry.iterchildren("{*}form") if form.get("type", "lemma") == "lemma"]
        words = [text_of(orth) for form in forms for orth in form.iterchildren("{*}orth")]
        for kind, sense in _senses(entry, Kind.NOUN, draft):
            if kind is Kind.ADJECTIVE:
                draft.add_adjectives(sense.equivalents)
            if kind is Kind.NOUN:
                for word in words:
                    draft.add(word, sense, entry.sourceline)
            else:
                draft.skipped.unlisted["senses of other parts of speech"] += 1


def _senses(element: Element, kind: Kind, draft: Draft) -> Iterator[tuple[Kind, BilingualSense]]:
    """The senses in and under `element`. Dictionaries made from Wiktionary put each gloss in a sense of its own."""
    if named := _grammar(element, "pos"):
        kind = word_kind(named[0]) or Kind.OTHER
    citations = [cit for cit in element.iterchildren("{*}cit") if cit.get("type") in _TRANSLATIONS]
    equivalents = tuple(e for cit in citations if _is_wanted(cit, draft) for e in _equivalents(cit))
    inner = [*element.iterchildren("{*}sense", "{*}hom")]
    if equivalents:
        for part in [sense for sense in inner if sense.find("{*}cit") is None] or [element]:
            definitions = [*part.iterchildren("{*}def")] or [*element.iterchildren("{*}def")]
            gloss = "; ".join([*map(text_of, definitions), *_usage(element, _HINTS)])
            yield kind, BilingualSense(equivalents, gloss, tuple(_usage(element, _FIELDS)))
    for sense in inner:
        yield from _senses(sense, kind, draft)


def _is_wanted(citation: Element, draft: Draft) -> bool:
    language = short_code(citation.get(_LANGUAGE, ""))
    draft.target = draft.target or language
    if language and language != draft.target:
        draft.skipped.unlisted["translations into other languages"] += 1
        return False
    return True


def _equivalents(citation: Element) -> Iterator[Equivalent]:
    marks = [*_grammar(citation, "gen", "gender"), *_grammar(citation, "number")]
    notes = ", ".join(map(text_of, citation.iterchildren("{*}usg")))
    plural = text_of(citation.find("{*}form[@type='inflected']/{*}orth"))
    lemmas = citation.findall("{*}quote") or citation.findall("{*}form/{*}orth")[:1]
    return (make_equivalent(text_of(lemma), marks, plural, notes) for lemma in lemmas)


def _grammar(element: Element, *names: str) -> list[str]:
    """The values of `<pos>`, say, or of `<gram type="pos">`."""
    found = [*element, *element.iterfind("{*}gramGrp/*"), *element.iterfind("{*}form/{*}pos")]
    return [text_of(part) for part in found if part.tag.rpartition("}")[2] in names or part.get("type") in names]


def _usage(element: Element, types: tuple[str, ...]) -> list[str]:
    return [text_of(usage) for usage in element.iterchildren("{*}usg") if usage.get("type") in types]
