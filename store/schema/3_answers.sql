CREATE TABLE answers (
    id INTEGER PRIMARY KEY,
    context INTEGER NOT NULL REFERENCES contexts,
    noun INTEGER NOT NULL REFERENCES nouns,  -- the inventory it was given under
    verdict TEXT NOT NULL CHECK (verdict IN ('sense', 'none', 'name', 'not-noun', 'junk', 'unclear')),
    sense INTEGER REFERENCES senses,
    annotator TEXT NOT NULL,
    given_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ', 'now')),
    CHECK ((verdict = 'sense') = (sense IS NOT NULL))
) STRICT;

CREATE INDEX answers_by_noun ON answers (noun, context);
CREATE INDEX answers_by_context ON answers (context);
CREATE INDEX answers_by_sense ON answers (sense);

CREATE TRIGGER answers_are_append_only BEFORE UPDATE ON answers
BEGIN
    SELECT RAISE(ABORT, 'answers are append-only');
END;
