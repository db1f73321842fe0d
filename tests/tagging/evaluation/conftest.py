"""Methods are evaluated on the made-up noun that they are tested on."""

from tests.tagging.papers.conftest import bat, make_contexts, store  # noqa: F401
