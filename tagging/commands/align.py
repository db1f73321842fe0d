import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, notice, printable
from store.errors import InputError
from tagging.options import JsonOption, WordArgument

if TYPE_CHECKING:
    from store.records import Sense
    from tagging.translation.alignment import Alignment


def command(
    word: WordArgument,
    sense: Annotated[str | None, typer.Argument(metavar="[SENSE]", help="The id of the sense to correct.")] = None,
    translations: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TRANSLATION]...", help="The usual one first, each as LEMMA, LEMMA:GENDER or LEMMA:GENDER:PLURAL."
        ),
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="LANG", help="The translations' language, if the lexicon has several.")
    ] = None,
    none: Annotated[bool, typer.Option("--none", help="Say that the sense has no translation.")] = False,
    reset: Annotated[bool, typer.Option("--reset", help="Drop the correction of the sense.")] = False,
    as_json: JsonOption = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Show the translations of a noun's senses, or correct those of one sense.

    A correction, as in `tag align bat bat.1.1 batte:f raquette:f --to fr`, outlasts loading any dictionary again.
    """
    from store.database import open_database
    from store.nouns import get_noun
    from store.translations import CORRECTION, forget_corrections, save_translations
    from tagging.exports.jsonl import json_line
    from tagging.translation.alignment import Alignment
    from tagging.translation.corrections import read_correction
    from tagging.translation.glossary import open_translator

    actions = bool(translations) + none + reset
    if actions > 1 or (actions and sense is None):
        raise InputError("To correct a sense, name it and give one of: its translations, --none, --reset.")
    with open_database(db) as database:
        noun = get_noun(database, word)
        translator = open_translator(database, to, may_be_new=bool(translations))
        shown = [one for one in noun.senses if sense in (None, one.id)]
        if sense is not None and not shown:
            raise InputError(f'"{noun.lemma}" has no sense "{sense}". It has {", ".join(s.id for s in noun.senses)}.')
        if reset and not forget_corrections(database, noun.word, translator.language, shown[0].id):
            notice(f"{shown[0].id} has no correction.")
        elif translations or none:
            corrected = {shown[0].id: [*map(read_correction, translations or ())]}
            save_translations(database, noun.word, translator.language, CORRECTION, corrected)
        glossary = translator.glossary(noun)
        alignments = glossary.alignments if glossary else {}
    rows = [(one, alignments.get(one.id, Alignment())) for one in shown]
    if as_json:
        sys.stdout.buffer.writelines(json_line({"id": s.id, "definition": s.definition} | asdict(a)) for s, a in rows)
        return
    for one, alignment in rows:
        print(printable(_describe(one, alignment)))
    if not glossary:
        notice(f'No bilingual dictionary translates "{noun.lemma}" into "{translator.language}".')
    elif sense is None:
        used = {t.lemma for _, alignment in rows for t in alignment.translations}
        spare = [s for s in glossary.entry.senses if s.equivalents[0].lemma not in used]
        print("Not aligned with any sense:\n" * bool(spare), end="")
        for other in spare:
            words = ", ".join(equivalent.lemma for equivalent in other.equivalents)
            print(printable(f"    {words}{f'  ({other.gloss})' * bool(other.gloss)}"))


def _describe(sense: "Sense", alignment: "Alignment") -> str:
    from textwrap import shorten

    from store.translations import CORRECTION

    heading = f"{sense.id}  {shorten(sense.definition, 90, placeholder='…')}"
    if not (alignment.translations or alignment.origin):
        return heading
    words = ", ".join(
        t.lemma + (f" ({', '.join(notes)})" if (notes := [*filter(None, (t.gender, t.plural))]) else "")
        for t in alignment.translations
    )
    glosses = shorten("; ".join(alignment.glosses), 50, placeholder="…")
    basis = (
        "corrected" if alignment.origin == CORRECTION else alignment.origin or f"{alignment.confidence:.0%} {glosses}"
    )
    return f"{heading}\n    → {words or 'no translation'}  [{basis.strip()}]"
