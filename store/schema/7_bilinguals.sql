-- Bilingual dictionaries, with their own senses. These are aligned with a word's inventory only when it is read.
CREATE TABLE bilinguals (
    id INTEGER PRIMARY KEY,  -- rises in the order of loading
    name TEXT NOT NULL,
    source TEXT NOT NULL,  -- the language of the headwords
    target TEXT NOT NULL,
    UNIQUE (target, name)
) STRICT;

CREATE TABLE bilingual_entries (
    word TEXT NOT NULL,
    bilingual INTEGER NOT NULL REFERENCES bilinguals ON DELETE CASCADE,
    senses TEXT NOT NULL,  -- JSON
    size INTEGER NOT NULL,  -- its senses
    PRIMARY KEY (word, bilingual)
) STRICT, WITHOUT ROWID;

-- The same read backwards: each word of the target language.
CREATE TABLE bilingual_lemmas (
    lemma TEXT NOT NULL,
    bilingual INTEGER NOT NULL REFERENCES bilinguals ON DELETE CASCADE,
    gender TEXT NOT NULL,  -- the one that the dictionary mostly gives it, if any
    headwords TEXT NOT NULL,  -- JSON: the nouns that it translates
    is_adjective INTEGER NOT NULL CHECK (is_adjective IN (0, 1)),
    PRIMARY KEY (lemma, bilingual)
) STRICT, WITHOUT ROWID;

-- "post office" is filed under "post" and under "office".
CREATE TABLE bilingual_compounds (
    part TEXT NOT NULL,
    bilingual INTEGER NOT NULL REFERENCES bilinguals ON DELETE CASCADE,
    word TEXT NOT NULL,
    PRIMARY KEY (part, bilingual, word)
) STRICT, WITHOUT ROWID;
