"""ABBYY Lingvo's DSL: cards of headwords at the margin and indented lines in square-bracket markup."""

import re
import unicodedata
from collections.abc import Iterator

from dictionaries.bilingual.draft import Draft
from dictionaries.bilingual.notation import Kind, Line, read_line
from dictionaries.files import decode, read_all
from dictionaries.reading import Source
from store.bilinguals import BilingualSense

_HEADER = re.compile(r'^#(NAME|INDEX_LANGUAGE|CONTENTS_LANGUAGE)[ \t]+"?([^"\n]*)', re.MULTILINE)
_COMMENT = re.compile(r"\{\{[^{}]*\}\}")
_CARD = re.compile(r"((?:^[^\s#].*\n)+)((?:^[ \t].*\n|^\n)*)", re.MULTILINE)
_MARKUP = re.compile(r"\\(.)|\[(/?)([a-z]+|[*'!])[^][]*\]|<<([^<>]*)>>")
_REFERENCE = re.compile(r"(?:SEE:|[Ss]ee|=|→)\s*(?:<<|\[ref[^][]*\])([^<>[\]]+)")
_LABEL = re.compile(r"\[[pi]\]")
_HIDDEN = frozenset({"ex", "*", "s", "t", "url", "video", "ref", "sup", "!"})
"""Examples, secondary zones, media, transcriptions and links."""
_BRACKETS = {"p": "<>", "i": "()", "com": "()"}
_ASIDE = re.compile(r"\(\s*(?:\((.*)\)|(<[^<>]*>)|([mfn]|[mf] ?pl)\.?)\s*\)")


def recognises(head: str) -> bool:
    return bool(_HEADER.search(head[:2000]))


def read(source: Source, draft: Draft) -> None:
    data = read_all(source.stream, source.name)
    # Lingvo's own encoding is UTF-16, and published files often lack the byte order mark.
    mark = b"\xff\xfe" if data[1:2] == b"\0" else b"\xfe\xff" if data[:1] == b"\0" else b""
    text = unicodedata.normalize("NFC", decode(mark + data, source.name))
    header = dict(_HEADER.findall(text[:2000]))
    draft.state_languages(header.get("INDEX_LANGUAGE", ""), header.get("CONTENTS_LANGUAGE", ""))
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text.replace("\ufeff", "")) + "\n"
    number, counted = 1, 0
    for card in _CARD.finditer(text):
        number, counted = number + text.count("\n", counted, card.start()), card.start()
        words = [word for headword in card[1].splitlines() for word in _spellings(headword)]
        _read_card(words, card[2], number, draft)


def _read_card(words: list[str], body: str, number: int, draft: Draft) -> None:
    """A line without translations is a heading for the next that has some."""
    kind, heading = Kind.NOUN, Line()
    for text in filter(str.strip, body.split("\n")):
        if text.lstrip().startswith("@"):  # a card within the card, for a phrase
            break
        if kind is Kind.OTHER and not _LABEL.search(text):
            draft.skipped.unlisted["senses of other parts of speech"] += 1
            continue
        reference = _REFERENCE.search(text)
        line = read_line(_plain(text[: reference.start()] if reference else text))
        kind = line.kind or kind
        if [equivalent.lemma for equivalent in line.equivalents] == words[:1] and line.kind:
            line.equivalents = []  # the headword again, before its part of speech
        if not (line.equivalents or reference):
            heading = line if line.kind or line.is_numbered or line.gloss or line.fields else heading
            continue
        # Wiktionary's cards come in the order of their glosses, and the page's first has the pronunciation.
        gloss, fields = line.gloss or heading.gloss, tuple(heading.fields + line.fields)
        sense = BilingualSense(tuple(line.equivalents), gloss, fields, is_main=heading.is_pronounced)
        heading = Line()
        if kind is Kind.ADJECTIVE:
            draft.add_adjectives(line.equivalents)
        if kind is not Kind.NOUN:
            draft.skipped.unlisted["senses of other parts of speech"] += 1
            continue
        for word in words:
            if reference and not line.equivalents:
                draft.refer(word, sense, reference[1])
            else:
                draft.add(word, sense, number)


def _plain(text: str) -> str:
    """A line in the notation of print: labels in angle brackets, comments in round ones."""
    parts, end, hidden, aside = [], 0, 0, 0
    for tag in _MARKUP.finditer(text):
        if not hidden:
            parts.append(text[end : tag.start()])
        end = tag.end()
        escaped, closing, name, _ = tag.groups()
        if name in _HIDDEN:
            hidden = max(0, hidden + (-1 if closing else 1))
        elif hidden:
            continue
        elif name in _BRACKETS:
            aside = max(0, aside - bool(closing))
            if not aside or name == "p":
                parts.append(_BRACKETS[name][bool(closing)])
            aside += not closing
        elif escaped:
            parts.append(escaped)
    plain = "".join(parts) + ("" if hidden else text[end:])
    # Italics hold a comment that has brackets of its own, or a label.
    return _ASIDE.sub(lambda m: f"({m[1]})" if m[1] is not None else m[2] or f"<{m[3]}>", plain)


def _spellings(headword: str) -> Iterator[str]:
    """What is in braces is shown but not looked up, and what is in round brackets may be left out."""
    if not re.search(r"[\\{(]", headword):
        yield headword.strip()
        return
    headword = re.sub(r"(?<!\\)\{[^{}]*\}", "", headword)
    forms = (re.sub(r"(?<!\\)\(([^()]*)\)", kept, headword) for kept in ("", r"\1"))
    yield from dict.fromkeys(" ".join(re.sub(r"\\(.)", r"\1", form).split()) for form in forms)
