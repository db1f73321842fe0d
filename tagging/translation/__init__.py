"""Translations for senses and contexts, and the repair of machine translations."""
