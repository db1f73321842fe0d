"""From an entry's paragraphs, in either layout, to its noun."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from dictionaries.reading import Skipped
from dictionaries.webster.markup import resolve_entities, tidy
from dictionaries.webster.senses import BRACKET, PARENTHESIS, Draft, read_prefix, read_sense, strip_citation
from store.records import Noun, Phrase, Quotation, Sense

_TAGS = r"n|a|v|adj|adv|prep|pron|conj|interj|imp|p|pl|pref|prefix|suffix|obs|pret|superl|compar|sing|vb|i|t|3d|2d|ads"
_HEAD = re.compile(rf"(?:\{{[^}}]{{1,250}}+\}}|[^.\[({{]++|{PARENTHESIS}|(?<=\bSt)\.)*+")
_LAST_TAG = re.compile(rf"(?:[,;)}}\"`] ?|^\S+ )({_TAGS})(?:[ ,;]|$)")
_GRAMMAR = re.compile(
    rf"(?:[\s,.&}}]*+(?:(?:{_TAGS}|f|m|fem|masc|pr|pers|collect)\b(?:\.|(?=[,;]| \[| \(| pl))|or\b))*+"
)
_NOUN = re.compile(r"(?<!vb\. )\bn\b")
_PARENTHESIS = re.compile(PARENTHESIS)
_STRESSED = re.compile(r"\w[*`]|\w\"\w|^[^\"]*\w\"|\((?:\?|&\?;|#)\)|^\{|^\|\|")
_MARKS = re.compile(r"[*\"`|{}\ufffd?]")
_PLURALS = re.compile(
    rf"[\s,;.:]*+(?:{PARENTHESIS}[\s,;.]*+)?(?:[A-Z][A-Za-z]{{0,3}}\. )?(?:pl|sing)\. ?"
    rf"(?P<forms>(?:[A-Z][A-Za-z]?\. |Heb\. |Eng\. |Lat\. |[^.\[(]|\((?![A-Z][a-zö]{{2}})[^()]*+\)){{1,150}}+)"
)
_PLURAL_FORM = re.compile(r"(?<![\w'-])[A-ZÆŒ][\w'-]++(?: (?!or\b|and\b)[a-z][\w'-]*+)*+(?!\.\s\w)")
_NUMBERED = re.compile(r"(\d{1,2}) ?\.(?!\d)\s*")
_INLINE_NUMBER = re.compile(r"(?<=[.\]:] )(?<!\b[a-z]\. )(?<![ivxl]{2}\. )(\d{1,2})\. (?=[A-Z(\[])")
_RUN_ON = re.compile(rf"\s*-- ?(?:[A-Z][\w*\"`' -]*+(?:{PARENTHESIS})?, ?)?(?:n|a|adv|v)\.")
_PHRASE = re.compile(
    rf"(?P<text>[A-ZÆŒ][\w' -]{{1,50}}?(?:, (?:or|and) [A-Z][\w' -]{{1,50}}?)*)"
    rf"(?:(?P<label> {PARENTHESIS})[,.]?|,|\.) (?P<definition>.+)"
)
_NOTE = re.compile(r"(?:Th(?:e|is|ese|ey|ere)|It|In|When|Some|Among|Formerly|See|By|As|For|If|Also|Often|Many|Most) ")
_NOT_NOMINAL = re.compile(
    r"(?:An? (?:[\w-]+ )?(?:prefix|suffix|combining form)|Combining forms?|To |Of or |Pertaining|Having |imp\.|p\. p\.|In |By )"
)


@dataclass(slots=True)
class Entry:
    """A headword line, split, and the paragraphs under it."""

    forms: str
    grammar: str
    """The parts of speech as printed; empty if there are none."""
    rest: str
    line: int = 0
    paragraphs: list[str | Quotation] = field(default_factory=list)


def split_head(paragraph: str, *, certain: bool = False) -> Entry | None:
    """The entry that `paragraph` opens. Unless `certain`, it needs a part of speech or stress marks."""
    head = _HEAD.match(paragraph)[0]  # type: ignore[index]  # the pattern matches any text
    bare = _PARENTHESIS.sub(lambda inside: f"({' ' * (len(inside[0]) - 2)})", head) if "(" in head else head
    tag = _LAST_TAG.search(bare, bare.rfind("}") + 1 if ", n" not in bare else 0)
    if tag and tag[1] in ("a", "i", "t", "p", "sing", "prefix", "suffix") and tag.end(1) < len(bare) - 1:
        tag = None  # "Bat bolt, a bolt barbed ..."
    end = tag.start(1) if tag else len(head)
    forms = head[:end]
    if not certain:
        words = len(bare[:end].split())
        marked = _STRESSED.search(forms)
        if words > (24 if marked and (tag or forms[0] == "{") else 7 if marked else 4) or not (tag or marked):
            return None
        if forms.startswith(("See ", "Syn", "Cf", "Same as")) and not marked and words > 1:
            return None
    grammar = _GRAMMAR.match(paragraph, end)[0]  # type: ignore[index]
    return Entry(forms, grammar.strip(" .,}"), paragraph[end + len(grammar) :])


def headwords(forms: str) -> list[str]:
    """The spellings on a headword line, without their marks."""
    forms = _MARKS.sub("", _PARENTHESIS.sub(",", resolve_entities(forms)))
    words = (" ".join(form.split()).strip(". ") for form in re.split(r"[,;]| or |\b[Aa]lso ", forms.replace("- ", "-")))
    return [word.removeprefix("or ") for word in words if word and word != "or"]


def read_nouns(entries: Iterable[Entry], skipped: Skipped, series: str = "", initials: str = "") -> list[Noun]:
    """The nouns among `entries`, each with its homographs together.

    A sense's id is `word.homograph.number`. `series` goes before the homograph where another file may have the
    same word: always, or with `initials` only for a word that is filed under the wrong letter.
    """
    nouns: dict[str, Noun] = {}
    homographs: Counter[str] = Counter()
    for entry in entries:
        if not _keep(entry, skipped):
            continue
        spellings = [word.lower() for word in headwords(entry.forms)]
        if not spellings or spellings[0].startswith("-") or spellings[0].endswith("-"):
            skipped.add("prefixes and suffixes", entry.forms, entry.line)
            continue
        word = spellings[0]
        reader = _EntryReader(word, entry, skipped)
        if not reader.drafts:
            skipped.add("nouns without a definition", word, entry.line)
            continue
        if not entry.grammar and _NOT_NOMINAL.match(reader.drafts[0].definition):
            skipped.add("entries with no part of speech that do not define a noun", word, entry.line)
            continue
        homographs[word] += 1
        mark = "" if initials and word[0] in initials else series
        senses = reader.senses(f"{word.replace(' ', '_')}.{mark}{homographs[word]}", homographs[word])
        variants = [*spellings[1:], *reader.variants()]
        earlier = nouns.get(word) or Noun(word, ())
        nouns[word] = Noun(
            lemma=word,
            senses=earlier.senses + senses,
            plurals=tuple(dict.fromkeys([*earlier.plurals, *reader.plurals])),
            variants=tuple(v for v in dict.fromkeys([*earlier.variants, *variants]) if v != word),
            phrases=earlier.phrases + tuple(reader.phrases),
        )
    return list(nouns.values())


def _keep(entry: Entry, skipped: Skipped) -> bool:
    """Whether `entry` may define a noun. One that only ends with `-- n. ...` is cut down to that."""
    if not entry.grammar or _NOUN.search(entry.grammar):
        return True
    for position, text in enumerate([entry.rest, *entry.paragraphs]):
        if isinstance(text, str) and "-- n." in text:
            entry.grammar, entry.rest = "n", text.partition("-- n.")[2]
            entry.paragraphs = [p for p in entry.paragraphs[position : position + 1] if isinstance(p, Quotation)]
            return True
    skipped.add("entries for other parts of speech", entry.forms, entry.line)
    return False


class _EntryReader:
    def __init__(self, word: str, entry: Entry, skipped: Skipped) -> None:
        self.word = word
        self.whole = Draft(usage=("plural",) if re.match(r"n\.? ?pl", entry.grammar) else ())
        self.plurals: list[str] = []
        self.phrases: list[Phrase] = []
        self.drafts: list[Draft] = []
        self.synonyms: tuple[str, ...] = ()
        self.entry, self.skipped = entry, skipped
        self._read_senses(self._sort_paragraphs(self._read_head(resolve_entities(entry.rest))))

    def senses(self, stem: str, homograph: int) -> tuple[Sense, ...]:
        whole = self.whole
        return tuple(
            Sense(
                id=f"{stem}.{draft.key}",
                definition=draft.definition,
                fields=draft.fields or whole.fields,
                usage=tuple(dict.fromkeys(whole.usage + draft.usage)),
                examples=draft.examples,
                quotations=tuple(draft.quotations),
                synonyms=self.synonyms if len(self.drafts) == 1 else (),
                related=draft.related,
                homograph=homograph,
                see=draft.see,
            )
            for draft in self.drafts
        )

    def variants(self) -> list[str]:
        return [variant.lower() for draft in (self.whole, *self.drafts) for variant in draft.variants]

    def _read_head(self, text: str) -> str:
        """Take plurals, etymology and labels from the headword line, and return its senses."""
        while "pl." in text[:40] or "sing." in text[:40]:
            plurals = _PLURALS.match(text)
            if not plurals or len(_PARENTHESIS.sub("", plurals["forms"]).split()) > 14:
                break
            if "sing." not in text[: plurals.start("forms")]:
                forms = _MARKS.sub("", _PARENTHESIS.sub(",", plurals["forms"]))
                self.plurals += [f.lower() for f in _PLURAL_FORM.findall(tidy(forms)) if f[0].lower() == self.word[0]]
            text = text[plurals.end() :]
        text = read_prefix(text, self.whole)
        if text.startswith("[") and not re.match(BRACKET, text):
            text = _after_open_etymology(text)
        return text

    def _sort_paragraphs(self, first: str) -> list[tuple[int, str, list[Quotation]]]:
        """Each sense's printed number, text and quotations. Phrases and synonyms are taken on the way."""
        senses: list[tuple[int, str, list[Quotation]]] = []
        in_sense = False
        for paragraph in (first, *self.entry.paragraphs):
            if isinstance(paragraph, Quotation):
                if in_sense:
                    senses[-1][2].append(paragraph)
                continue
            text = resolve_entities(paragraph)
            if "--" in text and (run_on := _RUN_ON.search(text)):
                self.skipped.add("derived forms without a definition", text[run_on.start() :][:40], self.entry.line)
                text = text[: run_on.start()]
            if not senses and text.startswith(("[", "(")):
                text = read_prefix(text, self.whole)
            if not text:
                continue
            if numbered := _NUMBERED.match(text):
                senses.append((int(numbered[1]), text[numbered.end() :], []))
            elif not senses:
                senses.append((0, text, []))
            elif re.match(r"\([a-z]\) ", text) and (in_sense or not self.phrases):
                number, before, quotations = senses.pop()
                senses.append((number, f"{before} {text}", quotations))
            elif text.startswith("Syn."):
                listed = re.split(r"\. |\.$", text[4:].lstrip(" -"), maxsplit=1)[0]
                self.synonyms += tuple(s.lower() for s in re.split("[;,] ", tidy(listed)) if 0 < len(s.split()) < 4)
                in_sense = False
                continue
            elif text.startswith("["):
                read_prefix(text, self.whole)
            else:
                phrases = _read_phrases(text, self.word)
                self.phrases += phrases
                in_sense = in_sense and not phrases
                continue
            in_sense = True
        return senses

    def _read_senses(self, senses: list[tuple[int, str, list[Quotation]]]) -> None:
        if len(senses) > 1 and senses[0][0] == 0 and senses[1][0] == 1:
            del senses[0]  # a heading or a stray part of the etymology, above sense 1
        last = 0
        for printed, text, quotations in senses:
            # A misprinted number gives way to the next free one, so that ids are unique.
            last = printed if printed > last else last + 1
            while (inline := _INLINE_NUMBER.search(text)) and int(inline[1]) == last + 1:
                self.drafts += read_sense(last, text[: inline.start()], self.word)
                last, text = last + 1, text[inline.end() :]
            self.drafts += read_sense(last, text, self.word)
            self.drafts[-1].quotations += quotations
        self.drafts = [draft for draft in self.drafts if draft.definition or draft.quotations]


def _after_open_etymology(text: str) -> str:
    """What follows an etymology that has lost its closing bracket."""
    end = re.search(r"[)}] (?=[A-Z(1])|(?<=\. )(?=1\. |\([A-Z][a-zö]+\.\) |(?:An?|The|One) [a-z])", text)
    return text[end.end() :] if end else ""


def _read_phrases(paragraph: str, word: str) -> list[Phrase]:
    """The phrases that `paragraph` defines; none if it is a note."""
    phrases = []
    stem = word[: max(3, len(word) - 2)]
    for item in re.split(r"(?<=[.\])\"]) ?-- ?(?=[A-Z])", paragraph):
        phrase = _PHRASE.match(item)
        if not phrase or stem not in phrase["text"].lower() or len(phrase["text"].split(",")[0].split()) > 7:
            continue
        if _NOTE.match(item) and not phrase["label"] and len(phrase["text"].split()) > 4:
            continue
        definition = tidy(strip_citation(phrase["definition"])[0])
        phrases += [Phrase(tidy(text).lower(), definition) for text in re.split(", (?:or|and) ", phrase["text"])]
    return phrases
