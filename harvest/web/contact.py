"""The operator's contact, which Wikimedia wants in every request.

It is kept with the user's settings and not in the database, which gets passed around.
"""

import sys

from platformdirs import user_config_path

from harvest.terminal import notice


def operator_contact(given: str | None = None) -> str:
    """`given`, or else the contact on file. At a terminal it is asked for once; an empty answer also counts."""
    path = user_config_path("sensemill", appauthor=False) / "contact.txt"
    if given is not None:
        return given.strip()
    if path.exists():
        return path.read_text(encoding="utf-8-sig", errors="replace").strip()
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        return ""
    notice("Wikipedia lets a program work 20 times as fast if its requests say how to reach the person who runs it.")
    print("Your e-mail address or web page, to send to wikis (Enter for none): ", end="", file=sys.stderr, flush=True)
    contact = sys.stdin.readline().strip()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{contact}\n", encoding="utf-8")
    notice(f"Saved in {path}.")
    return contact
