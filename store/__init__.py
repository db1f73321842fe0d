"""Records, schema, migrations and all SQL."""
