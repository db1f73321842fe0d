"""From contexts to a lexicon: scorers, bootstrapping, review, evaluation, exports."""
