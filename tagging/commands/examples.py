from typing import Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, notice
from tagging.options import ANONYMOUS, AnnotatorOption, ExamplesOption, WordArgument


def command(
    word: WordArgument,
    examples: ExamplesOption = 5,
    pin: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Put this example first, and confirm its sense.")
    ] = None,
    reject: Annotated[list[str] | None, typer.Option(metavar="ID", help="Keep this example out of exports.")] = None,
    clear: Annotated[list[str] | None, typer.Option(metavar="ID", help="Take back a pin or a rejection.")] = None,
    annotator: AnnotatorOption = ANONYMOUS,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Show each sense's best examples, as an export would give them; pin or reject some.

    --pin, --reject and --clear take the ids in this list, and can be repeated. A star marks a pinned example.
    """
    from store.database import open_database
    from store.nouns import get_noun
    from store.picks import Pick
    from tagging.lexicon import Selection, read_lexicon
    from tagging.listing import describe, marked, paragraph
    from tagging.workbench.picks import pick_examples

    with open_database(db) as database:
        noun = get_noun(database, word)
        if pin or reject or clear:
            with database.transaction():
                for ids, pick in ((clear, None), (pin, Pick.PINNED), (reject, Pick.REJECTED)):
                    pick_examples(database, noun, ids or (), pick, annotator)
        (headword,) = read_lexicon(database, Selection([word], examples=examples), notice)
    senses = [(meaning.sense, meaning.examples) for meaning in headword.meanings if meaning.sense]
    for sense, labels in senses:
        if labels:
            print(paragraph(f"{sense.id}  ", describe(sense)))
            for label in labels:
                star = "*" if label.context.id in headword.picks else " "
                print(paragraph(f"{star} {label.context.id}  ", marked(label.context)))
            print()
    if bare := [sense.id for sense, labels in senses if not labels]:
        print(paragraph("No accepted example: ", ", ".join(bare)))
    if rejected := [key for key, pick in headword.picks.items() if pick is Pick.REJECTED]:
        print(paragraph("Rejected: ", ", ".join(rejected)))
