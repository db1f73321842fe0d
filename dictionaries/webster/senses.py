"""Taking one numbered sense apart: labels, lettered sub-senses, examples, quotations and references."""

import re
from dataclasses import dataclass, field

from dictionaries.webster import labels
from dictionaries.webster.markup import BRACKET, PARENTHESIS, tidy
from store.records import Quotation, Reference

_NAME = r"(?:[dlD]')?[A-ZÆŒÉ][\w'-]*+\.?+"
_CITATION = (
    rf"(?!(?:See|Cf|Same|Called|Also|Compare|The [a-z]|Hence|Specif|Fig|Esp|Written)\b|An? )"
    rf"(?:[1-4]d? |[1-4]\. (?=\w+\.? [ivxl]+\.))?{_NAME}"
    rf"(?:,? ?(?!(?:See|Cf|Called|Also|Hence|Specif\w*|Esp\w*)\b|\([a-z]\))"
    rf"(?:{_NAME}|&|(?:of|for|de|du|van|von|the|and|on|in|to)(?= [A-Zt])"
    r"|[ivxlc]++\.|\d[\d,-]*+\.?+|\([^()]*+\)\.?+))"
    r"{0,12}+"
)
CITATION = re.compile(rf"{_CITATION}\s*+$")
"""A source as Webster names it: `Shak.`, `Sir W. Scott.`, `Matt. xxiii. 8.`"""

