"""The unified WSD XML of Raganato, Camacho-Collados and Navigli (2017): tokenised sentences, some tokens instances."""

from collections.abc import Iterator

from dictionaries.elements import Element, read_elements, text_of
from harvest.formats.file import CorpusFile
from harvest.formats.keys import unified_id
from harvest.formats.senseval import Instance, document_key, stated_language
from harvest.located import Located
from store.contexts import Sourced
from store.errors import InputError
from store.records import Context, Document, word_key


def read_unified(file: CorpusFile) -> Iterator[Instance]:
    """The instances of nouns. Their labels are in the key."""
    name, licence = file.name, file.licence
    for text in read_elements(file.rewound(), name, "text"):
        language = stated_language(text.getroottree().getroot(), name)
        if "licence" in text.attrib:  # our own export
            document = Document(
                text.get("source") or name, text.get("title", ""), licence=text.get("licence") or licence
            )
        else:
            document = Document(name, text.get("id", ""), licence=licence)
        sentences = [("", []), *map(_join, text.iter("sentence")), ("", [])]
        for (before, _), (sentence, nouns), (after, _) in zip(sentences, sentences[1:], sentences[2:], strict=False):
            for instance, start, end in nouns:
                place = f"{name}, line {instance.sourceline}"
                word = word_key(instance.get("lemma", "").replace("_", " "))
                if not (instance.get("id") and word and end > start):
                    raise InputError(f"{place}: an <instance> needs an id, a lemma and its word.")
                key = unified_id(instance.get("id"), name)
                # The sentences of an export are excerpts, not each other's neighbours.
                neighbours = ("", "") if "licence" in text.attrib else (before, after)
                context = Context(key, word, sentence, start, end, *neighbours)
                yield Instance(Located(place, Sourced(document_key(document, key), document, context)), language, ())


def _join(sentence: Element) -> tuple[str, list[tuple[Element, int, int]]]:
    """The sentence's text, and each noun instance with its offsets."""
    pieces, nouns, length = [], [], 0
    for token in sentence.iterchildren("wf", "instance"):
        form = text_of(token)
        if token.tag == "instance" and token.get("pos", "NOUN").upper() in ("NOUN", "N"):
            nouns.append((token, length, length + len(form)))
        pieces.append(form if token.get("join") == "right" else f"{form} ")
        length += len(pieces[-1])
    return "".join(pieces).rstrip(), nouns
