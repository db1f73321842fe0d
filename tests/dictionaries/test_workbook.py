import io
import zipfile

import openpyxl
import pytest

from dictionaries import workbook
from store.errors import InputError


def saved(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "old" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_workbook_reads_as_its_csv_does(load):
    content = saved(
        notes=[["Ask about bats."]],
        A=[["Our senses"], [], [None, "Word", "ID", "Definition"], [None, "bat", 1.0, "A club,\nof wood"], []],
        B=[["definition", "word", "id"], ["A mammal", "bat", 2.5], ["What is so", True, "t"]],
        old=[["word", "definition"], ["bat", "A brick"]],
    )
    table = 'word,id,definition\nbat,1,"A club, of wood"\nbat,2.5,A mammal\ntrue,t,What is so\n'
    assert load("senses.xlsx", content) == load("senses.csv", table)


def test_faults_are_named(load, monkeypatch):
    with pytest.raises(InputError, match='sheet "A", row 3: the word is missing'):
        load("a.xlsx", saved(A=[["word", "definition"], ["bat", "A club"], [None, "A mammal"]]))
    with pytest.raises(InputError, match='no sheet whose header has "word" and "definition"'):
        load("a.xlsx", saved(A=[["word", "gloss"]]))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook")
    with pytest.raises(InputError, match="cannot be read as a workbook"):
        load("a.xlsx", file.getvalue())
    monkeypatch.setattr(workbook, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="holds more than"):
        load("a.xlsx", saved(A=[["word", "definition"]]))
