"""Whether a word is a noun where it stands: "the bats", but not "he bats left-handed"."""

import re
from functools import cache, lru_cache
from typing import Any

from store.records import Context

_TOKEN = re.compile(r"n't|'s\b|\w+?(?=n't)|\w+(?:-\w+)*|[!-/:-@—–]")
_LEFT, _RIGHT = 6, 3
_NOUN_TAGS = {"NN", "NN0", "NN1", "NN2", "NP0"}
_FINITE_TAGS = {f"V{verb}{form}" for verb in "BDHV" for form in "BDZ"} | {"VM0", "VVI", "VVN"}
_AFTER_VERBS = {"PRP", "AV0", "AVP", "ORD", "AT0", "DPS", "PUN"}
_LONE_SUBJECT = re.compile(r"\b(?:when|whenever|if|while|until|unless) (?:an?|each) \w+$", re.IGNORECASE)
_DETERMINERS = re.compile(r"an?|the|my|your|his|its|our|their|whose|every|of|than")
_SUBJECTS = re.compile(r"he|she|we|they|who")

_ES_BEFORE_NOUNS = re.compile(
    r"el|l[ao]s?|un(?:[ao]s?)?|[ad]el|al?|(?:est|es|aquell?)(?:e|[ao]s?)?|[mts]us?|mis?|cada|con|de|desde|en|entre|para|por"
    r"|sin|sobre|gran|buen|mal|primer|(?:nuestr|cuy|otr|mism|nuev|buen|primer|segund|últim|much|dich|propi)[ao]s?|\d+"
)
_ES_BEFORE_VERBS = re.compile(r"[mts]e|les?|nos|os|yo|tú|él|ella|usted|quien|h(?:e|as?|an|emos|aber|abían?|ayan?)")
_ES_OBJECTS = re.compile(r"el|l[ao]s?|un(?:[ao]s?)?|sus?")
_ES_VERB_ENDINGS = ("a", "as", "e", "es", "o")


def is_noun(context: Context, language: str) -> bool:
    """In a language that has no rules here, every occurrence is taken for the noun."""
    word = context.text[context.start : context.end].lower()
    left = _tokens(context.text[max(0, context.start - 120) : context.start])[-_LEFT:]
    right = _tokens(context.text[context.end : context.end + 60])[:_RIGHT]
    if language == "en" and " " not in word:
        is_other = _only_looks_plural(word, context.word) or _is_predicate(context, word, left, right)
        return not is_other and _is_english_noun(left, word, right)
    if language == "es":
        return _is_spanish_noun("".join(left[-1:]).lower(), word, "".join(right[:1]).lower())
    return True


def has_verb(context: Context, language: str) -> bool:
    """Whether another word of the sentence can be its verb. Headings and captions seldom have one."""
    words = _tokens(f"{context.text[: context.start]} {context.text[context.end :]}")
    return language != "en" or any(not _FINITE_TAGS.isdisjoint(readings(word.lower())) for word in words)


@lru_cache(maxsize=2**16)
def readings(word: str) -> dict[str, float]:
    """The parts of speech (CLAWS5 tags) that an English word plausibly has, with log probabilities, likeliest first."""
    tags = _tagger().tag_word(word[-24:], casesensitive=False)
    return {tag: score for tag, score in tags if score > tags[0][1] - 5}


def is_everyday(word: str) -> bool:
    """Whether `word` is among the 29,000 forms of modern English that the tagger's lexicon lists."""
    return word in _tagger().cache


def _is_english_noun(left: list[str], word: str, right: list[str]) -> bool:
    if readings(word).keys() <= _NOUN_TAGS:
        return True
    previous = left[-1].lower() if left else ""
    if _SUBJECTS.fullmatch(previous):
        return False
    tag = _tag(left, word, right)[len(left)]
    if tag in _NOUN_TAGS or (tag == "VVZ" and not left):  # no sentence begins with a verb in -s
        return True
    if previous in ("a", "an") and right[:1] == ["."]:
        return True
    return tag.startswith("VV") and bool(_DETERMINERS.fullmatch(previous))


def _is_predicate(context: Context, word: str, left: list[str], right: list[str]) -> bool:
    """The tagger, which sees three words at a time, finds a compound in "A player bats at home plate".

    But the word agrees with the noun before it, and the sentence has no other verb.
    """
    subjects, verbs = ({"NN1"}, {"VVZ"}) if word != context.word else ({"NN2"}, {"VVB", "VVI"})
    if not (left and right and verbs & readings(word).keys()):
        return False
    if _likeliest(left[-1]) not in subjects or _likeliest(right[0]) not in _AFTER_VERBS:
        return False
    if _LONE_SUBJECT.search(" ".join(left)):
        return True
    before, after = _tokens(context.text[: context.start]), _tokens(context.text[context.end :])
    tags = _tag(before, word, after)
    del tags[len(before)]
    return _FINITE_TAGS.isdisjoint(tags) and {"VVB", "VVI"}.isdisjoint(map(_likeliest, after))


def _likeliest(word: str) -> str:
    return next(iter(readings(_stand_in(word).lower())), "")


def _tag(left: list[str], word: str, right: list[str]) -> list[str]:
    tags: list[str] = _tagger().tag_sent([*map(_stand_in, left), word, *map(_stand_in, right)], taglevel=0)
    return tags


def _only_looks_plural(word: str, lemma: str) -> bool:
    """As "physics", "genus" and "news" do, which are no uses of "physic", "genu" and "new"."""
    tags = readings(word).keys()
    if word != f"{lemma}s" or not is_everyday(word) or "NN2" in tags or not tags & {"NN0", "NN1"}:
        return False
    # The tagger also calls a plural singular when it has never met the true singular: "oats".
    return is_everyday(lemma) or lemma.endswith((*"aeious", "ic"))


def _stand_in(word: str) -> str:
    """A listed word of the same kind. The tagger takes a hundred times longer over one that it must analyse."""
    if is_everyday(word.lower()):
        return word
    if word[0].isupper():
        return "Smith"
    if word[0].isdigit():
        return "twenty"
    if not word[0].isalpha():
        return ","
    if "-" in word and not word.endswith("s"):
        return "famous"
    for ending, listed in (("ly", "slowly"), ("ed", "painted"), ("ing", "painting"), ("ous", "famous"), ("s", "birds")):
        if word.endswith(ending):
            return listed
    return "famous" if word.endswith(("al", "ic", "ive", "ble", "ar", "ary")) else "bird"


def _is_spanish_noun(previous: str, word: str, following: str) -> bool:
    """A form that could be a verb is one after a clitic, a subject pronoun or "haber", or just before its object."""
    if not word.endswith(_ES_VERB_ENDINGS) or _ES_BEFORE_NOUNS.fullmatch(previous):
        return True
    return not (_ES_BEFORE_VERBS.fullmatch(previous) or _ES_OBJECTS.fullmatch(following))


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.replace("’", "'").replace("“", '"').replace("”", '"'))


@cache
def _tagger() -> Any:
    from importlib.resources import files

    from HanTa.HanoverTagger import HanoverTagger

    # Given a bare name, HanTa would unpickle a file of that name in the working directory.
    return HanoverTagger(str(files("HanTa") / "morphmodel_en.pgz"))
