"""Where sentences begin and end, what is stripped from them, and which are whole."""

import re
from collections.abc import Iterator
from itertools import pairwise

Span = tuple[int, int]

LONGEST_SPAN = 2000
"""Text that runs on for longer without an end of sentence is cut at a space."""
FEWEST_WORDS, MOST_WORDS = 3, 80
BACK_MATTER = re.compile(
    r"see also|references|notes|footnotes|sources|bibliography|further reading|external links"
    r"|véase también|referencias|notas|bibliografía|enlaces externos",
    re.IGNORECASE,
)
"""The headings of an article's lists of links and references."""

_FOOTNOTE = (
    r"\[(?:\d{1,3}(?:[,–-] ?\d{1,3}){0,9}|[a-z](?!\]\w)|(?:note|nota|nb|n|fn) ?\d{1,3}"
    r"|[a-z ]{2,25}(?:needed|requerida|\?)|edit|update|failed verification)\]"
    r"(?::\s?\d{1,4}(?:[–-]\d{1,4})?(?=\s|\[|$))?"  # a page number
)
_MARKS = re.compile(rf"\s?{_FOOTNOTE}| \(\)|(?<=[.,;!?”])[⁰¹²³⁴⁵⁶⁷⁸⁹†‡]+|(?<=\w-)\n|[\u200b\ufeff]")
_SPACES = re.compile(r"[\s\x00-\x1f\x7f-\x9f]{2,}|[^\S ]|[\x00-\x1f\x7f-\x9f]")
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_PAUSE = re.compile(rf"(?:([.!?…]{{1,6}})([\"'”’»)\]]{{0,3}})(?: ?{_FOOTNOTE}|[⁰¹²³⁴⁵⁶⁷⁸⁹†‡]){{0,20}}(?=\s)|\n)\s*")
_LAST_WORD = re.compile(r"[\w.]*$")
_BULLET = re.compile(r"(?:[-*•·–#>]{1,6}|\d{1,3}[.)])[ \t]+")
_OPENERS = "\"'“‘«([¿¡—"
_TITLES = re.compile(
    r"Mrs?|Ms|Messrs|Dra?|Prof|Rev|Hon|Gen|Col|Maj|Capt|Lt|Sgt|Adm|Gov|Sen|Rep|Pres|Fr|Ste?|Mt|Ft|Sr(?:a|ta|es)?|Dña|Uds?"
    r"|[Cc]f|vs?|viz|e\.g|i\.e|approx|ca?|lit|esp|incl|fl|ej|EE"
)
_BEFORE_NUMBERS = re.compile(
    r"nos?|núm|vols?|pp?|págs?|figs?|ch|art|op|sec|ed|est|[bdr]|jan|feb|mar|apr|aug|sept?|oct|nov|dec", re.IGNORECASE
)
_INITIALS = re.compile(r"[A-Z]|(?:[A-Za-z]{1,2}\.)+[A-Za-z]{1,2}|Inc|Ltd|Co|Corp|Bros|Jr|UU|al")
_STARTERS = re.compile(r"(?:The|This|These|That|It|Its|He|His|She|They|We|In|An?|But|However|When|After|El|La|Los|En) ")
_ENDING = re.compile(r"(?<!\.\.)[.!?] ?[\"'”’»)]{0,3}$")
_DEBRIS = re.compile(r"[{}|<>\\_\ufffd]|==|\[\[|://|www\.|&#?\w+;|\(\s?[,;)]|[,;] ?[,;)](?<!\.,)|\bISBN\b|\"\"")
# A converter that drops templates leaves "the river is , and" or "a span of ."
_HOLE = re.compile(r"\w [,.;](?: |$)")


def paragraphs(text: str) -> Iterator[Span]:
    start = 0
    for gap in _PARAGRAPH_BREAK.finditer(text):
        yield start, gap.start()
        start = gap.end()
    yield start, len(text)


def split_sentences(paragraph: str) -> list[Span]:
    """The spans of a paragraph's sentences. A heading or a list item counts as one, and loses its bullet."""
    cuts = [0, *(pause.end() for pause in _PAUSE.finditer(paragraph) if _ends_sentence(paragraph, pause))]
    spans = []
    for start, end in pairwise([*cuts, len(paragraph)]):
        start = end - len(paragraph[start:end].lstrip())
        if bullet := _BULLET.match(paragraph, start, end):
            start = bullet.end()
        while end - start > LONGEST_SPAN:
            cut = paragraph.rfind(" ", start, start + LONGEST_SPAN) + 1 or start + LONGEST_SPAN
            spans.append((start, cut))
            start = cut
        if start < end:
            spans.append((start, end))
    return spans


def tidy(text: str) -> str:
    """`text` on one line, without footnote marks. The start of a text gives the start of the tidied text."""
    if text.isprintable() and text.isascii() and "[" not in text and "  " not in text and "()" not in text:
        return text
    return _SPACES.sub(" ", _MARKS.sub("", text)).lstrip()


def is_whole(sentence: str, *, cased: bool = True, punctuated: bool = True) -> bool:
    """Whether a tidied sentence can stand as an example, in a document that has capitals and full stops or not."""
    first = sentence.lstrip(_OPENERS + " ")[:1]
    return (
        FEWEST_WORDS <= sentence.count(" ") + 1 <= MOST_WORDS
        and first.isalnum()
        and not (cased and first.islower())
        and not (punctuated and not _ENDING.search(sentence[-8:]))
        and not sentence.isupper()
        and sentence.count("(") == sentence.count(")")
        and sentence.count("[") == sentence.count("]")
        and not _DEBRIS.search(sentence)
        and (_is_tokenised(sentence) or not _HOLE.search(sentence))
    )


def _is_tokenised(sentence: str) -> bool:
    return sentence.endswith((" .", " ?", " !", ' . "')) and sentence.count(",") == sentence.count(" ,")


def _ends_sentence(text: str, pause: re.Match[str]) -> bool:
    start, end = pause.span()
    stop, closers = pause.groups()
    if not stop:
        return not _is_wrapped(text, start, end)
    following = text[end : end + 12].lstrip(_OPENERS)
    word = _LAST_WORD.findall(text[max(0, start - 9) : start])[0]
    if stop == "." and not closers:
        if _TITLES.fullmatch(word) or (following[:1].isdigit() and _BEFORE_NUMBERS.fullmatch(word)):
            return False
        if _INITIALS.fullmatch(word):
            return bool(_STARTERS.match(following)) or ("\n" in pause[0] and not _is_wrapped(text, start, end))
        if word.isdigit() and len(word) < 4 and text[start - len(word) - 1 : start - len(word)] in ("", "\n"):
            return False
    if following[:1].islower():
        uncased = text[max(0, start - 200) : end + 200].islower()
        return len(stop) == 1 and not closers and word != "etc" and (uncased or "\n" in pause[0])
    return True


def _is_wrapped(text: str, start: int, end: int) -> bool:
    """Whether a line break only keeps the lines short, as in a Gutenberg book or an e-mail."""
    line = text[max(0, start - 130) : start].rpartition("\n")[2]
    following = text[end : end + 130].partition("\n")[0]
    if _BULLET.match(following) or line.startswith(("#", "==")) or following.startswith("=="):
        return False
    if following[:1].islower() or line.rstrip().endswith(","):
        return True
    return 50 <= len(line) < 130 and len(following) < 130
