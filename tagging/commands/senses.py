from harvest.terminal import DEFAULT_DB, DbOption, printable
from tagging.options import JsonOption, WordArgument


def command(word: WordArgument, as_json: JsonOption = False, db: DbOption = DEFAULT_DB) -> None:
    """List the senses that a noun is tagged against, with the dictionary's own examples."""
    import json

    from store.database import open_database
    from store.nouns import get_noun
    from tagging.listing import describe, paragraph

    with open_database(db) as database:
        noun = get_noun(database, word)
    if as_json:
        senses = [
            {"id": s.id, "definition": s.definition, "labels": s.labels, "examples": s.examples} for s in noun.senses
        ]
        print(json.dumps(senses, indent=2))
        return
    print(printable(f"{noun.lemma}, in {noun.dictionary}"))
    width = max((len(sense.id) for sense in noun.senses), default=0)
    for sense in noun.senses:
        print(paragraph(f"{sense.id:{width}}  ", describe(sense)))
        for example in sense.examples:
            print(paragraph(" " * width + "    ", f"“{example}”"))
