"""A word's examples as a corpus: by document, each sentence once, cut into tokens."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from store.records import Document
from tagging.exports.markup import one_line
from tagging.labels import Label
from tagging.lexicon import Headword

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)+|['’][sS]\b|[\w\u0300-\u036f]+(?:(?:-|['’](?![sS]\b))[\w\u0300-\u036f]+)*|\S")


@dataclass(frozen=True, slots=True)
class Token:
    form: str
    is_glued: bool
    """No space follows it."""
    label: Label | None = None


def by_document(headword: Headword, labels: Iterable[Label]) -> Iterator[tuple[Document, list[list[Token]]]]:
    """Each document with its sentences. A labelled noun is one token, even if it is several words."""
    documents: defaultdict[int, list[list[Label]]] = defaultdict(list)
    latest: dict[tuple[int, str], list[Label]] = {}
    for label in sorted(labels, key=lambda label: (label.context.start, label.context.id)):
        context = label.context
        sentence = latest.get((context.document, context.text))
        if sentence is None or sentence[-1].context.end > context.start:  # nouns that overlap need a copy each
            sentence = latest[context.document, context.text] = []
            documents[context.document].append(sentence)
        sentence.append(label)
    for document, sentences in sorted(documents.items(), key=lambda item: item[1][0][0].context.id):
        yield headword.documents[document], [_tokens(sentence) for sentence in sentences]


def _tokens(labels: list[Label]) -> list[Token]:
    text = one_line(labels[0].context.text)
    spans: list[tuple[int, int, Label | None]] = []
    position = 0
    for label in labels:
        spans += [(*token.span(), None) for token in _TOKEN.finditer(text, position, label.context.start)]
        spans.append((label.context.start, position := label.context.end, label))
    spans += [(*token.span(), None) for token in _TOKEN.finditer(text, position)]
    return [Token(text[start:end], bool(text[end : end + 1].strip()), label) for start, end, label in spans]
