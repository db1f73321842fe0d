"""Whatever happens to a file, it is read soundly or refused with a message."""

import contextlib
import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from store.errors import InputError
from tests.dictionaries.test_editions import ADDED, GCIDE, PLAIN, TAGGED
from tests.dictionaries.test_lmf import LMF
from tests.dictionaries.test_thesis import PRINTED
from tests.dictionaries.test_wiktextract import LINES

SAMPLES = {"plain": PLAIN, "tagged": TAGGED, "gcide": GCIDE + ADDED, "lmf": LMF, "thesis": PRINTED}
SAMPLES["wiktextract"] = "".join(LINES)

reusing_the_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
slips = st.tuples(st.integers(0, 10**6), st.integers(0, 30), st.text('\\[]{}()<>"&;.,- \n1aAé', max_size=4))
texts = st.text(st.sampled_from("ab é,;|\t\"'\n")).map(lambda text: f"x{text}")


@pytest.mark.parametrize("sample", SAMPLES)
@reusing_the_folder
@given(st.lists(slips, min_size=1, max_size=4))
def test_a_damaged_file_gives_sound_nouns_or_a_message(load, sample, slips):
    text = SAMPLES[sample]
    for place, length, typed in slips:
        start = place % len(text)
        text = text[:start] + typed + text[start + length :]
    with contextlib.suppress(InputError):
        for word, noun in load("damaged", text).items():
            assert word
            assert 0 < len(noun.senses) == len({sense.id for sense in noun.senses})


@reusing_the_folder
@given(
    st.lists(texts, min_size=1, max_size=5), st.sampled_from(",;\t|"), st.sampled_from(["utf-8", "utf-16", "cp1252"])
)
def test_any_table_that_a_spreadsheet_writes_is_read_back(load, definitions, separator, encoding):
    rows = [("word", "id", "definition"), *(("bat", number, text) for number, text in enumerate(definitions))]
    csv.writer(table := io.StringIO(), delimiter=separator).writerows(rows)
    senses = load("senses.csv", table.getvalue().encode(encoding))["bat"].senses
    assert [sense.definition for sense in senses] == [" ".join(text.split()) for text in definitions]
