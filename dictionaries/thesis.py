"""The lexicon XML of Davis (2006), chapter 7: as the thesis prints it, and as `tag export` writes it."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from dictionaries.elements import Element, read_elements, root_name, text_of
from dictionaries.files import ascii_text, decode, read_all
from dictionaries.reading import Additions, Example, Part, Source, derived_id, language_code, merge_nouns
from store.errors import InputError
from store.picks import Pick
from store.records import Context, Document, Noun, Sense, context_id
from store.translations import Translation


def recognises(head: str) -> bool:
    root = root_name(head)
    return root in ("lexicon", "poly") or bool(root and re.search(r"<poly[\s>]", head))


def read(source: Source) -> Iterator[Part]:
    """The nouns, with each sense's translations and examples as additions. Each language is a dictionary."""
    data = read_all(source.stream, source.name)
    if root_name(ascii_text(data[:4096])) == "poly":
        # The thesis prints its entries with no root and no declaration.
        entries = re.sub(r"<\?xml.*?\?>", "", decode(data, source.name))
        data = f"<lexicon>{entries}</lexicon>".encode()
    nouns: defaultdict[str, list[Noun]] = defaultdict(list)
    additions: defaultdict[str, list[Additions]] = defaultdict(list)
    seen = set()
    for poly in read_elements(io.BytesIO(data), source.name, "poly"):
        head = poly.find("noun")
        if not (lemma := text_of(head)):
            raise _fault(source, poly, "a <poly> needs a <noun>")
        language = language_code(head.get("lang", ""))
        noun = Noun(lemma, (), plurals=tuple(filter(None, [head.get("plural", "").strip()])))
        senses = []
        for meaning in poly.iterchildren("meaning"):
            sense, added = _read_meaning(meaning, noun, source)
            if sense.id.lower() == "none" or (language, noun.word, sense.id) in seen:
                raise _fault(source, meaning, f'this <meaning> of "{lemma}" needs an id of its own, other than "none"')
            seen.add((language, noun.word, sense.id))
            senses.append(sense)
            additions[language].append(added)
        if not senses:
            raise _fault(source, poly, "a <poly> needs a <meaning>")
        nouns[language].append(replace(noun, senses=tuple(senses)))
    for language, found in nouns.items():
        name = f"{source.name.stem}-{language}" if language and len(nouns) > 1 else source.name.stem
        # As a part of its own, an export never replaces the table that it came from and is named after.
        yield Part(name, merge_nouns(found), "lexicon", language or None, additions[language])


def _read_meaning(meaning: Element, noun: Noun, source: Source) -> tuple[Sense, Additions]:
    translations = [
        (language_code(trans.get("lang", "")), Translation(lemma, trans.get("gender", ""), trans.get("plural", "")))
        for trans in meaning.iterchildren("trans")
        if (lemma := text_of(trans))
    ]
    located = [(text, _read_example(ex, noun, source)) for ex in meaning.iterchildren("ex") if (text := text_of(ex))]
    definition = meaning.find("def")
    known_by = text_of(definition) or " ".join(t.lemma for _, t in translations) or (located and located[0][0])
    if not (meaning.get("id") or known_by):
        raise _fault(source, meaning, "a <meaning> needs an id, a <def>, a <trans> or an <ex>")
    labels = {} if definition is None else definition.attrib
    sense = Sense(
        id=meaning.get("id") or derived_id(noun.lemma, str(known_by)),
        definition=text_of(definition),
        fields=tuple(filter(None, labels.get("fields", "").split("; "))),
        usage=tuple(filter(None, labels.get("usage", "").split("; "))),
        source=labels.get("source", ""),
        licence=labels.get("licence", ""),
        # A sentence without the noun is no context, but it still says something of the sense.
        examples=tuple(text for text, example in located if example is None),
    )
    return sense, Additions(noun.word, sense.id, translations, [example for _, example in located if example])


def _read_example(ex: Element, noun: Noun, source: Source) -> Example | None:
    try:
        start, confidence = int(ex.get("start", 0)), float(ex.get("confidence", 1))
        pick = Pick(ex.get("pick")) if ex.get("pick") else None
        if start < 0 or not 0 <= confidence <= 1:
            raise ValueError
    except ValueError as error:
        wanted = "an <ex> needs a start from 0, a confidence from 0 to 1, and pinned or rejected as its pick"
        raise _fault(source, ex, wanted) from error
    text, form = "".join(ex.itertext()), ex.get("form", "")
    if not (form and text.startswith(form, start)):  # written by hand, or edited since it was exported
        text = text_of(ex)
        forms = "|".join(re.escape(form) for form in (form, *noun.plurals, noun.lemma) if form)
        if not (found := re.search(rf"(?<!\w)(?:{forms})(?:e?s)?(?!\w)", text, re.IGNORECASE)):
            return None
        start, form = found.start(), found[0]
    key = ex.get("id") or context_id(noun.word, text, start)
    document = Document(
        ex.get("source") or source.name.as_posix(), *(ex.get(a, "") for a in ("title", "date", "revision", "licence"))
    )
    context = Context(key, noun.word, text, start, start + len(form), is_name=ex.get("name") in ("true", "1"))
    accepted = ex.get("accepted") not in ("false", "0")
    return Example(ex.sourceline, context, document, ex.get("origin") or "person", confidence, accepted, pick)


def _fault(source: Source, element: Element, wanted: str) -> InputError:
    return InputError(f"{source.name}, line {element.sourceline}: {wanted}.")
