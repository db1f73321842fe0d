"""Saved web pages: single HTML files, and WARC and WET archives (ISO 28500)."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from fastwarc.stream_io import BrotliReader, ChunkedReader, GzipReader, ZstdReader
from fastwarc.warc import ArchiveIterator, WarcRecordType

from harvest.addresses import site_of
from harvest.formats.file import CorpusFile
from harvest.html import MAX_PAGE_BYTES, PageError, WebPage, decode_page
from harvest.maintext import prose_lines
from harvest.sampling import Text
from store.errors import InputError
from store.records import Document

_HTML = ("text/html", "application/xhtml+xml")
_DECOMPRESSORS: dict[str, Any] = {"gzip": GzipReader, "x-gzip": GzipReader, "br": BrotliReader, "zstd": ZstdReader}
_CHUNK_SIZE = re.compile(rb"[0-9a-fA-F]+(?:;.*)?\r\n")
_PLAIN = re.compile(rb"(?:\xef\xbb\xbf)?\s*<[\t\r\n -~]{8}")


def read_html(file: CorpusFile) -> Iterator[Text]:
    try:
        page = WebPage(decode_page(file.head + file.stream.read(4 * MAX_PAGE_BYTES)))
    except PageError as error:
        file.skipped[f"a page that {error}"] += 1
        return
    # Pages that lie in one folder and do not say where they come from are taken for one site's.
    site = site_of(page.url) or f"{file.name.rpartition('/')[0]}/"
    yield Text(page.document(file.name, licence=file.licence), page.text(file.may_match), site)


def read_warc(file: CorpusFile) -> Iterator[Text]:
    """Each page that was fetched with success, and each text that was made from one."""
    wanted = WarcRecordType.response | WarcRecordType.resource | WarcRecordType.conversion
    stream = file.rewound()
    try:
        for record in ArchiveIterator(stream, wanted, parse_http=False, stream_detect=False):
            try:
                if text := _read_record(record, file):
                    yield text
            except PageError as error:
                file.skipped[f"a page that {error}"] += 1
    except (OSError, ValueError) as error:
        raise InputError(f"{file.name} is a damaged or incomplete WARC file ({error}). Get it again.") from error
    if not stream.tail.endswith(b"\r\n\r\n"):  # every record ends so
        raise InputError(f"{file.name} is an incomplete WARC file. Get it again.")


def _read_record(record: Any, file: CorpusFile) -> Text | None:
    content_type = record.headers.get("Content-Type", "")
    try:
        if record.is_http:
            record.parse_http(auto_decode="none", quirks_mode=True)
            if record.http_headers.status_code != 200:
                return None
            content_type = record.http_headers.get("Content-Type", "")
        kind = content_type.partition(";")[0].strip().lower()
        kind = kind or record.headers.get("WARC-Identified-Payload-Type", "")
        if kind not in (*_HTML, "text/plain"):
            return None
        data = record.reader.read(MAX_PAGE_BYTES + 1)
        if record.is_http and len(data) <= MAX_PAGE_BYTES:
            data = _payload(data, record.http_headers)
    except (OSError, ValueError) as error:
        raise PageError("is damaged") from error
    if len(data) > MAX_PAGE_BYTES:
        raise PageError(f"has more than {MAX_PAGE_BYTES >> 20} MB")
    # WARC 1.0's grammar put angle brackets round the address, and wget follows it.
    url, date = record.headers.get("WARC-Target-URI", "").strip("<>"), record.headers.get("WARC-Date", "")[:10]
    if not site_of(url):  # a crawler's own log
        return None
    content = decode_page(data, content_type)
    if kind in _HTML:
        page = WebPage(content, url)
        return Text(page.document(date=date, licence=file.licence), page.text(file.may_match), site_of(url))
    if not record.is_http:  # a WET record: the page's title, then a line for each block
        title, _, content = content.partition("\n")
        body = prose_lines([title, *content.splitlines()]) if file.may_match(title + "\n" + content) else ""
        return Text(Document(url, title.strip()[:500], date, licence=file.licence), body, site_of(url))
    return Text(Document(url, date=date, licence=file.licence), content.replace("\r\n", "\n"), site_of(url))


def _payload(data: bytes, headers: Any) -> bytes:
    """The body without its encodings. Some crawlers store it decoded and leave the headers as they were.

    The iterator could decode it, but one body that does not fit its headers would then end the whole archive.
    """
    if "chunked" in headers.get("Transfer-Encoding", "").lower() and _CHUNK_SIZE.match(data):
        data = ChunkedReader(BytesIO(data)).read(MAX_PAGE_BYTES + 1)
    reader = _DECOMPRESSORS.get(headers.get("Content-Encoding", "").strip().lower())
    if reader and not _PLAIN.match(data):
        return bytes(reader(BytesIO(data)).read(MAX_PAGE_BYTES + 1))
    return data
