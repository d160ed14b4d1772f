-- The teacher who may change a problem, beside the admins.
CREATE TABLE problem_owners (
    problem TEXT PRIMARY KEY REFERENCES problems ON DELETE CASCADE,
    user    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
