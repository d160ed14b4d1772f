-- Problems that a deleted work had opened, for those who still have its submissions to read.
CREATE TABLE opened_problems (
    user    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    problem TEXT NOT NULL REFERENCES problems ON DELETE CASCADE,
    PRIMARY KEY (user, problem)
) STRICT, WITHOUT ROWID;
