CREATE TABLE dictionaries (
    id INTEGER PRIMARY KEY,  -- rises in the order of loading, which decides a word's default inventory
    name TEXT NOT NULL UNIQUE,
    language TEXT NOT NULL
) STRICT;

CREATE TABLE nouns (
    id INTEGER PRIMARY KEY,
    word TEXT NOT NULL,
    dictionary INTEGER NOT NULL REFERENCES dictionaries,
    lemma TEXT NOT NULL,
    details TEXT,  -- JSON: plurals, variants, phrases
    UNIQUE (word, dictionary)
) STRICT;

CREATE TABLE senses (
    id INTEGER PRIMARY KEY,
    noun INTEGER NOT NULL REFERENCES nouns,
    key TEXT NOT NULL,  -- the id that users see
    position INTEGER NOT NULL,
    definition TEXT NOT NULL,
    details TEXT,  -- JSON: the other fields of a Sense
    UNIQUE (noun, key)
) STRICT;

-- Words for which a user chose an inventory.
CREATE TABLE choices (
    word TEXT PRIMARY KEY,
    noun INTEGER NOT NULL REFERENCES nouns
) STRICT, WITHOUT ROWID;

-- The one entry that each word is tagged against.
CREATE VIEW inventory AS
SELECT nouns.* FROM nouns
WHERE nouns.id = coalesce(
    (SELECT noun FROM choices WHERE choices.word = nouns.word),
    (SELECT first.id FROM nouns AS first WHERE first.word = nouns.word ORDER BY first.dictionary LIMIT 1)
);
