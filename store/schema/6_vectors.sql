-- The encoder's output, kept so that nothing is encoded twice. It can all be worked out again.
CREATE TABLE vectors (
    word TEXT NOT NULL,
    key BLOB NOT NULL,  -- a digest of the text that was encoded
    encoder TEXT NOT NULL,
    context INTEGER REFERENCES contexts ON DELETE CASCADE,  -- null for a definition
    vector BLOB NOT NULL,
    UNIQUE (word, encoder, key)
) STRICT;

CREATE INDEX vectors_by_context ON vectors (context);