_SENTENCE_BREAK = re.compile(r"[.?!\]\"][)'\"]?(?: ++(?=[A-ZÆŒÉ1-3])|(?<=[a-z]{3}\.)(?=[A-Z][a-z]))")
_ABBREVIATION = re.compile(r"(?:\b[A-Z]|\b(?:St|Dr|Mrs?|Mt|Gen|Prof|Capt|Rev|Cf|cf|viz|esp|[ei]\. ?[ge]|[Ss]pecif))\.$")
_INLINE_QUOTATION = re.compile(
    rf"(?:(?<=[.\]?!:)\"] )|(?<=[a-z]{{4}}\.)|^)\"(?![,;)]) ?(?P<text>[^\"]{{3,}}+)\"\.? *+"
    r"(?P<label>\[[^\]]*+\] *+)?"
    rf"(?:(?P<author>{_CITATION})(?:(?<=[.)\d])|$|(?= \"))|(?=\")|$)"
)
_PREFIX = re.compile(
    rf"[\s,;.:)}}`]*+(?:(?P<field>{PARENTHESIS})|(?P<bracket>{BRACKET})|(?P<fig>Fig\.:)"
    r"|(?P<plural>(?:n\. |(?:Chiefly|[Uu]sually|Often) (?:in )?)?pl\b\.?)|sing\b\.?(?: (?:or|&) pl\.)?"
    r"|\((?:\w+\. )?(?=\()|(?:n|a|v|adv|etc|masc|fem(?=\. [^;]))\.)"
)
_CLOSING_LABEL = re.compile(r"(?<=[:;]) \(([A-Z][^()]{2,40})\)$")
_BRACKET = re.compile(BRACKET)
_LETTER = re.compile(r"(?:^|(?<=[\s.:;\]]))\(([a-z])\)(?=[\s(\[A-Z])")
_ALSO = re.compile(r"\[(?:[A-Za-z]+,? ){0,4}?(?:[Ww]ritten|[Ss]pel(?:t|led))(?: also| simply)?,? ([^\]]+?)\.?\]")
_HEDGE = re.compile(r"\b(?:also|formerly|sometimes|often|variously|less properly|improperly|an?) ")
_EXAMPLES = re.compile(
    r"(?:[;,:] (?:-- )?as,|; as(?= (?:an?|the|to) )|(?<=\.) As,) (.+?)"
    r"(?=(?<![ .(][A-Za-z])(?<!St)(?<!Mr)\.(?: [A-Z(\[]| ?$)| -- |$)"
)
_RESUMES = re.compile(
    r"(?:--|(?:hence|also|esp|especially|specif|specifically|and|or|but|sometimes|often|usually|fig)\b)"
)
_REFERENCE = re.compile(
    r"(?:See|Cf\.|(?<=\. )Compare) (?:also )?"
    r"((?:[^()]|\([^()]*+\))+?)(?:(?<!Illust)(?<!St)\.(?= [A-Z\[])|(?=\))|$)"
)
_ONLY_REFERENCE = re.compile(
    r"(?:[Ss]ee|(?:The )?[Ss]ame as|=|(?:An? |The )?(?:\w+ ){0,2}(?:form|spelling|variant|corruption|contraction) of)"
    r"(?: (?:\d(?:st|d|th) )?(?!Illust|Note)(?P<word>[A-ZÆŒ](?:(?! under )[\w' -])*+)"
    r"(?:, n\.)?(?:,? ?(?P<number>\d++))?"
    r"(?: ?\((?P<letter>[a-z])\))?)?(?:,? (?:under (?:\d(?:st|d|th) )?(?P<under>[\w-]++)|above|below)(?:, \w\.)?)?[.,]?"
)
_REFERRED_WORD = re.compile(
    r"\b(?!(?:Illust|Note|Appendix|See|Cf|Vocab|Also|Guide|Pronunciation)\w*)"
    r"[A-ZÆŒ][\w'-]+(?: (?!and|under|of|in|or|above|below|also|to)[a-z]+)*"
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


def read_sense(number: int, text: str, headword: str, quotations: list[tuple[int, Quotation]]) -> list[Draft]:
    """The sense numbered `number`, or its lettered sub-senses, each beginning with their common lead-in.

    Each of `quotations` comes with the offset in `text` at which it stood.
    """
    marks = _find_letters(text) if "(a)" in text or "(b)" in text else []
    if marks and marks[0][1] == "b":  # the typists lost "(a)"
        rest = read_prefix(text, Draft())
        if not rest.startswith("(b)") and "(a)" not in text:
            return read_sense(number, f"{text.removesuffix(rest)} (a) {_capitalised(rest)}", headword, quotations)
    parent = _read(text[: marks[0].start()] if marks else text, headword)
    if not marks:
        parent.key, parent.definition = str(number), _capitalised(parent.definition)
        parent.quotations += [quotation for _, quotation in quotations]
        return [parent]
    if label := _CLOSING_LABEL.search(parent.definition):  # "A signal; specif.: (Naut.) (a) ..."
        parent.definition, parent.fields = parent.definition[: label.start()], parent.fields + labels.fields(label[1])
    drafts: list[Draft] = []
    letter = "`"  # the character before "a"
    for mark, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(text)], strict=True):
        draft = _read(text[mark.end() : end], headword)
        letter = max(mark[1], chr(ord(letter) + 1))  # a letter may be printed twice
        draft.key = f"{number}{letter}"
        draft.definition = _capitalised(f"{parent.definition} {draft.definition}".strip())
        draft.fields = tuple(dict.fromkeys(parent.fields + draft.fields))
        draft.usage = parent.usage + draft.usage
        draft.related += parent.related
        draft.variants += parent.variants
        draft.quotations += [q for offset, q in quotations if offset <= end and (offset > mark.start() or not drafts)]
        drafts.append(draft)
    drafts[0].examples = parent.examples + drafts[0].examples
    drafts[0].quotations[:0] = parent.quotations
    return drafts


def stem(headword: str) -> str:
    """What the headword's regular inflections begin with."""
    return headword[: max(3, len(headword) - 2)]


def read_prefix(text: str, draft: Draft) -> str:
    """Note on `draft` the labels that `text` opens with, and return what follows them and any etymology."""
    if text[:2] in ("A ", "An", "Th", "On"):  # how most definitions begin
        return text
    position = 0
    while prefix := _PREFIX.match(text, position):
        if prefix["field"]:
            inside = prefix["field"][1:-1].strip()
            if len(inside) == 1 and "a" <= inside <= "z":
                break
            if re.search(r"\bpl(?:\.|ural)", inside):
                draft.usage += ("plural",)
            elif inside.rstrip(".") in ("Fig", "Obs", "Colloq", "Slang"):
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
    return text[position:].lstrip(" ,;.:)}`/")


