"""What a licence asks an export to say of an example, beside its source."""

import re

CHANGES = "Each example is one sentence cut from its source, with markup and footnote marks removed and a sense added."

_CREATIVE_COMMONS = re.compile(r"CC[ -](BY(?:-NC)?(?:-SA|-ND)?)[ -](\d\.\d)", re.IGNORECASE)


def licence_link(licence: str) -> str | None:
    """The address of a licence that is given by its address or by a Creative Commons short name."""
    if link := re.search(r"https?://[^\s)>]+", licence):
        return link[0]
    if name := _CREATIVE_COMMONS.search(licence):
        return f"https://creativecommons.org/licenses/{name[1].lower()}/{name[2]}/"
    return None
