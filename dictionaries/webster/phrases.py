"""The fixed expressions that follow an entry's senses: `Bat tick (Zoöl.), a wingless insect.`"""

import re

from dictionaries.webster.markup import PARENTHESIS, tidy
from dictionaries.webster.senses import stem, strip_citation
from store.records import Phrase

_WORDS = r"[A-ZÆŒ][\w'-]*+(?: [\w'-]++){0,7}+"
_PHRASE = re.compile(
    rf"(?P<text>{_WORDS}(?:, (?:(?:or|and) )?{_WORDS}){{0,3}})"
    rf"(?:[.,]? (?P<label>{PARENTHESIS}|\[[^\]]*+\])[,.]?|, or [a-z][\w -]{{1,30}}+,|,|\.) (?=\S)"
)
_BETWEEN = re.compile(r"(?<=[.\])\"]) ?-- ?(?=[A-Z|])")
_SENTENCE_START = re.compile(r"(?:^|(?<=[.\]\"] ))(?=[A-Z])")
_OPENS_A_NOTE = re.compile(
    r"(?:Th(?:e|is|ese|ey|ere|us)|It|Its|In|An?|When|Some|Among|Formerly|See|Cf|Called|By|As|For|If|Also|Often|Many|Most"
    r"|Hence|Used|Same|Such|Each|Of|One|But|So|Usually|Sometimes|Commonly|Originally)\b"
)
_IS_A_CLAUSE = re.compile(r" (?:is|are|was|were|has|have|may|differs?|consists?) ")


def read_phrases(paragraph: str, word: str) -> list[Phrase]:
    """The phrases that `paragraph` defines; none if it is a note."""
    phrases = []
    for item in _BETWEEN.split(paragraph):
        phrase = _PHRASE.match(item := item.replace("||", ""))
        if not phrase or _IS_A_CLAUSE.search(phrase["text"]):
            continue
        definition = item[phrase.end() :]
        if _OPENS_A_NOTE.match(item) and item == paragraph and not phrase["label"] and phrase["text"].count(" ") > 2:
            continue
        texts = [tidy(text).lower() for text in re.split(", (?:(?:or|and) )?", phrase["text"])]
        definition = tidy(strip_citation(definition)[0]).replace("; -- ", "; ")
        phrases += [Phrase(text, definition) for text in texts if stem(word) in text and " " in text]
    return phrases


def find_phrases(text: str, word: str, start: int) -> int | None:
    """Where, from `start` on, the phrases begin in a paragraph that runs them on after a definition or a quotation."""
    for sentence in _SENTENCE_START.finditer(text, start):
        phrase = _PHRASE.match(text, sentence.start())
        if not phrase or stem(word) not in phrase["text"].lower() or _IS_A_CLAUSE.search(phrase["text"]):
            continue
        if " " not in phrase["text"] or phrase["text"].startswith(("See ", "Called ", "Same ", "Also ")):
            continue
        following = text[phrase.end() :]
        defines = phrase["label"] or re.match(r"See |Same |\(a\)|(?:an?|the|one|any|that|to) ", following)
        listed = _BETWEEN.search(following) and phrase[0].endswith(", ")
        if listed or (defines and not _OPENS_A_NOTE.match(phrase["text"])):
            return sentence.start()
    return None
