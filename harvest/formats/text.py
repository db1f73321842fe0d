"""Plain text."""

from collections.abc import Iterator

from harvest.formats.file import PART, CorpusFile
from harvest.sampling import Text
from store.records import Document


def read_plain(file: CorpusFile) -> Iterator[Text]:
    document = Document(file.name, licence=file.licence)
    part: list[str] = []
    size = 0
    for line in file.lines():
        part.append(line)
        size += len(line) + 1
        if size > (PART if not line.strip() else 2 * PART if line.endswith(".") else 4 * PART):
            yield Text(document, "\n".join(part))
            part, size = [], 0
    if part:
        yield Text(document, "\n".join(part))
