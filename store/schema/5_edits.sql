-- A person's changes to an entry. They lie over the dictionary's senses, so loading it again keeps them.
CREATE TABLE edits (
    id INTEGER PRIMARY KEY,
    noun INTEGER NOT NULL REFERENCES nouns,
    summary TEXT NOT NULL,
    annotator TEXT NOT NULL,
    made_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
) STRICT;

CREATE INDEX edits_by_noun ON edits (noun);

-- The state in which an edit leaves a sense. The latest holds, so undoing an edit only has to delete it.
CREATE TABLE amendments (
    id INTEGER PRIMARY KEY,
    edit INTEGER REFERENCES edits ON DELETE CASCADE,  -- null for where a split-off sense goes once the split is undone
    sense INTEGER NOT NULL REFERENCES senses,
    wording TEXT,  -- in place of the definition
    hidden INTEGER NOT NULL CHECK (hidden IN (0, 1)),
    merged_into TEXT  -- the key of another sense of the noun
) STRICT;

CREATE INDEX amendments_by_sense ON amendments (sense);
CREATE INDEX amendments_by_edit ON amendments (edit);

-- The answers that were given as part of an edit, and are retracted with it.
CREATE TABLE edit_answers (
    edit INTEGER NOT NULL REFERENCES edits ON DELETE CASCADE,
    answer INTEGER NOT NULL REFERENCES answers ON DELETE CASCADE,
    PRIMARY KEY (edit, answer)
) STRICT, WITHOUT ROWID;

-- An amended sense stays listed although the dictionary lacks it. So a person's own senses are stored as retired.
CREATE VIEW amended_senses AS
SELECT senses.*, edit, wording, coalesce(hidden, 0) AS hidden, merged_into,
    coalesce(NOT hidden AND merged_into IS NULL, NOT retired) AS listed
FROM senses LEFT JOIN amendments ON amendments.id = (SELECT max(id) FROM amendments WHERE sense = senses.id);
