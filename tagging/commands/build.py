from pathlib import Path
from typing import Annotated

import typer

from harvest.gutenberg import MIRROR
from harvest.limits import DEFAULT_LIMITS, Limits
from harvest.options import ContactOption, EndpointOption, LimitOption
from harvest.terminal import DEFAULT_DB, DbOption, counted, notice
from store.errors import InputError
from tagging.options import ExamplesOption, FormatOption, OutputOption, ToOption, WordsArgument
from tagging.settings import MethodName


def command(
    words: WordsArgument = None,
    starter: Annotated[
        bool, typer.Option("--starter", help="Use the twenty model-written starter nouns, kept in starter.db.")
    ] = False,
    dictionaries: Annotated[
        list[Path] | None,
        typer.Option("--dictionary", metavar="PATH", help="Load this dictionary, a file or a folder. Repeatable."),
    ] = None,
    corpus: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="Search this file or folder, not the web. Repeatable.")
    ] = None,
    licence: Annotated[str, typer.Option(help="The licence of corpus documents that state none.")] = "",
    endpoint: EndpointOption = None,
    contact: ContactOption = None,
    mirror: Annotated[
        str, typer.Option(envvar="SENSEMILL_MIRROR", metavar="URL", help="The Gutenberg mirror that has Webster.")
    ] = MIRROR,
    limit: LimitOption = DEFAULT_LIMITS.per_word,
    method: Annotated[MethodName | None, typer.Option(help="By default a word's last method, else auto.")] = None,
    to: ToOption = None,
    examples: ExamplesOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Run every stage that is still needed, then write the lexicon.

    Without a dictionary in the database, Webster 1913 is downloaded. A word without contexts is searched for on
    Wikipedia, unless you give a --corpus. Labels are made anew only where something has changed.
    """
    from store.database import open_database
    from tagging.build import Sources, gather, label
    from tagging.exports.destination import open_export
    from tagging.lexicon import Selection, read_lexicon
    from tagging.starter import open_starter, starter_words

    if starter and (dictionaries or corpus):
        raise InputError("--starter brings its own dictionary and corpus. Leave it out to use yours.")
    if not (words or starter) and (dictionaries or corpus or not db.exists()):
        raise InputError("Name the nouns to build, as in `tag build bat`, or try `tag build --starter`.")
    for path in (*(dictionaries or ()), *(corpus or ())):
        path.stat()
        if output and output.exists() and output.samefile(path):
            raise InputError(f"{output} is one of the inputs. Choose another --output.")
    sources = Sources(dictionaries or (), corpus or (), licence, Limits(limit), endpoint, contact, mirror)
    with (
        open_export(output, format) as write,
        open_starter(db) if starter else open_database(db, create=True) as database,
    ):
        chosen = gather(database, starter_words(database, words or ()) if starter else words or (), sources, to)
        outcomes = label(database, chosen, method)
        selection = Selection(chosen, examples=examples, language=to)
        write(read_lexicon(database, selection, notice))
    accepted, contexts = sum(o.accepted for o in outcomes), sum(o.contexts for o in outcomes)
    notice(f"{counted(len(chosen), 'noun')}: {accepted:,} of {counted(contexts, 'context')} have an accepted sense.")
    if accepted < contexts:
        weakest = min(outcomes, key=lambda outcome: outcome.accepted / outcome.contexts).word
        place = "" if database.path == DEFAULT_DB else f" --db {database.path}"
        notice(f"A few answers settle more: `tag review {weakest}{place}`.")
