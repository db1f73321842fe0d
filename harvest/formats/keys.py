"""The answer keys of Senseval and of the unified WSD format, and ids in a form that they can hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from dictionaries.files import plain_name, read_text
from store.errors import InputError

_ESCAPED = "sm."
_XML_NAME = re.compile(r"[A-Za-z][A-Za-z0-9._-]*")
_KEY_FIELD = re.compile(r"(?![UP]$)[^\s/!]+")
_UNIFIED_ID = re.compile(r"d\d+\.s\d+\.t\d+")
_UNIFIED_ENDING = re.compile(r"(?:\.data|\.gold)?(?:\.xml|\.key\.txt|\.key)?$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Key:
    answers: dict[str, tuple[str, ...]]
    """Sense ids, by instance id."""


def senseval_key(xml: Path) -> Path:
    return plain_name(xml).with_suffix(".key")


def unified_key(xml: Path) -> Path:
    return xml.with_name(f"{_set_name(xml.name)}.gold.key.txt")


def keys_beside(paths: Sequence[Path]) -> list[Key]:
    """The keys that lie beside XML files: `train.key` for `train.xml.gz`, `dev.gold.key.txt` for `dev.data.xml`."""
    beside = [key for path in paths if path.is_file() for key in (senseval_key(path), unified_key(path))]
    return [read_key(read_text(path), str(path)) for path in beside if path.is_file()]


def read_key(text: str, name: str) -> Key:
    """Senseval's lines of `item instance sense...`, or the unified format's `instance sense...`.

    In Senseval's a sense may have a `/weight`, and `!!` begins a comment.
    """
    answers = {}
    is_unified = plain_name(Path(name)).name.lower().endswith(".key.txt")
    for number, line in enumerate(text.split("\n"), 1):
        fields = line.partition("!!")[0].split()
        if len(fields) > 1 and (is_unified or _UNIFIED_ID.search(fields[0])):
            answers[unified_id(fields[0], name)] = tuple(map(unescape, fields[1:]))
        elif len(fields) > 2:
            answers[unescape(fields[1])] = tuple(unescape(sense.partition("/")[0]) for sense in fields[2:])
        elif fields:
            needed = "a key needs" if is_unified else "a Senseval key needs an item,"
            raise InputError(f"{name}, line {number}: a line of {needed} an instance and a sense.")
    return Key(answers)


def unified_id(instance: str, file: str) -> str:
    """Every unified set counts from d000.s000.t000, so its name goes first, as in the set called ALL."""
    return f"{_set_name(file)}.{instance}" if _UNIFIED_ID.fullmatch(instance) else unescape(instance)


def xml_name(key: str) -> str:
    """`key` as an XML ID, from which `unescape` gets it back."""
    return _escape(key, _XML_NAME)


def key_field(sense: str) -> str:
    """A sense id as one field of a key, from which `unescape` gets it back."""
    return _escape(sense, _KEY_FIELD)


def unescape(name: str) -> str:
    if not name.startswith(_ESCAPED):
        return name
    code = r"_((?!0?d[89a-f][0-9a-f]{2}_)(?:10|[0-9a-f])?[0-9a-f]{1,4})_"  # any code point but a surrogate
    return re.sub(code, lambda escape: chr(int(escape[1], 16)), name.removeprefix(_ESCAPED))


def _escape(key: str, allowed: re.Pattern[str]) -> str:
    if allowed.fullmatch(key) and key.isprintable() and not key.startswith(_ESCAPED):
        return key
    return _ESCAPED + re.sub(r"[^A-Za-z0-9.-]", lambda other: f"_{ord(other[0]):x}_", key)


def _set_name(file: str) -> str:
    return _UNIFIED_ENDING.sub("", plain_name(Path(file)).name)
