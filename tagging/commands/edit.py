from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, notice, printable
from tagging.options import ANONYMOUS, AnnotatorOption, WordArgument

if TYPE_CHECKING:
    from tagging.workbench.editing import Editor

command = typer.Typer(
    help="Add, reword, merge, split, hide or copy a noun's senses. Every edit can be undone.", no_args_is_help=True
)

SenseArgument = Annotated[str, typer.Argument(metavar="ID", help="A sense's id, from `tag senses`.")]
SensesArgument = Annotated[list[str], typer.Argument(metavar="ID", help="Senses' ids, from `tag senses`.")]
DefinitionArgument = Annotated[str, typer.Argument(metavar="DEFINITION", help="In quotes.")]
ContextsOption = Annotated[
    list[str] | None, typer.Option("--context", metavar="ID", help="Give this line to the new sense. Repeatable.")
]


@command.command()
def add(
    word: WordArgument,
    definition: DefinitionArgument,
    fields: Annotated[list[str] | None, typer.Option("--field", help='A subject label, such as "Computing".')] = None,
    examples: Annotated[list[str] | None, typer.Option("--example", help="An example of your own.")] = None,
    contexts: ContextsOption = None,
    annotator: AnnotatorOption = ANONYMOUS,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Add a sense, and print its id."""
    from store.records import Sense
    from tagging.workbench.editing import tidy_wording

    with _editing(db, word, annotator) as editor:
        sense = Sense(
            "",
            definition,
            fields=tuple(map(tidy_wording, fields or ())),
            examples=tuple(map(tidy_wording, examples or ())),
        )
        print(editor.add(sense, _lines(editor, contexts)).id)


@command.command()
def reword(
    word: WordArgument,
    sense: SenseArgument,
    definition: DefinitionArgument,
    annotator: AnnotatorOption = ANONYMOUS,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Give a sense another definition. It keeps its id and its answers."""
    with _editing(db, word, annotator) as editor:
        editor.reword(sense, definition)


@command.command()
def merge(
    word: WordArgument,
    senses: SensesArgument,
    definition: Annotated[str | None, typer.Option(help="Of the merged sense; by default theirs are joined.")] = None,
    annotator: AnnotatorOption = ANONYMOUS,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Merge senses into the first one named, which gets their answers."""
    with _editing(db, word, annotator) as editor:
        editor.merge(senses, definition)


@command.command()
def split(
    word: WordArgument,
    sense: SenseArgument,
    definition: DefinitionArgument,
    pattern: Annotated[
        str, typer.Option("--pattern", "-p", metavar="REGEX", help="Move those of the sense's lines that match.")
    ] = "",
    contexts: ContextsOption = None,
    remainder: Annotated[str | None, typer.Option(metavar="DEFINITION", help="Reword what is left.")] = None,
    annotator: AnnotatorOption = ANONYMOUS,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Split a new sense off an old one, and print its id.

    The lines that you move count as your answers. The other answers stay with the old sense.
    """
    with _editing(db, word, annotator) as editor:
        print(editor.split(sense, definition, _lines(editor, contexts, sense, pattern), remainder).id)


@command.command()
def hide(
    word: WordArgument, senses: SensesArgument, annotator: AnnotatorOption = ANONYMOUS, db: DbOption = DEFAULT_DB
) -> None:
    """Keep senses out of tagging, reviews and exports. Their answers are set aside until they are restored."""
    with _editing(db, word, annotator) as editor:
        editor.hide(senses)


@command.command()
def restore(
    word: WordArgument, sense: SenseArgument, annotator: AnnotatorOption = ANONYMOUS, db: DbOption = DEFAULT_DB
) -> None:
    """Bring back a hidden or merged sense with its answers, or a reworded sense's first definition."""
    with _editing(db, word, annotator) as editor:
        editor.restore(sense)


@command.command()
def copy(
    word: WordArgument,
    sense: Annotated[str | None, typer.Argument(metavar="ID", help="Without it, list the senses on offer.")] = None,
    dictionary: Annotated[str, typer.Option("--from", metavar="DICTIONARY", help="If several have that id.")] = "",
    contexts: ContextsOption = None,
    annotator: AnnotatorOption = ANONYMOUS,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Copy a sense from another loaded dictionary or a harvested article, and print its new id."""
    from store.database import open_database
    from store.errors import MissingStageError
    from store.nouns import get_noun
    from tagging.listing import describe, paragraph
    from tagging.workbench.offers import list_offers

    if sense:
        with _editing(db, word, annotator) as editor:
            print(editor.copy(sense, dictionary, _lines(editor, contexts)).id)
        return
    with open_database(db) as database:
        offers = list_offers(database, get_noun(database, word).word)
    if not offers:
        raise MissingStageError(f'No other loaded dictionary has "{word}". Load one with `harvest mrd`.')
    for offer in offers:
        print(paragraph(f"{offer.source}  {offer.sense.id}  ", describe(offer.sense)))


@command.command()
def suggest(word: WordArgument, db: DbOption = DEFAULT_DB) -> None:
    """Suggest merges of senses that the evidence cannot tell apart."""
    import shlex

    from store.database import open_database
    from tagging.listing import describe, paragraph
    from tagging.workbench.merges import suggest_merges

    with open_database(db) as database:
        merges = suggest_merges(database, word)
    for merge in merges:
        for sense in merge.senses:
            print(paragraph(f"{sense.id}  ", describe(sense)))
        print(paragraph("  Why: ", f"{'; '.join(merge.reasons)}."))
        print(printable(f"  tag edit merge {shlex.join([word, *(sense.id for sense in merge.senses)])}\n"))
    if not merges:
        notice(f'Nothing suggests merging any senses of "{word}".')


@command.command()
def new(
    word: WordArgument,
    plural: Annotated[str, typer.Option(help="If it is irregular.")] = "",
    language: Annotated[
        str | None, typer.Option("--lang", parser=str.lower, metavar="LANG", help="By default the first dictionary's.")
    ] = None,
    annotator: AnnotatorOption = ANONYMOUS,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Start an entry for a noun that no loaded dictionary has."""
    from store.database import open_database
    from tagging.workbench.editing import new_entry

    with open_database(db, create=True) as database:
        noun = new_entry(database, word, annotator, language, plural)
    notice(f'Started "{noun.lemma}". Gather contexts with `harvest`, then find its senses with `tag discover`.')


@command.command()
def undo(word: WordArgument, db: DbOption = DEFAULT_DB) -> None:
    """Take back a noun's last edit. Repeat it to go further back."""
    from store.database import open_database
    from store.edits import undo_edit
    from store.nouns import get_noun
    from tagging.workbench.editing import relabel

    with open_database(db) as database:
        word = get_noun(database, word).word
        notice(f"Undone: {undo_edit(database, word).summary}")
        relabel(database, word)


@command.command()
def history(word: WordArgument, db: DbOption = DEFAULT_DB) -> None:
    """List a noun's edits, oldest first."""
    from store.database import open_database
    from store.edits import load_edits
    from store.nouns import get_noun
    from tagging.listing import paragraph

    with open_database(db) as database:
        edits = load_edits(database, get_noun(database, word).word)
    for edit in edits:
        print(paragraph(f"{edit.made_at}  {edit.annotator}  ", edit.summary))
    if not edits:
        notice(f'"{word}" has no edits.')


@contextmanager
def _editing(path: Path, word: str, annotator: str) -> Iterator["Editor"]:
    from store.database import open_database
    from store.edits import load_edits
    from store.nouns import get_noun
    from tagging.workbench.editing import Editor, relabel

    with open_database(path) as db:
        word = get_noun(db, word).word
        yield Editor(db, word, annotator.strip() or ANONYMOUS)
        notice(load_edits(db, word)[-1].summary)
        relabel(db, word)


def _lines(editor: "Editor", ids: Sequence[str] | None, sense: str = "", pattern: str = "") -> list[str]:
    """The ids of the lines that go to a new sense. They are shown, as they will count as the user's answers."""
    if not (ids or pattern):
        return []
    from store.nouns import get_noun
    from tagging.workbench.concordance import Filter, load_lines, pick_lines
    from tagging.workbench.kwic import kwic

    noun = get_noun(editor.db, editor.word)
    lines = pick_lines(noun, load_lines(editor.db, noun), ids or (), Filter([sense], pattern=pattern))
    for line in lines:
        notice(kwic(line.context, 80))
    return [line.context.id for line in lines]
