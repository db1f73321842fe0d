"""The headword line: spellings, parts of speech and plurals."""

import re
import unicodedata
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from dictionaries.webster.markup import PARENTHESIS, resolve_entities, tidy
from store.records import Quotation

_TAGS = "n|a|v|adj|adv|ads|prep|pron|conj|interj|imp|p|pl|pref|prefix|suffix|obs|pret|superl|compar|sing|vb|3d|2d"
_PLAIN_HEAD = re.compile(
    r"(\|*+[A-Z][\w*\"`'-]*+)(?: \([^()]*+\))?, (n|a|adv|v\. [ti])\.(?= [\[(1]| [A-Z][a-z]*+ (?<!Also )|; pl|$)"
)
_HEAD = re.compile(rf"(?:[^.\[({{]++|{PARENTHESIS}|\{{[^}}]{{1,250}}+\}}|(?<=\bSt)\.)*+")
_TAG = re.compile(rf"(?:[,;)}}\"`]\s?|^\S+\s)({_TAGS})(?:\.|$|(?<=n)[,;]|(?<=[,)] n)\s| & |(?<=, a) [(A-Z])")
_STRAY_STOP = re.compile(rf"\.,? ?(?:{PARENTHESIS}[,.]? ?)?(?=(?:{_TAGS})\.)")
_GRAMMAR = re.compile(
    rf"(?:[\s,.&}}]*+(?:(?:{_TAGS}|i|t|f|m|fem|masc|pr|pers|collect)\b"
    r"(?:\.|(?=[,;]| [\[(A-Z&.]| pl))|or(?= [a-z]+\.)))*+"
)
_EARLY_END = re.compile(r"(?:\}|\(\?\)|\(&\?;\)|(?<=`)\))(?=,? ?(?:See |\([A-Z]|[A-Z][a-z]*[ ,]))")
_MORE_FORMS = re.compile(
    rf"(?:[\s,.;]*+(?:(?:or|Also) \|*+[A-Z]|\|*+[A-Z]\w*+[*\"`])[^.\[(]{{0,40}}+"
    rf"(?:{PARENTHESIS})?(?:[, ]*+(?:{_TAGS})\.)*+)++"
)
_PHRASE_GOES_ON = re.compile(r"(?: ?(?:\[[^\]]*+\]|\([^)]*+\)))*+, [a-z]+ ")
_PARENTHESIS = re.compile(PARENTHESIS)
LETTER = re.compile(r"[A-Z] \([^()]{0,12}\)")
_STRESSED = re.compile(r"\w[*`]|\w\"\w|^[^\"]*\w\"|\((?:\?|&\?;|#)\)|^\{|^\|\|")
_MARKS = re.compile(r"[*\"`|{}\ufffd?>#]")
_BETWEEN_FORMS = re.compile(r"[,;.] ?(?<!St\. )| or |\b[Aa]lso\b|  ")
_NOT_A_FORM = re.compile(rf"(?:or|and|etc|less.*|more.*|fem|masc|{_TAGS}|)")
_PLURALS = re.compile(
    rf"[\s,;.:]*+(?:{PARENTHESIS}[\s,;.]*+)?(?:[A-Z][A-Za-z]{{0,3}}\. )?(?P<kind>pl|sing|fem|masc)\b\.? ?"
    r"(?P<forms>(?:(?<=[ ,;])(?:[A-Z][A-Za-z]?|Heb|Eng|Lat|pl)\. |[^.\[(]|\((?![A-Z][a-zö]{2})[^()]*+\)){1,150}+)"
)
_PLURAL_FORM = re.compile(r"(?<![\w'-])[A-ZÆŒ][\w'-]++(?: (?!or\b|and\b)[a-z][\w'-]*+)*+(?!\.)")
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe"})


@dataclass(slots=True)
class Entry:
    """A headword line, split, and the paragraphs under it."""

    forms: str
    grammar: str
    """The parts of speech as printed; empty if there are none."""
    rest: str
    line: int = 0
    paragraphs: list[str | Quotation] = field(default_factory=list)
    is_name: bool = False
    """Where the edition says so."""


