CREATE TABLE school_accounts (
    user        INTEGER PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    issuer      TEXT NOT NULL,
    subject     TEXT NOT NULL,
    label       TEXT NOT NULL,
    by_password INTEGER NOT NULL,
    typed_by    INTEGER,
    tied_at     INTEGER NOT NULL,
    UNIQUE (issuer, subject)
) STRICT;

-- The teacher who gave the account its e-mail address or student number; 0 if several did.
ALTER TABLE users ADD COLUMN record_from INTEGER;
