"""Searching the web through a SearXNG instance: https://docs.searxng.org/dev/search_api.html"""

import json
from urllib.parse import urlencode

from harvest.addresses import typed_address, web_address
from harvest.http import Client, FetchError
from store.database import Database
from store.errors import NetworkError
from store.web import load_reply, save_reply

MOST_RESULT_PAGES = 30


class Searxng:
    """Every answer is kept in the database. With `refresh`, searches are asked anew."""

    def __init__(self, instance: str, client: Client, db: Database, *, refresh: bool = False) -> None:
        self.endpoint = typed_address(instance).partition("?")[0].rstrip("/").removesuffix("/search") + "/search"
        self._client = client
        self._db = db
        self._refresh = refresh

    def search(self, query: str, language: str, count: int) -> list[str]:
        """The addresses of the best `count` results. No total is given, so a page with nothing new is the last."""
        found: dict[str, None] = {}
        for number in range(1, MOST_RESULT_PAGES + 1):
            size = len(found)
            found |= dict.fromkeys(self._results(query, language, number))
            if not size < len(found) < count:
                break
        return [*found][:count]

    def _results(self, query: str, language: str, number: int) -> list[str]:
        parameters = {"q": query, "language": language, "pageno": str(number), "format": "json"}
        request = f"{self.endpoint}?{urlencode(parameters)}"
        kept = None if self._refresh else load_reply(self._db, request)
        body = kept or self._get(parameters)
        try:
            reply = json.loads(body)
            links = [result["url"] for result in reply["results"] if isinstance(result.get("url"), str)]
            silent = ", ".join(map(_engine, reply.get("unresponsive_engines", ())))
        except (ValueError, RecursionError, LookupError, TypeError, AttributeError) as error:
            raise NetworkError(f"{self.endpoint} does not answer as SearXNG does. Check the address.") from error
        # When its engines fail, SearXNG answers 200 with no results, which must not be kept as "nothing found".
        if silent and not links:
            if number == 1 and " " not in query:
                raise NetworkError(f"{self.endpoint} got nothing from its engines: {silent[:300]}. Try again later.")
        elif kept is None:
            save_reply(self._db, request, body)
        return [*filter(None, map(web_address, links))]

    def _get(self, parameters: dict[str, str]) -> bytes:
        try:
            return self._client.get(self.endpoint, parameters)
        except FetchError as error:
            if error.status == 403:
                raise NetworkError(
                    f"{self.endpoint} gives no JSON. Add json to search.formats in the instance's settings.yml."
                ) from error
            raise


def _engine(entry: list[str]) -> str:
    return f"{entry[0]} ({entry[1]})"
