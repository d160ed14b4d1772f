CREATE TABLE comments (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    submission INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    line       INTEGER NOT NULL,
    writer     TEXT NOT NULL,
    text       TEXT NOT NULL,
    written_at INTEGER NOT NULL,
    unread_by  INTEGER REFERENCES users ON DELETE CASCADE  -- The submission's author, until they have seen it.
) STRICT;
CREATE INDEX comments_by_submission ON comments (submission);
CREATE INDEX unread_comments ON comments (unread_by) WHERE unread_by IS NOT NULL;