def strip_citation(text: str) -> tuple[str, str]:
    """`text` without the authors named at its end, and those authors."""
    for boundary in _SENTENCE_BREAK.finditer(text, max(0, len(text) - 80)):
        end = boundary.end()
        if CITATION.match(text, end) and not _ABBREVIATION.search(text, max(0, end - 10), boundary.start() + 1):
            return text[:end].rstrip(), text[end:].strip()
    # A question mark before the author is often lost, but "Shak." can be nothing else.
    return (text[:-6], "Shak.") if text.endswith(" Shak.") else (text, "")


def author_name(citation: str) -> str:
    citation = tidy(citation)
    return "Shakespeare" if citation in ("Shak.", "Shak") else citation.removesuffix(".")


def _find_letters(text: str) -> list[re.Match[str]]:
    marks: list[re.Match[str]] = []
    for mark in _LETTER.finditer(text):
        step = ord(mark[1]) - ord(marks[-1][1] if marks else "`")
        # "See Bow, 3 (b)" is a reference, and "the pin (a) holds" points at a figure.
        after_stop = text[: mark.start()].rstrip()[-1:] in '.:;])",-'
        before_capital = text[mark.end() :].lstrip(" (")[:1].isupper()
        if (step == 1 and (after_stop or before_capital)) or (after_stop and before_capital and (marks or step == 2)):
            marks.append(mark)
    return marks[:26] if len(marks) > 1 or (marks and text[marks[0].end() :].lstrip(" (")[:1].isupper()) else []


def _read(text: str, headword: str) -> Draft:
    draft = Draft()
    text = read_prefix(text, draft).rstrip().removesuffix("\ufffd").rstrip()
    if '"' in text:
        text = _INLINE_QUOTATION.sub(lambda quotation: _take_quotation(quotation, draft), text).rstrip()
    text = strip_citation(text)[0]
    if "[" in text:
        text = strip_citation(_BRACKET.sub(lambda bracket: _note_bracket(bracket[0], draft), text).rstrip())[0]
    text = tidy(text)
    if text.endswith(("See", "Cf.")):  # the reference itself was Greek, and is lost
        text = text[:-3].rstrip()
    if len(text) < 80 and (only := _ONLY_REFERENCE.fullmatch(text)) and (only["word"] or only["under"]):
        word = (only["word"] or headword).strip().lower()
        number = (only["number"] or "") + (only["letter"] or "")
        draft.see = Reference(only["under"].lower(), number, word) if only["under"] else Reference(word, number)
        draft.related = (word,) if only["word"] else ()
    elif "See " in text or "Cf. " in text or "Compare " in text:
        text = tidy(_REFERENCE.sub(lambda reference: _take_reference(reference, draft), text).replace("()", "")) or text
        text = strip_citation(text)[0]
    if " as," in text or "; as " in text or " As," in text:
        text = _EXAMPLES.sub(lambda examples: _take_examples(examples, draft, headword), text)
    draft.definition = text.replace("; -- ", "; ").replace(", -- ", ", ").replace("etc..", "etc.").strip(" ,;-")
    return draft


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _note_bracket(bracket: str, draft: Draft) -> str:
    if ("ritten" in bracket or "pel" in bracket) and (also := _ALSO.fullmatch(bracket)):
        forms = re.split(r",? (?:and|or) |[,;] ", _HEDGE.sub("", tidy(also[1]).lower()))
        draft.variants += tuple(form for form in forms if re.fullmatch(r"[\w'-]+(?: [\w'-]+)?", form) and form != "etc")
    elif len(bracket) < 60:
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
    first, *others = examples[1].split("; ")
    if stem(headword) not in examples[1].lower():  # "a bird of prey, as, an eagle" belongs to the definition
        return examples[0]
    taken, rest = [first], ""
    for position, clause in enumerate(others):
        if stem(headword) not in clause.lower() or _RESUMES.match(clause):
            rest = _EXAMPLES.sub(
                lambda more: _take_examples(more, draft, headword), "; " + "; ".join(others[position:])
            )
            break
        taken.append(clause)
    draft.examples = (*(re.sub(r",? etc$", "", clause.strip(" ,;")) for clause in taken), *draft.examples)
    return rest
