"""Removing what the typists of the Gutenberg files left in the text."""

import re
from html.entities import html5

PARENTHESIS = r"\((?:[^()]++|\([^()]*+\))*+\)"
BRACKET = r"\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\]"

_TAG = re.compile(r"<!.{0,40}?!>|</?(?:b|i|tt|br)\b ?/?>")
_ENTITY = re.compile(r"&(/?[A-Za-z0-9]{1,12}|\?)[*\"]?;")
# The typists' own names for a letter with a mark of pronunciation: &adot; &oomac; &nsm;
_MARKED_LETTER = re.compile(r"/?(ae|oo|[a-z])(?:breve|macr?|dot|tilde|sl|dd|sm|sdot|cr)")
_OWN_ENTITIES = {"fist": "", "and": "&", "or": "or"}  # not the logical signs that HTML means by the last two
_LOST = "\ufffd"
_LOST_CHARACTER = re.compile(rf" ?\([^()\w]*{_LOST}[^()\w]*\)|{_LOST}| ?\([?#]\)")
_BROKEN_HYPHEN = re.compile(r"(?<=\w)- (?!(?:and|or|to|nor)\b)(?=\w)")
_STRESS = re.compile(r"(?<=\w)(?:[*`]|\"(?=[a-z]))(?=\w)")
_GAP = re.compile(r" +(?=[,;:]|\.(?! \.)(?: |$))(?<!\. )")


def strip_tags(text: str) -> str:
    """`text` without page marks and tags."""
    return _TAG.sub("", text)


def resolve_entities(text: str) -> str:
    """`text` with a character for each entity, and U+FFFD where the typists did not know which."""
    return _ENTITY.sub(_character, text) if "&" in text else text


def tidy(text: str) -> str:
    """`text` fit to show: no lost characters, stress marks or hyphens broken at a line's end."""
    if _LOST in text or "(?)" in text or "(#)" in text:
        text = _LOST_CHARACTER.sub("", text)
    if "- " in text:
        text = _BROKEN_HYPHEN.sub("-", text)
    if "*" in text or "`" in text or '"' in text:
        text = _STRESS.sub("", text)
    text = text.replace("||", "").strip()
    if "  " in text or "\t" in text:
        text = " ".join(text.split())
    if " ," in text or " ." in text or " ;" in text:
        text = _GAP.sub("", text)
    return text


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    if marked := _MARKED_LETTER.fullmatch(name):
        return marked[1]
    return _OWN_ENTITIES.get(name, html5.get(f"{name};", _LOST))
