-- Long work that an admin started, such as an import, and what it found.
CREATE TABLE jobs (
    key         TEXT PRIMARY KEY,  -- Random.
    kind        TEXT NOT NULL,
    subject     TEXT NOT NULL,  -- A problem's id, or an upload's name.
    started_at  INTEGER NOT NULL,
    finished_at INTEGER,
    findings    TEXT NOT NULL,  -- JSON, of a struct that the kind decides.
    failure     TEXT NOT NULL DEFAULT 'null'  -- JSON of a Message, or JSON's null.
) STRICT;
CREATE INDEX jobs_by_subject ON jobs (kind, subject, started_at);
