CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    source TEXT NOT NULL,
    title TEXT NOT NULL,
    date TEXT NOT NULL,
    revision TEXT NOT NULL,
    licence TEXT NOT NULL,
    origin TEXT NOT NULL  -- the full path of the file, or the wiki or site, that it first came through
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

-- What servers answered, so that nothing is fetched twice and an interrupted harvest resumes.
CREATE TABLE replies (
    request TEXT PRIMARY KEY,
    body BLOB NOT NULL,  -- zlib
    fetched_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
) STRICT;

CREATE TABLE searches (
    word TEXT NOT NULL,
    endpoint TEXT NOT NULL,
    query TEXT NOT NULL,
    sense TEXT,  -- the key of the sense it was aimed at; null for the bare noun
    found TEXT NOT NULL,  -- JSON: the pages' URLs, best first, as in documents.source
    PRIMARY KEY (word, endpoint, query)
) STRICT;

-- The pages of the open web that were asked for: what was read from each, or why it failed.
CREATE TABLE pages (
    url TEXT PRIMARY KEY,
    named INTEGER NOT NULL CHECK (named IN (0, 1)),  -- the user named its host, so a retry may go to a private address
    kind TEXT NOT NULL CHECK (kind IN ('page', 'sitemap', 'index', 'failure')),
    address TEXT NOT NULL,  -- where redirects led
    reason TEXT NOT NULL,  -- of a failure
    not_before REAL NOT NULL,  -- Unix time until which the server asked to be left alone
    content BLOB NOT NULL,  -- zlib, JSON: title, date, licence, main text and links
    fetched_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
) STRICT;

CREATE INDEX failed_pages ON pages (url) WHERE kind = 'failure';
