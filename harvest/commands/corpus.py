import gzip
import json
from pathlib import Path
from typing import Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, notice


def command(paths: Annotated[list[Path], typer.Argument(help="JSONL files.")], db: DbOption = DEFAULT_DB) -> None:
    """Load occurrences that are already located."""
    from harvest.located import parse_located, save_located
    from store.database import open_database
    from store.records import Document

    records = []
    for path in paths:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    records.append(parse_located(json.loads(line), Document(str(path)), f"{path}, line {number}"))
    with open_database(db) as database:
        notice(f"Added {save_located(database, records).total():,} contexts.")
