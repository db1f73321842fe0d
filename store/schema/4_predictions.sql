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

-- The last `tag run` of each entry.
CREATE TABLE runs (
    noun INTEGER PRIMARY KEY REFERENCES nouns,
    settings TEXT NOT NULL,  -- JSON
    digest TEXT NOT NULL  -- of all that the predictions were made from; empty once they have to be made again
) STRICT;

-- The LSA space of each language, kept so that new contexts are folded in and old labels stay.
CREATE TABLE spaces (
    language TEXT PRIMARY KEY,
    contexts INTEGER NOT NULL,  -- how many the language had at the fitting
    arrays BLOB NOT NULL  -- NumPy's .npz
) STRICT;
