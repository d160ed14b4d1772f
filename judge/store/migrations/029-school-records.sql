ALTER TABLE users ADD COLUMN email TEXT NOT NULL DEFAULT '' COLLATE NOCASE;
ALTER TABLE users ADD COLUMN student_number TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN platform_id TEXT NOT NULL DEFAULT '';
-- An address decides whose account a provider's sign-in opens.
CREATE UNIQUE INDEX IF NOT EXISTS users_by_email ON users (email) WHERE email != '';

-- A place in a class that waits for its owner's yes.
CREATE TABLE invitations (
    class      TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    user       INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    role       INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (user, class)
) STRICT, WITHOUT ROWID;
