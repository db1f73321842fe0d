CREATE TABLE answers (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),  -- travels with it, so it is imported only once
    context INTEGER NOT NULL REFERENCES contexts,
    noun INTEGER NOT NULL REFERENCES nouns,  -- the inventory it was given under
    verdict TEXT NOT NULL CHECK (verdict IN ('sense', 'none', 'name', 'not-noun', 'junk', 'unclear')),
    sense INTEGER REFERENCES senses,
    annotator TEXT NOT NULL,
    manner TEXT NOT NULL DEFAULT 'single' CHECK (manner IN ('single', 'group', 'ruling')),
    given_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%f000+00:00', 'now')),
    CHECK ((verdict = 'sense') = (sense IS NOT NULL))
) STRICT;

CREATE INDEX answers_by_noun ON answers (noun, context);
CREATE INDEX answers_by_context ON answers (context);
CREATE INDEX answers_by_sense ON answers (sense);

CREATE TRIGGER answers_are_append_only BEFORE UPDATE ON answers
BEGIN
    SELECT RAISE(ABORT, 'answers are append-only');
END;

-- Undoing an answer adds a row here and leaves the answer on record.
CREATE TABLE retractions (
    answer INTEGER PRIMARY KEY REFERENCES answers ON DELETE CASCADE
) STRICT;

-- Examples that a person wants first in an export, or not at all.
CREATE TABLE picks (
    context INTEGER PRIMARY KEY REFERENCES contexts ON DELETE CASCADE,
    pick TEXT NOT NULL CHECK (pick IN ('pinned', 'rejected'))
) STRICT;

-- A sense has translations from any number of origins. Those a person gave hide the others in that language.
CREATE TABLE translations (
    sense INTEGER NOT NULL REFERENCES senses ON DELETE CASCADE,
    language TEXT NOT NULL,
    origin TEXT NOT NULL,  -- a bilingual dictionary's name, or 'person'
    position INTEGER NOT NULL,  -- the usual word comes first
    lemma TEXT NOT NULL,  -- empty where a person said that the sense has no translation
    gender TEXT NOT NULL,
    plural TEXT NOT NULL,
    PRIMARY KEY (sense, language, origin, position)
) STRICT, WITHOUT ROWID;
