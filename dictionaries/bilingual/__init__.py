"""Readers of bilingual dictionaries, each filling the same draft."""
