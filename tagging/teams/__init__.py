"""Several annotators: how far they agree, and carrying their answers between databases."""
