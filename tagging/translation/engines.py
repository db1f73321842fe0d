"""Getting a machine translation, line for line, from Apertium or a LibreTranslate server."""

import json
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from dictionaries.bilingual.languages import long_code
from harvest.terminal import printable, progress
from store.errors import InputError, NetworkError

APERTIUM_LINES = 2000
"""For one run of the program."""
SERVER_LINES, SERVER_CHARACTERS = 25, 2000
"""For one request, unless a single line is longer."""
_REFUSALS = {
    400: "Check that it has this pair of languages, whether it needs a key, and its limit on characters.",
    403: "Give a valid key in $SENSEMILL_TRANSLATE_KEY.",
}


def apertium(lines: Sequence[str], source: str, target: str) -> list[str]:
    if not (program := shutil.which("apertium")):
        raise InputError("Apertium is not installed. Install it and a pair, as in `apt install apertium-eng-spa`.")
    installed = subprocess.run([program, "-l"], capture_output=True, text=True, check=False).stdout.split()
    pairs = f"{long_code(source)}-{long_code(target)}", f"{source}-{target}"
    if not (pair := next((pair for pair in pairs if pair in installed), None)):
        raise InputError(f"Apertium has no pair {pairs[0]}. Install it, or give a file of translations.")

    def translate(batch: Sequence[str]) -> list[str]:
        # Only an empty line keeps it from moving words from one line to the next.
        text = "".join(f"{' '.join(printable(line).split())}\n\n" for line in batch)
        done = subprocess.run([program, "-u", pair], input=text.encode(), capture_output=True, check=False)
        translated = re.split(r"\n\s*?\n", done.stdout.decode(errors="replace"))[:-1]
        if done.returncode or len(translated) != len(batch):
            raise InputError(f"Apertium failed: {done.stderr.decode(errors='replace')[-300:] or 'it lost lines.'}")
        return translated

    return _by_batches(lines, translate, APERTIUM_LINES, APERTIUM_LINES * 500)


def libretranslate(lines: Sequence[str], source: str, target: str, server: str, key: str | None = None) -> list[str]:
    from harvest.http import Client, FetchError, Pace

    url = f"{server.rstrip('/').removesuffix('/translate')}/translate"
    options = {"source": source, "target": target, "format": "text"} | ({"api_key": key} if key else {})

    def translate(batch: Sequence[str]) -> list[str]:
        try:
            translated = json.loads(client.post(url, {"q": [*batch], **options}))["translatedText"]
        except FetchError as error:
            if error.status not in _REFUSALS:
                raise
            raise NetworkError(f"{url} refuses to translate ({error.status}). {_REFUSALS[error.status]}") from error
        except (LookupError, RecursionError, TypeError, ValueError):
            translated = None
        if not (isinstance(translated, list) and [*map(type, translated)] == [str] * len(batch)):
            raise NetworkError(f"{url} does not answer as LibreTranslate does. Check the address.")
        return translated

    with closing(Client(Pace())) as client:
        return _by_batches(lines, translate, SERVER_LINES, SERVER_CHARACTERS)


def _by_batches(
    lines: Sequence[str], translate: Callable[[Sequence[str]], list[str]], most: int, characters: int
) -> list[str]:
    """Each translation is one line. Empty and repeated lines are not sent."""
    batches = [*_batches([line for line in dict.fromkeys(lines) if printable(line).strip()], most, characters)]
    translated: dict[str, str] = {}
    for batch in progress(batches, "Translating", len(batches)):
        translated |= zip(batch, translate(batch), strict=True)
    return [" ".join(printable(translated.get(line, "")).encode(errors="replace").decode().split()) for line in lines]


def _batches(lines: Sequence[str], most: int, characters: int) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for line in lines:
        if batch and (len(batch) == most or size + len(line) > characters):
            yield batch
            batch, size = [], 0
        batch.append(line)
        size += len(line)
    if batch:
        yield batch
