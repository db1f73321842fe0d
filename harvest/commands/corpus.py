"""`harvest corpus`"""

from pathlib import Path
from typing import Annotated

import typer

from harvest.limits import DEFAULT_LIMITS, Limits
from harvest.options import LimitOption, PerDocumentOption
from harvest.terminal import DEFAULT_DB, DbOption, notice


def command(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH", help="Files, folders or zip archives; - for standard input.")
    ],
    words: Annotated[
        list[str] | None, typer.Option("--word", "-w", metavar="WORD", help="A noun to look for. Repeat it for more.")
    ] = None,
    limit: LimitOption = DEFAULT_LIMITS.per_word,
    per_document: PerDocumentOption = DEFAULT_LIMITS.per_document,
    licence: Annotated[
        str, typer.Option(help='The licence of documents that state none, such as "CC BY-SA 4.0". Exports show it.')
    ] = "",
    column: Annotated[
        str, typer.Option(metavar="NAME", help='The CSV column or JSON key that has the text, if it is not "text".')
    ] = "",
    db: DbOption = DEFAULT_DB,
) -> None:
    """Gather contexts from your own files.

    Plain text, HTML, WARC and WET archives, MediaWiki XML dumps, CoNLL-U, and JSONL, CSV or TSV with a "text" in each
    record are searched for each --word. Sentences in another language than the dictionary's are left out.

    A record with id, word, text, start and end is an occurrence you have located: it is kept as given, and its "sense"
    counts as a person's label. So are the nouns of Senseval lexical-sample XML and unified WSD XML, with the key file
    that is named or lies beside it. Files may be compressed. Running it again adds nothing twice.
    """
    from harvest.corpus import describe_skipped, harvest_corpus
    from harvest.formats.senseval import brings_senses
    from store.database import open_database

    with open_database(db, create=brings_senses(paths)) as database:
        result = harvest_corpus(database, paths, words or (), Limits(limit, per_document), licence, column)
    if result.skipped:
        notice(f"Skipped as unreadable: {describe_skipped(result.skipped)}.")
    if result.documents:
        notice(f"Documents read: {result.documents:,}.")
    for word in result.words:
        notice(str(word))
    if result.located:
        notice(f"Located contexts: {result.located:,}, new {result.located_new:,}, with a label {result.labelled:,}.")
