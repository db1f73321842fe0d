"""Taking one numbered sense apart: labels, lettered sub-senses, examples, quotations and references."""

import re
from dataclasses import dataclass, field

from dictionaries.webster import labels
from dictionaries.webster.markup import tidy
from store.records import Quotation, Reference

PARENTHESIS = r"\((?:[^()]++|\([^()]*+\))*+\)"
BRACKET = r"\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\]"

_NAME = r"(?:[dlD]')?[A-ZÆŒÉ][\w'-]*+\.?+"
_CITATION = (
    rf"(?!(?:See|Cf|Same|Called|Also|Compare|The [a-z]|Hence|Specif|Fig|Esp|Written)\b|An? )(?:[1-3]d? )?{_NAME}"
    rf"(?:,? ?(?:{_NAME}|&|(?:of|de|du|van|von|the|and|on|in|to)(?= [A-Zt])|[ivxlc]++\.|\d[\d,-]*+\.?+|\([^()]*+\)\.?+))"
    r"{0,12}+"
)
CITATION = re.compile(rf"{_CITATION}\s*+$")
"""A source as Webster names it: `Shak.`, `Sir W. Scott.`, `Matt. xxiii. 8.`"""

_SENTENCE_BREAK = re.compile(r"[.?!\]\"][)'\"]? ++(?=[A-ZÆŒÉ1-3])")
_ABBREVIATION = re.compile(r"(?:\b[A-Z]|\b(?:St|Dr|Mrs?|Mt|Gen|Prof|Capt|Rev|Cf|cf|viz|esp|[ei]\. ?[ge]|[Ss]pecif))\.$")
_INLINE_QUOTATION = re.compile(
    rf"(?:(?<=[.\]?!:)\"] )|^)\" ?(?P<text>[^\"]{{3,}}+)\"\.? *+(?P<label>\[[^\]]*+\] *+)?"
    rf"(?:(?P<author>{_CITATION})(?<=[.)])|(?=\")|$)"
)
_PREFIX = re.compile(
    rf"[\s,;.:]*+(?:(?P<field>{PARENTHESIS})|(?P<bracket>{BRACKET})|(?P<plural>(?:n\. )?pl\b\.?)|sing\.(?: (?:or|&) pl\.)?|(?P<fig>Fig\.:))"
)
_BRACKET = re.compile(BRACKET)
_LETTER = re.compile(r"(?:^|(?<=[\s.:;\]]))\(([a-z])\)(?=[\s(\[A-Z])")
_ALSO = re.compile(r"\[(?:[A-Za-z]+,? ){0,4}?(?:[Ww]ritten|[Ss]pel(?:t|led))(?: also| simply)?,? ([^\]]+?)\.?\]")
_EXAMPLES = re.compile(
    r"(?:[;,:] (?:-- )?as,|; as(?= (?:an?|the|to) )|(?<=\.) As,) (.+?)(?=(?<![ .][A-Za-z])(?<!St)(?<!Mr)\.(?: [A-Z(\[]| ?$)| -- |$)"
)
_RESUMES = re.compile(
    r"(?:--|(?:hence|also|esp|especially|specif|specifically|and|or|but|sometimes|often|usually|fig)\b)"
)
_REFERENCE = re.compile(
    r"(?:See|Cf\.|(?<=\. )Compare) (?:also )?((?:[^()]|\([^()]*+\))+?)(?:(?<!Illust)(?<!St)\.(?= [A-Z\[])|(?=\))|$)"
)
_ONLY_REFERENCE = re.compile(
    r"(?:See|(?:The )?[Ss]ame as|=|(?:An? |The )?(?:\w+ ){0,2}(?:form|spelling|variant|corruption|contraction) of)"
    r"(?: (?:\d(?:st|d|th) )?(?!Illust|Note)(?P<word>[A-ZÆŒ](?:(?! under )[\w' -])*+)(?:, n\.)?(?:,? ?(?P<number>\d++))?"
    r"(?: ?\((?P<letter>[a-z])\))?)?(?:,? (?:under (?:\d(?:st|d|th) )?(?P<under>[\w-]++)|above|below)(?:, \w\.)?)?[.,]?"
)
_REFERRED_WORD = re.compile(
    r"\b(?!(?:Illust|Note|Appendix|See|Cf|Vocab|Also|Guide|Pronunciation)\w*)[A-ZÆŒ][\w'-]+(?: (?!and|under|of|in|or|above|below|also|to)[a-z]+)*"
)


@dataclass(slots=True)
class Draft:
    """A sense while its entry is being read."""

    key: str = ""
    definition: str = ""
    fields: tuple[str, ...] = ()
    usage: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    variants: tuple[str, ...] = ()
    see: Reference | None = None
    quotations: list[Quotation] = field(default_factory=list)


def read_sense(number: int, text: str, headword: str) -> list[Draft]:
    """The sense numbered `number`, or its lettered sub-senses, each beginning with their common lead-in."""
    lead, lettered = _split_letters(text)
    parent = _read(lead, headword)
    parent.key = str(number)
    if not lettered:
        return [parent]
    drafts = []
    lead_in = parent.definition.rstrip(" -")
    for letter, part in lettered:
        draft = _read(part, headword)
        draft.key = f"{number}{letter}"
        draft.definition = f"{lead_in} {draft.definition}".strip()
        draft.fields = tuple(dict.fromkeys(parent.fields + draft.fields))
        draft.usage = tuple(dict.fromkeys(parent.usage + draft.usage))
        draft.related += parent.related
        draft.variants += parent.variants
        drafts.append(draft)
    drafts[0].examples = parent.examples + drafts[0].examples
    drafts[0].quotations[:0] = parent.quotations
    return drafts


