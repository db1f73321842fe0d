"""Wikitext as prose.

Templates cannot be expanded without the wiki. One that stands within a sentence leaves a visible gap, so that the
sentence is known to be incomplete and becomes no context.
"""

import html
import re
from dataclasses import dataclass, field

from harvest.sentences import BACK_MATTER

GAP = "{…}"
MAX_NESTING = 40

_SILENT_TAGS = "ref|references|gallery|timeline|imagemap|table|includeonly|score|graph|mapframe|templatestyles"
_GAP_TAGS = "math|chem|ce|hiero|code|pre|source|syntaxhighlight|nowiki"
_TOKEN = re.compile(
    rf"<!--|<(?P<tag>{_SILENT_TAGS}|{_GAP_TAGS})\b[^<>]*>|\{{\{{|\}}\}}|\[\[|\]\]|\n[: ]{{0,9}}\{{\||\n *\|\}}(?!\}})",
    re.IGNORECASE,
)
_OPENERS = {"}}": "{{", "]]": "[[", "|}": "{|"}
_NOT_A_LINK = re.compile(
    r"(?:file|image|category|archivo|imagen|categoría|fichier|catégorie|datei|kategorie"
    r"|(?-i:[a-z]{2,3}(?:-[a-z]+)*)) ?:",
    re.IGNORECASE,
)
_NOTE = re.compile(
    r"cite|cita|citation|sfn|harv(?!txt)|efn|refn|#tag:ref|(?:r|rp|cn|fact|when|who|which|by whom|dubious|anchor)$"
    r"|clarify|.* needed$|.*inline$|dead link|failed verif"
)
_WRAPPER = re.compile(r"nowrap|nobr|lang|transl|small|smallcaps|sc|em|strong|var|mvar|nihongo")
_RANGE = re.compile(r"to|and|or|by|x|[-–]")
_CHARACTERS = {"ndash": "–", "mdash": "—", "snd": " – ", "spaced ndash": " – ", "nbsp": " ", "'": "'", "'s": "'s"}
_EXTERNAL = re.compile(r"\[(?:https?:)?//[^\s\[\]]*+ ?([^\[\]\n]*+)\]")
_MARKUP = re.compile(r"'{2,5}|</?[a-zA-Z][^<>\n]*>|__[A-Z]+__")
_BREAK = re.compile(r"<br\b[^<>]*>", re.IGNORECASE)
_ENDS_SENTENCE = re.compile(r"(?:^|\n|[.!?][\"”')]*)\s*$")


@dataclass(slots=True)
class _Open:
    mark: str
    pieces: list[str] = field(default_factory=list)


def plain_text(wikitext: str) -> str:
    """An article's paragraphs, without its headings, tables, pictures, notes and back matter."""
    text = _MARKUP.sub("", _BREAK.sub(" ", _EXTERNAL.sub(r"\1", _flatten("\n" + wikitext))))
    kept, in_back_matter = [], False
    for line in text.split("\n"):
        if line.startswith("="):
            if not line.startswith("==="):
                in_back_matter = bool(BACK_MATTER.fullmatch(line.strip("= \t")))
            kept.append("\n\n")
        elif not in_back_matter:
            is_apart = not line.strip() or line[0] in "*#:;|!"
            kept.append(f"\n\n{line.lstrip('*#:; ')}\n\n" if is_apart else f"{line} ")
    return "\n\n".join(filter(None, map(str.strip, html.unescape("".join(kept)).split("\n\n"))))


def _flatten(text: str) -> str:
    """Resolves all that nests, in one pass. What is never closed is dropped with all that follows it."""
    stack, position = [_Open("")], 0
    unclosed: set[str] = set()
    while token := _TOKEN.search(text, position):
        stack[-1].pieces.append(text[position : token.start()])
        mark, position = token[0].lstrip("\n: "), token.end()
        if mark.startswith("<"):
            tag = (token["tag"] or "").lower()
            if not mark.endswith("/>") and tag not in unclosed:
                end = re.compile(rf"</{tag}\s*>" if tag else "-->", re.IGNORECASE).search(text, position)
                position = end.end() if end else position
                unclosed.update(() if end else [tag])
            stack[-1].pieces.append(GAP if tag in _GAP_TAGS.split("|") else "")
        elif mark not in _OPENERS:
            if len(stack) > MAX_NESTING:
                return "".join(stack[0].pieces)
            stack.append(_Open(mark))
        elif any(opened.mark == _OPENERS[mark] for opened in stack):
            while (closed := stack.pop()).mark != _OPENERS[mark]:
                pass
            inner, outer = "".join(closed.pieces), stack[-1].pieces
            if mark == "}}":
                before = next(filter(None, reversed(outer[-20:])), "")[-12:]
                outer.append(_template(inner, before, text[position : position + 3]))
            else:
                outer.append(_link(inner) if mark == "]]" else "\n\n")
        else:
            stack[-1].pieces.append(GAP)
    stack[-1].pieces.append(text[position:])
    return "".join(stack[0].pieces)


def _link(inner: str) -> str:
    if _NOT_A_LINK.match(inner.lstrip()):
        return ""
    target, _, label = inner.partition("|")
    return label or target.lstrip(":")


def _template(inner: str, before: str, after: str) -> str:
    name, *parameters = (part.strip() for part in inner.split("|"))
    name, values = name.lower(), [parameter for parameter in parameters if "=" not in parameter]
    if name in _CHARACTERS:
        return _CHARACTERS[name]
    if name in ("convert", "cvt") and len(values) > 1:
        return " ".join(values[: 4 if _RANGE.fullmatch(values[1]) else 2])
    if values and _WRAPPER.fullmatch(name):
        return values[0] if name == "nihongo" else values[-1]
    stands_alone = _ENDS_SENTENCE.search(before) and after[:1] in ("", "\n", "{", "<")
    return "" if stands_alone or _NOTE.match(name[:60]) else GAP
