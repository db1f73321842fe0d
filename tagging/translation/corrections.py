"""A translation as a person types it."""

from dictionaries.bilingual.draft import MAX_WORD
from dictionaries.reading import clean
from store.errors import InputError
from store.translations import Translation


def read_correction(text: str) -> Translation:
    """From LEMMA, LEMMA:GENDER or LEMMA:GENDER:PLURAL."""
    lemma, gender, plural, *rest = (*map(clean, text.split(":")), "", "")
    is_word = any(map(str.isalpha, lemma)) and "," not in lemma and len(text) <= 2 * MAX_WORD and text.isprintable()
    if not is_word or gender.lower() not in ("m", "f", "n", "") or any(rest):
        raise InputError(
            f'"{text[:MAX_WORD]}" is not a translation. Write each as batte, batte:f or batte:f:battes, '
            "with m, f or n for the gender and no commas."
        )
    return Translation(lemma, gender.lower(), plural)
