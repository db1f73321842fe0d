"""The licences of the stored documents."""

from store.database import Database


def list_licences(db: Database) -> list[str]:
    """Each once. The empty one stands for documents that state none."""
    return [licence for (licence,) in db.execute("SELECT DISTINCT licence FROM documents ORDER BY 1")]
