"""The code of a language, however a file or a user names it."""

from dictionaries.reading import language_code
from store.errors import InputError

# ISO 639-1, then ISO 639-3 as FreeDict has it, and the name as Lingvo has it.
_KNOWN = """af afr afrikaans, ar ara arabic, bg bul bulgarian, ca cat catalan, cs ces czech, cy cym welsh,
da dan danish, de deu german, el ell greek, en eng english, eo epo esperanto, es spa spanish, eu eus basque,
et est estonian, fi fin finnish, fr fra french,
ga gle irish, gl glg galician, he heb hebrew, hi hin hindi, hr hrv croatian,
hu hun hungarian, id ind indonesian, is isl icelandic, it ita italian, ja jpn japanese, ko kor korean, la lat latin,
lt lit lithuanian, lv lav latvian, nl nld dutch, no nor norwegian, pl pol polish, pt por portuguese, ro ron romanian,
ru rus russian, sk slk slovak, sl slv slovenian, sr srp serbian, sv swe swedish, sw swh swahili, tr tur turkish,
uk ukr ukrainian, zh zho chinese"""
_ROWS = [row.split() for row in _KNOWN.split(",")]
_CODES = {name: row[0] for row in _ROWS for name in row}


def short_code(name: str) -> str:
    """ "fr" for "fr-CA", "fra" or "French"; empty for what is neither a code nor a known name."""
    code = language_code(name)
    if len(code) <= 3:
        return _CODES.get(code, code) if len(code) > 1 and code.isascii() and code.isalpha() else ""
    # Lingvo has "SpanishModernSort" and "GermanNewSpelling".
    return next((short for short, _, full in _ROWS if code.startswith(full)), "")


def long_code(code: str) -> str:
    """ISO 639-3, which Apertium's pairs are named by."""
    return next((long for short, long, _ in _ROWS if short == code), code)


def required_code(name: str) -> str:
    if code := short_code(name):
        return code
    raise InputError(f'"{name}" is not a language code. Give one such as fr or es.')
