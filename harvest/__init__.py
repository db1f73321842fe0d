"""From documents to contexts: sources, sentences, finding the noun, duplicates."""
