CREATE TABLE predictions (
    noun INTEGER NOT NULL REFERENCES nouns,  -- the inventory it was made under
    context INTEGER NOT NULL REFERENCES contexts ON DELETE CASCADE,
    sense TEXT,  -- a sense's key; null when no listed sense fits
    confidence REAL NOT NULL CHECK (confidence BETWEEN 0 AND 1),
    accepted INTEGER NOT NULL CHECK (accepted IN (0, 1)),
    method TEXT NOT NULL,
    PRIMARY KEY (context, noun)
) STRICT, WITHOUT ROWID;

CREATE INDEX predictions_by_noun ON predictions (noun);