def split_head(paragraph: str) -> Entry:
    """The entry that `paragraph` opens, taking it for a headword line."""
    if plain := _PLAIN_HEAD.match(paragraph):  # nine in ten, and three times as quick
        return Entry(plain[1], plain[2], paragraph[plain.end() :])
    end = _HEAD.match(paragraph).end()  # type: ignore[union-attr]  # the pattern matches any text
    head = paragraph[:end]
    if "(" in head:
        head = _PARENTHESIS.sub(lambda inside: f"({'_' * (len(inside[0]) - 2)})", head)
    if tag := _TAG.search(head):
        start = tag.start(1)
        if "}" in head[start:]:  # { Stymie, v. t. Also Stimy }
            grammar = _GRAMMAR.match(paragraph, start)[0]  # type: ignore[index]
            end = head.rindex("}") + 1
            return Entry(paragraph[:end], grammar.strip(" .,}"), paragraph[end:])
        end = start
    elif stop := _STRAY_STOP.match(paragraph, end):
        start = stop.end()
    else:
        if early := _EARLY_END.search(paragraph, 0, end):
            end = early.end()
        return Entry(paragraph[:end], "", paragraph[end:])
    grammar = _GRAMMAR.match(paragraph, start)[0]  # type: ignore[index]
    forms, start = paragraph[:end], start + len(grammar)
    if more := _MORE_FORMS.match(paragraph, start):
        forms, start = f"{forms}, {more[0]}", more.end()
    return Entry(forms, grammar.strip(" .,}"), paragraph[start:])


def is_head(entry: Entry) -> bool:
    """Whether `entry` has the looks of one, where it might be a note, a phrase or an author."""
    forms = entry.forms
    if forms.startswith(("This word ", "See ", "Cf", "Same as")) and not _STRESSED.search(forms[:8]):
        return False
    if (entry.grammar and forms.count(" ") < 3) or LETTER.fullmatch(forms):
        return True
    if forms.count(" ") > 30:
        return False
    words = len(_PARENTHESIS.sub("", forms).split())
    if _MARKS.search(forms) and _STRESSED.search(forms):
        if not entry.grammar and _PHRASE_GOES_ON.match(entry.rest):  # ||Ruse de guerre [F.], a stratagem
            return False
        return words < (25 if entry.grammar or forms[0] == "{" else 6)
    return bool(entry.grammar) and words < 5


def headwords(forms: str) -> list[str]:
    """The spellings on a headword line, in lower case and without their marks."""
    if (single := forms.replace("*", "").replace('"', "").replace("`", "")).isalpha():
        return [single.lower()]
    forms = _MARKS.sub("", _PARENTHESIS.sub(",", resolve_entities(forms))).replace("- ", "-")
    first, *others = [form.lower() for part in _BETWEEN_FORMS.split(forms.strip()) for form in _spellings(part.split())]
    others = [form.removeprefix("or ") for form in others]
    return [first, *(form for form in others if not _NOT_A_FORM.fullmatch(form) and form[0] != "-")]


def _spellings(words: list[str]) -> list[str]:
    """One spelling, or two where the typists lost the comma between them: `{ Bazaar Bazar }`."""
    first, second = " ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])
    is_pair = first[:3] == second[:3] and first[:2].istitle() and first != second
    return [first, second] if is_pair and SequenceMatcher(None, first, second).ratio() > 0.7 else [" ".join(words)]


def plain_spelling(word: str) -> str:
    """`word` as it is typed today: "anaesthesia" for "anæsthesia", "zoophyte" for "zoöphyte"."""
    return unicodedata.normalize("NFKD", word.translate(_LIGATURES)).encode("ascii", "ignore").decode()


def read_plurals(text: str, word: str) -> tuple[list[str], str]:
    """The plurals that `text` opens with, and the text after them and any other inflected forms."""
    plurals: list[str] = []
    while not text.startswith(" [") and (inflected := _PLURALS.match(text)):
        forms = _PARENTHESIS.sub(",", inflected["forms"])
        if len(forms.split()) > 14 or not (text[0] in ";," or word[:2] in forms[:12].lower()):
            break  # the label of a sense that is used in the plural
        if inflected["kind"] == "pl":
            found = (form.lower() for form in _PLURAL_FORM.findall(tidy(_MARKS.sub("", forms))))
            plurals += [form for form in found if form[0] == word[0]]
        text = text[inflected.end() :]
    return plurals, text
