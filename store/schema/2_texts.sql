CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    source TEXT NOT NULL,
    title TEXT NOT NULL,
    date TEXT NOT NULL,
    revision TEXT NOT NULL,
    licence TEXT NOT NULL
) STRICT;

-- A sentence is stored once, however many nouns it holds.
CREATE TABLE sentences (
    id INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents,
    key BLOB NOT NULL,  -- a digest of the three texts
    text TEXT NOT NULL,
    before TEXT NOT NULL,
    after TEXT NOT NULL,
    UNIQUE (document, key)
) STRICT;

CREATE TABLE contexts (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,  -- the id that users see: theirs, or derived from the content, so equal in any database
    word TEXT NOT NULL,
    sentence INTEGER NOT NULL REFERENCES sentences,
    start INTEGER NOT NULL CHECK (start >= 0),
    stop INTEGER NOT NULL CHECK (stop > start),
    is_name INTEGER NOT NULL CHECK (is_name IN (0, 1)),
    targeted INTEGER NOT NULL CHECK (targeted IN (0, 1))
) STRICT;

CREATE INDEX contexts_by_word ON contexts (word, key);
CREATE INDEX contexts_by_sentence ON contexts (sentence);

-- The articles that a word's disambiguation page names.
CREATE TABLE articles (
    word TEXT NOT NULL,
    url TEXT NOT NULL,
    position INTEGER NOT NULL,
    title TEXT NOT NULL,
    licence TEXT NOT NULL,
    lead TEXT NOT NULL,
    is_name INTEGER NOT NULL CHECK (is_name IN (0, 1)),
    description TEXT NOT NULL,
    PRIMARY KEY (word, url)
) STRICT;
