"""From entries, in either layout, to nouns."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from dictionaries.reading import Skipped, merge_nouns
from dictionaries.webster.heads import LETTER, Entry, headwords, plain_spelling, read_plurals
from dictionaries.webster.markup import BRACKET, PARENTHESIS, resolve_entities, tidy
from dictionaries.webster.phrases import read_phrases
from dictionaries.webster.senses import Draft, read_prefix, read_sense
from store.records import Noun, Phrase, Quotation, Sense

_NOUN = re.compile(r"(?<!vb\. )\bn\b")
_PLURAL_OF = re.compile(r"[\s,;.]*(?:(?:(?:Obs|[a-z]+)\.? )?pl\.,? )?of [A-Z]")
_PLURAL_FORM = re.compile(r" *([A-Z][a-z]{2})[\w*\"`-]*+ \((?![A-Z])")
_NUMBERED = re.compile(r"(\d{1,2})(?: ?\.(?!\d)|,? (?=[A-Z(]))\s*")
_LETTERED = re.compile(r"\([a-z]\)[ .]")
_INLINE_NUMBER = re.compile(r"[.\]:] (?<!\b[a-z]\. )(?<![ivxl]{2}\. )(\d{1,2})\. (?=[A-Z(\[])")
_RUN_ON = re.compile(
    rf"- ?- ?(?:[A-Z|*-](?:[\w*\"`'|, -]|{PARENTHESIS}){{1,80}}?[ ,])?"
    r"(?P<tag>n|a|adv|v)\.(?= ?$| ?[-&\[(A-Z]| ?[it]\.)"
)
_RUN_ON_PHRASES = re.compile(r"(?<=\.) -- (?=[A-Z])")
_FIRST_NUMBER = re.compile(r"(?<=[.\])] )1\. (?=[A-Z(]|pl)")
_RUN_ON_NOUN = re.compile(r"-- ?n\.")
_ETYMOLOGY_END = re.compile(r"[)}] (?=[A-Z(1])|\. (?=1\. |\([A-Z][a-zö]+\.\) |(?:An?|The|One) [a-z])")
_CLOSED_BRACKET = re.compile(BRACKET)
_NOMINAL = re.compile(r"(?:An?|The|One|Any|That)\b|\w, the \S+ letter")
_NOT_NOMINAL = re.compile(
    r"(?:(?:An?|The) (?:[\w.-]+ ){0,3}(?:adjective|preposition|expletive|corruption"
    r"|prefix|suffix|combining form|participle|contraction|exclamation|imp\.|p\. p\.)"
    r"|(?:To|Of|In|By|On|At|With|Without|For|From|Having|Pertaining|Relating|Designating)\b|\w+\. )"
)
_DEFINES_A_NAME = re.compile(
    r"(?:An? (?:native|inhabitant|follower|disciple)(?: or [\w ]+?)? of (?:the )?[A-Z]"
    r"|The \w+ (?:month|day) of the (?:\w+ )?(?:year|week)|The (?:\w+ )?god(?:dess)? of|The language of (?:the )?[A-Z])"
)


def read_nouns(entries: Iterable[Entry], skipped: Skipped, series: str = "", initials: str = "") -> list[Noun]:
    """The nouns among `entries`, each with its homographs together.

    A sense's id is `word.homograph.number`. Where another file may have the same word, `series` goes before the
    homograph: for every word that does not begin with one of `initials`.
    """
    nouns = []
    homographs: Counter[str] = Counter()
    for entry in entries:
        if entry.grammar and not _NOUN.search(entry.grammar) and not _cut_to_run_on_noun(entry):
            skipped.add("entries for other parts of speech", entry.forms, entry.line)
            continue
        word, *spellings = headwords(entry.forms)
        if not word or word[0] == "-" or word[-1] == "-":
            skipped.add("prefixes and suffixes", entry.forms, entry.line)
            continue
        reading = _Reading(word, entry, skipped)
        if reason := _reason_to_skip(entry, word, reading.drafts):
            skipped.add(reason, entry.forms, entry.line)
            continue
        homographs[word] += 1
        mark = "" if word[0] in initials else series
        nouns.append(reading.noun(spellings, f"{word.replace(' ', '_')}.{mark}{homographs[word]}", homographs[word]))
    return merge_nouns(nouns)


def _cut_to_run_on_noun(entry: Entry) -> bool:
    """Reduce the entry of another part of speech to the `-- n. ...` that it ends with, if it does."""
    for position, text in enumerate([entry.rest, *entry.paragraphs]):
        if isinstance(text, str) and (run_on := _RUN_ON_NOUN.search(text)):
            entry.grammar, entry.rest = "n", text[run_on.end() :]
            entry.paragraphs = [p for p in entry.paragraphs[position : position + 1] if isinstance(p, Quotation)]
            return True
    return False


def _reason_to_skip(entry: Entry, word: str, drafts: list[Draft]) -> str:
    if _PLURAL_OF.match(entry.rest):
        return "plurals of other nouns"
    if not drafts:
        return "entries without a definition"
    if not entry.grammar and LETTER.fullmatch(entry.forms):
        return "articles on the letters"
    if not entry.grammar:
        # Webster gives no part of speech to compounds, which are nearly all nouns; elsewhere the typists lost it.
        definition = drafts[0].definition
        if _NOT_NOMINAL.match(definition) or not (" " in word or _NOMINAL.match(definition)):
            return "entries with no part of speech that do not read as nouns"
    return ""


@dataclass(slots=True)
class _Numbered:
    """The paragraphs of one numbered sense."""

    number: int
    """As printed; 0 if there is none."""
    text: str
    quotations: list[tuple[int, Quotation]] = field(default_factory=list)
    """Each with the length of the text above it."""


class _Reading:
    """One entry, taken apart."""

    def __init__(self, word: str, entry: Entry, skipped: Skipped) -> None:
        self.word, self.entry, self.skipped = word, entry, skipped
        if entry.grammar.endswith("pl") and (form := _PLURAL_FORM.match(entry.rest)) and form[1].lower() == word[:3]:
            # "n., pl. Bravadoes" gives the plural, where "n. pl." says that the headword is one.
            entry.grammar, entry.rest = "n", f"; pl. {entry.rest.lstrip()}"
        self.whole = Draft(usage=("plural",) if entry.grammar.startswith(("n. pl", "n.pl", "n., pl")) else ())
        self.phrases: list[Phrase] = []
        self.synonyms: tuple[str, ...] = ()
        self.plurals, text = read_plurals(resolve_entities(entry.rest), word)
        text = read_prefix(text, self.whole)
        if text.startswith("[") and not _CLOSED_BRACKET.match(text):
            end = _ETYMOLOGY_END.search(text)
            text = text[end.end() :] if end else ""
        elif not self.plurals and text.startswith(("pl.", "; pl.")):
            self.plurals, text = read_plurals(text, word)
        self.drafts = self._read_senses(self._sort_paragraphs(text))

    def noun(self, spellings: list[str], stem: str, homograph: int) -> Noun:
        whole, word = self.whole, self.word
        senses = tuple(
            Sense(
                id=f"{stem}.{draft.key}",
                definition=draft.definition,
                fields=draft.fields or whole.fields,
                usage=_unique(whole.usage + draft.usage),
                examples=draft.examples,
                quotations=tuple(draft.quotations),
                # Webster does not say which of several senses a synonym belongs to.
                synonyms=self.synonyms if len(self.drafts) == 1 else (),
                related=draft.related,
                homograph=homograph,
                see=draft.see,
            )
            for draft in self.drafts
        )
        variants = spellings + [variant for draft in (whole, *self.drafts) for variant in draft.variants]
        if variants or not word.isascii():
            variants += [plain_spelling(form) for form in (word, *variants)]
            variants = [variant for variant in variants if variant != word]
        return Noun(
            lemma=word.title() if self.entry.is_name or _is_name(word, senses) else word,
            senses=senses,
            plurals=_unique(tuple(self.plurals)),
            variants=_unique(tuple(variants)),
            phrases=tuple(self.phrases),
        )

    def _sort_paragraphs(self, first: str) -> list[_Numbered]:
        """The numbered senses. Phrases and synonyms are noted on the way, and notes are dropped."""
        senses: list[_Numbered] = []
        in_sense = False
        for paragraph in (first, *self.entry.paragraphs):
            if isinstance(paragraph, Quotation):
                if in_sense:
                    senses[-1].quotations.append((len(senses[-1].text), paragraph))
                continue
            text = self._without_run_ons(resolve_entities(paragraph))
            if not senses and text.startswith(("[", "(")):
                text = read_prefix(text, self.whole)
            if (
                not senses
                and " 1. " in text
                and not text[0].isdigit()
                and (first_sense := _FIRST_NUMBER.search(text, 0, 300))
            ):
                text = text[first_sense.start() :]  # what stands before it is a note on the forms
            if not text:
                continue
            if (numbered := _NUMBERED.match(text)) and ("." in numbered[0] or int(numbered[1]) == len(senses) + 1):
                senses.append(_Numbered(int(numbered[1]), text[numbered.end() :]))
                in_sense = True
            elif not senses:
                senses.append(_Numbered(0, text))
                in_sense = True
            elif in_sense and (_LETTERED.match(text) or _CLOSED_BRACKET.fullmatch(text) or _is_cut_short(senses[-1])):
                senses[-1].text += f" {text}"
            elif text.startswith("Syn."):
                listed = re.split(r"\. |\.$", text[4:].lstrip(" -"), maxsplit=1)[0]
                self.synonyms += tuple(s.lower() for s in re.split("[;,] ", tidy(listed)) if 0 < len(s.split()) < 4)
                in_sense = False
            elif phrases := read_phrases(text, self.word):
                self.phrases += phrases
                in_sense = False
        return senses

    def _without_run_ons(self, text: str) -> str:
        if ("--" not in text and "- -" not in text) or not (first := _RUN_ON.search(text)):
            return text
        for run_on in _RUN_ON.finditer(text):
            if run_on["tag"] == "n":
                self.skipped.add("derived nouns run on after a noun", run_on[0].lstrip("- "), self.entry.line)
        return text[: first.start()].rstrip()

    def _read_senses(self, senses: list[_Numbered]) -> list[Draft]:
        if len(senses) > 1 and senses[0].number == 0:
            if senses[1].number == 1:
                del senses[0]  # a heading, or a stray part of the etymology
            else:  # the label stood before sense 1, whose number is lost
                senses[0].text = "".join(f"({name}) " for name in self.whole.fields) + senses[0].text
                self.whole.fields = ()
        drafts: list[Draft] = []
        number = 0
        for position, sense in enumerate(senses, 1):
            # A misprinted number gives way to the next free one, so that ids are unique.
            following = senses[position].number if position < len(senses) else 100
            number = sense.number if number < sense.number < following else number + 1
            text = sense.text
            if (
                " -- " in text
                and (dash := _RUN_ON_PHRASES.search(text))
                and (phrases := read_phrases(text[dash.end() :], self.word))
            ):
                self.phrases += phrases
                text = text[: dash.start()]
            while (
                following != number + 1
                and f" {number + 1}. " in text
                and (inline := _INLINE_NUMBER.search(text))
                and int(inline[1]) == number + 1
            ):
                drafts += read_sense(number, text[: inline.start() + 1], self.word, [])
                number, text = number + 1, text[inline.end() :]
            drafts += read_sense(number, text, self.word, sense.quotations)
        return [draft for draft in drafts if len(draft.definition) > 3 or draft.quotations]


def _is_cut_short(sense: _Numbered) -> bool:
    """Whether a page ended in the middle of the definition, or before it."""
    return not sense.quotations and (sense.text[-1:] in ",;" or not read_prefix(sense.text, Draft()))


def _is_name(word: str, senses: tuple[Sense, ...]) -> bool:
    """Every headword has a capital, so a name is known by its first definition or by how the entry writes it."""
    if "'" in word:
        return False
    if _DEFINES_A_NAME.match(senses[0].definition):
        return True
    # A genus has a capital where its animal or plant has none, and a word of several senses may have it in one.
    sense, written = senses[0], f" {word.title()}"
    if len(senses) > 1 or written not in sense.definition or sense.see or {"Botany", "Zoology"} & set(sense.fields):
        return False
    text = " | ".join([sense.definition, *sense.examples, *(quotation.text for quotation in sense.quotations)])
    return f" {word}" not in text and bool(re.search(rf"[a-z,]{re.escape(written)}s?\b(?! [A-Za-z]+\)| [A-Z])", text))


def _unique(items: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items)) if len(items) > 1 else items
