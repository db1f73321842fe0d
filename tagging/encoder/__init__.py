"""The sense encoder: a small transformer that puts a noun in context and a definition in one space."""
