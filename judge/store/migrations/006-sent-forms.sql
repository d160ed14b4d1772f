-- Digests of forms that were answered with a page, which a browser sends again when it reloads.
CREATE TABLE sent_forms (
    digest  TEXT PRIMARY KEY,
    sent_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
