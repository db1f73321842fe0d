"""Command-line options of every command that harvests."""

from typing import Annotated

import typer

from harvest.limits import MOST

LimitOption = Annotated[
    int, typer.Option("--limit", min=1, max=MOST, help="The most contexts for each word, sampled across the source.")
]
PerDocumentOption = Annotated[
    int, typer.Option("--per-document", min=1, max=MOST, help="The most contexts for each word from one document.")
]
PagesOption = Annotated[
    int, typer.Option("--pages", min=1, max=10_000, help="The most pages that a search reads for each word.")
]
EndpointOption = Annotated[
    str | None,
    typer.Option(
        "--endpoint",
        metavar="URL",
        envvar="SENSEMILL_ENDPOINT",
        help="The api.php of a MediaWiki. By default, Wikipedia in the dictionary's language.",
    ),
]
ContactOption = Annotated[
    str | None,
    typer.Option(
        "--contact",
        envvar="SENSEMILL_CONTACT",
        help="Your e-mail address or web page, sent with each request. Wikipedia allows 20 times the rate with one.",
    ),
]
