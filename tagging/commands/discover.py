import sys
from typing import Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, notice
from tagging.options import ANONYMOUS, AnnotatorOption, WordArgument


def command(
    word: WordArgument,
    everything: Annotated[bool, typer.Option("--all", help="Also group the lines that seem to fit a sense.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Only list the groups, as JSON Lines.")] = False,
    annotator: AnnotatorOption = ANONYMOUS,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Find the senses that the dictionary lacks, and adopt them with a key.

    The lines that fit no sense are grouped. Each group is shown with its collocates, its best lines, and any matching
    sense of another loaded dictionary or harvested article. For a word that no dictionary has, begin with
    `tag edit new`.
    """
    from store.database import open_database
    from tagging.discover.dialogue import Dialogue, finding_record
    from tagging.discover.findings import Explorer
    from tagging.exports.jsonl import json_line
    from tagging.run import tag_words
    from tagging.settings import last_settings

    sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")  # type: ignore[union-attr]
    with open_database(db) as database:
        explorer = Explorer(database, word)
        if not (groups := explorer.groups(everything=everything)):
            notice(f'"{explorer.word}" has no group of lines that fit no sense. More contexts or --all may show some.')
            return
        if as_json:
            sys.stdout.buffer.writelines(json_line(finding_record(explorer.examine(group))) for group in groups)
            return
        try:
            Dialogue(database, explorer, groups, annotator.strip() or ANONYMOUS).run()
        finally:
            tag_words(database, [explorer.word], last_settings(database, explorer.word))