def read_prefix(text: str, draft: Draft) -> str:
    """Note on `draft` the labels that `text` opens with, and return what follows them and any etymology."""
    position = 0
    while prefix := _PREFIX.match(text, position):
        if prefix["field"]:
            inside = prefix["field"][1:-1].strip()
            if len(inside) == 1 and inside.isalpha():
                break
            if inside.rstrip(".") in ("Fig", "Obs", "Colloq", "Slang"):
                draft.usage += labels.usage(inside)
            else:
                draft.fields += labels.fields(inside)
        elif prefix["bracket"]:
            _note_bracket(prefix["bracket"], draft)
        elif prefix["plural"]:
            draft.usage += ("plural",)
        elif prefix["fig"]:
            draft.usage += ("figurative",)
        position = prefix.end()
    return text[position:].lstrip(" ,;.:")


def strip_citation(text: str) -> tuple[str, str]:
    """`text` without the authors named at its end, and those authors."""
    for boundary in _SENTENCE_BREAK.finditer(text, max(0, len(text) - 80)):
        end = boundary.end()
        if CITATION.match(text, end) and not _ABBREVIATION.search(text, max(0, end - 10), boundary.start() + 1):
            return text[:end].rstrip(), text[end:].strip()
    return text, ""


def author_name(citation: str) -> str:
    citation = tidy(citation)
    return "Shakespeare" if citation in ("Shak.", "Shak") else citation.removesuffix(".")


def _split_letters(text: str) -> tuple[str, list[tuple[str, str]]]:
    if "(a)" not in text:
        return text, []
    marks: list[re.Match[str]] = []
    for mark in _LETTER.finditer(text):
        step = ord(mark[1]) - (ord(marks[-1][1]) if marks else ord("a") - 1)
        # A letter may be missing. "See Bow, 3 (b)" is a reference, and "the pin (a) holds" points at a figure.
        opens = text[: mark.start()].rstrip()[-1:] in '.:;])",-' or text[mark.end() :].lstrip()[:1].isupper()
        if opens and (step == 1 or (marks and step == 2)):
            marks.append(mark)
    if not marks or (len(marks) == 1 and not text[marks[0].end() :].lstrip(" (")[:1].isupper()):
        return text, []
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    return text[: marks[0].start()], [(m[1], text[m.end() : end]) for m, end in zip(marks, ends, strict=True)]


def _read(text: str, headword: str) -> Draft:
    draft = Draft()
    text = read_prefix(text, draft).rstrip()
    if '"' in text:
        text = _INLINE_QUOTATION.sub(lambda quotation: _take_quotation(quotation, draft), text).rstrip()
    text = strip_citation(text)[0]
    if "[" in text:
        text = strip_citation(_BRACKET.sub(lambda bracket: _note_bracket(bracket[0], draft), text).rstrip())[0]
    text = tidy(text)
    if (only := _ONLY_REFERENCE.fullmatch(text)) and (only["word"] or only["under"]):
        word = (only["word"] or headword).strip().lower()
        number = (only["number"] or "") + (only["letter"] or "")
        draft.see = Reference(only["under"].lower(), number, word) if only["under"] else Reference(word, number)
        draft.related = (word,) if only["word"] else ()
    elif "See " in text or "Cf. " in text or "Compare " in text:
        text = tidy(_REFERENCE.sub(lambda reference: _take_reference(reference, draft), text).replace("()", "")) or text
    if " as" in text or " As," in text:
        text = _EXAMPLES.sub(lambda examples: _take_examples(examples, draft, headword), text)
    draft.definition = text.replace("; -- ", "; ").replace(", -- ", ", ").replace("etc..", "etc.").strip(" ,;-")
    return draft


def _note_bracket(bracket: str, draft: Draft) -> str:
    if also := _ALSO.fullmatch(bracket):
        forms = re.split(r",? (?:and|or) (?:also |formerly )?|[,;] ", tidy(also[1]))
        draft.variants += tuple(form for form in forms if re.fullmatch(r"[\w'-]+(?: [\w'-]+)?", form) and form != "etc")
    else:
        draft.usage += labels.usage(bracket[1:-1])
    return ""


def _take_quotation(quotation: re.Match[str], draft: Draft) -> str:
    draft.quotations.append(Quotation(tidy(quotation["text"]), author_name(quotation["author"] or "")))
    return quotation["label"] or ""


def _take_reference(reference: re.Match[str], draft: Draft) -> str:
    draft.related += tuple(dict.fromkeys(word.lower() for word in _REFERRED_WORD.findall(reference[1])))
    return ""


def _take_examples(examples: re.Match[str], draft: Draft, headword: str) -> str:
    """Move the clauses after `as,` to `draft`, and return those with which the definition goes on."""
    stem = headword[: max(3, len(headword) - 2)]
    first, *others = examples[1].split("; ")
    if stem not in examples[1].lower():  # "a bird of prey, as, an eagle" belongs to the definition
        return examples[0]
    taken, rest = [first], ""
    for position, clause in enumerate(others):
        if stem not in clause.lower() or _RESUMES.match(clause):
            rest = _EXAMPLES.sub(
                lambda more: _take_examples(more, draft, headword), "; " + "; ".join(others[position:])
            )
            break
        taken.append(clause)
    draft.examples = (*(re.sub(r",? etc$", "", clause.strip(" ,;")) for clause in taken), *draft.examples)
    return rest
