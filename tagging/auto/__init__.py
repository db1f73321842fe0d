"""The default method: the encoder, the dictionary, the contexts among themselves, and answers, all heard together."""
