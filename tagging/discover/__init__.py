"""`tag discover`: the senses that a dictionary lacks."""
