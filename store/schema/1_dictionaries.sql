CREATE TABLE dictionaries (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    language TEXT NOT NULL
) STRICT;

-- Nouns and senses are never deleted, so whatever points at one is still right when it is loaded again.
CREATE TABLE nouns (
    id INTEGER PRIMARY KEY,  -- rises in the order of loading, which decides a word's default inventory
    word TEXT NOT NULL,
    dictionary INTEGER NOT NULL REFERENCES dictionaries,
    size INTEGER,  -- its listed senses, edits counted; null once the dictionary has lost the word
    chosen INTEGER NOT NULL DEFAULT 0 CHECK (chosen IN (0, 1)),  -- by `harvest use`
    in_use INTEGER NOT NULL CHECK (in_use IN (0, 1)),  -- follows from the columns above; kept so that counting is quick
    UNIQUE (word, dictionary)
) STRICT;

CREATE INDEX nouns_by_dictionary ON nouns (dictionary, in_use, size);

-- What one part of a dictionary says of a noun. Webster's volumes and its Supplement are parts.
CREATE TABLE entries (
    noun INTEGER NOT NULL REFERENCES nouns,
    part TEXT NOT NULL,
    details TEXT,  -- JSON: plurals, variants, phrases, and the lemma of a name
    PRIMARY KEY (noun, part)
) STRICT, WITHOUT ROWID;

CREATE TABLE senses (
    id INTEGER PRIMARY KEY,
    noun INTEGER NOT NULL REFERENCES nouns,
    key TEXT NOT NULL,  -- the id that users see
    part TEXT NOT NULL,
    position INTEGER NOT NULL,  -- within its part
    definition TEXT NOT NULL,
    details TEXT,  -- JSON: the other fields of a Sense, where they are set
    retired INTEGER NOT NULL DEFAULT 0 CHECK (retired IN (0, 1)),  -- gone from the dictionary as last loaded
    UNIQUE (noun, key)
) STRICT;

-- The one entry that each word is tagged against.
CREATE VIEW inventory AS SELECT id, word, dictionary, size FROM nouns WHERE in_use;
