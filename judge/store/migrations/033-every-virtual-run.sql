-- A user keeps each of her runs. Those of one team have the same start.
CREATE TABLE every_virtual_run (
    contest    TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    user       INTEGER NOT NULL REFERENCES users,
    started_at INTEGER NOT NULL,
    ends_at    INTEGER NOT NULL,
    team       INTEGER REFERENCES teams,
    PRIMARY KEY (contest, user, started_at)
) STRICT, WITHOUT ROWID;
INSERT INTO every_virtual_run SELECT contest, user, started_at, ends_at, team FROM virtual_runs;
DROP TABLE virtual_runs;
ALTER TABLE every_virtual_run RENAME TO virtual_runs;
