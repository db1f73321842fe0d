"""FreeDict for dictd: a `.dict` or `.dict.dz` of plain entries, and an `.index` of where each one lies."""

import re
import string
from pathlib import Path

from dictionaries.bilingual.draft import Draft
from dictionaries.bilingual.notation import Kind, read_line
from dictionaries.files import open_bytes, read_all, read_text
from dictionaries.reading import clean
from store.bilinguals import BilingualSense
from store.errors import InputError

_DIGITS = {digit: value for value, digit in enumerate(f"{string.ascii_uppercase}{string.ascii_lowercase}0123456789+/")}
_INDEX_LINE = re.compile(r"([^\t]*)\t([A-Za-z0-9+/]{1,8})\t([A-Za-z0-9+/]{1,8})(?:\t.*)?")
_ENDING = re.compile(r"\.(?:index|dict(?:\.dz)?)$", re.IGNORECASE)
_HEADWORD = re.compile(r"[^/<(]*")
_ASIDE = re.compile(r'\s*(?:["-]|(?:Notes?|Synonyms?|see):)|.*\(.*:\w')
"""Examples, idioms and cross-references."""


def stem(path: Path) -> Path | None:
    """What the two files' names share, if `path` is either of them."""
    return path.with_name(_ENDING.sub("", path.name) or "_") if _ENDING.search(path.name) else None


def read(shared: Path, draft: Draft) -> None:
    index = Path(f"{shared}.index")
    content = next(filter(Path.is_file, (Path(f"{shared}.dict.dz"), Path(f"{shared}.dict"))), None)
    if not (content and index.is_file()):
        raise InputError(f"A dictd dictionary is two files, {index} and {shared}.dict.dz. Put them in one folder.")
    with open_bytes(content) as stream:
        data = read_all(stream, content)
    places: dict[tuple[int, int], int] = {}
    for number, line in enumerate(read_text(index).split("\n"), 1):
        if row := _INDEX_LINE.fullmatch(line.rstrip()):
            if not row[1].replace("-", "").startswith("00database"):
                places.setdefault((_number(row[2]), _number(row[3])), number)
        elif line.strip():
            raise InputError(f"{index}, line {number} is no line of a dictd index. Get the file again.")
    end = 0
    for (start, length), number in sorted(places.items()):
        try:
            entry = data[start : start + length].decode()
        except UnicodeError as error:
            raise InputError(f"{content} is not in UTF-8, or {index} is not its index. Get both again.") from error
        if start < end or (end := start + length) > len(data) or data[start - 1 : start] not in (b"", b"\n"):
            raise InputError(f"{index}, line {number} does not fit {content}. Get both again.")
        _read_entry(entry.split("\n"), number, draft)


def _read_entry(lines: list[str], number: int, draft: Draft) -> None:
    """Translations stand on the first line under the headword, or on numbered lines. A gloss may follow each."""
    headwords = _HEADWORD.findall(lines[0])[0]
    kind = read_line(" ".join(re.findall("<[^<>]*>", lines[0]))).kind or Kind.NOUN
    senses: list[tuple[Kind, BilingualSense]] = []
    for text in lines[1:]:
        if _ASIDE.match(text) or not text.strip():
            continue
        line = read_line(clean(re.sub(r"\s\d+\.$", "", text)))
        kind = line.kind or kind
        if line.equivalents and (line.is_numbered or not senses):
            senses.append((kind, BilingualSense(tuple(line.equivalents), line.gloss, tuple(line.fields))))
        elif senses and line.equivalents and not text[0].isspace():
            last = senses[-1][1]
            senses[-1] = kind, last._replace(gloss="; ".join(filter(None, (last.gloss, clean(text)))))
    for kind, sense in senses:
        if kind is Kind.ADJECTIVE:
            draft.add_adjectives(sense.equivalents)
        if kind is Kind.NOUN:
            for word in headwords.split(","):
                draft.add(word, sense, number)
        else:
            draft.skipped.unlisted["senses of other parts of speech"] += 1


def _number(digits: str) -> int:
    return sum(_DIGITS[digit] * 64**place for place, digit in enumerate(reversed(digits)))
