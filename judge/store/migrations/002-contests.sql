CREATE TABLE contests (
    id           TEXT PRIMARY KEY,
    title        TEXT NOT NULL,
    start        INTEGER NOT NULL,
    duration     INTEGER NOT NULL,
    freeze       INTEGER NOT NULL,  -- How long before the end.
    zone         TEXT NOT NULL,
    rules        INTEGER NOT NULL,  -- 0 ICPC, 1 IOI.
    penalty      INTEGER NOT NULL,
    languages    TEXT NOT NULL,  -- JSON; empty for all.
    classes      TEXT NOT NULL,  -- JSON.
    open         INTEGER NOT NULL,
    has_ghosts   INTEGER NOT NULL,
    thawed       INTEGER NOT NULL,
    sources_open INTEGER NOT NULL,
    created_at   INTEGER NOT NULL
) STRICT;

CREATE TABLE contest_problems (
    contest  TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    position INTEGER NOT NULL,
    label    TEXT NOT NULL,
    problem  TEXT REFERENCES problems ON DELETE SET NULL,
    title    TEXT NOT NULL,  -- Shown while there is no local problem.
    PRIMARY KEY (contest, position)
) STRICT, WITHOUT ROWID;

-- Whoever was named, was given a status or has submitted. Other members of the contest's classes have no row.
CREATE TABLE contest_entrants (
    contest TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    user    INTEGER NOT NULL REFERENCES users,
    named   INTEGER NOT NULL DEFAULT 0,
    status  INTEGER NOT NULL DEFAULT 0,  -- 0 official, 1 unofficial, 2 disqualified.
    PRIMARY KEY (contest, user)
) STRICT, WITHOUT ROWID;

-- Contests may share a problem, so a submission may belong to several; submissions.contest is the one to show.
CREATE TABLE contest_submissions (
    contest      TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    submission   INTEGER NOT NULL REFERENCES submissions,
    virtual_only INTEGER NOT NULL DEFAULT 0,  -- Not upsolving: another contest's freeze may cover its verdict.
    PRIMARY KEY (contest, submission)
) STRICT, WITHOUT ROWID;
CREATE INDEX contests_by_submission ON contest_submissions (submission);

-- A copy of the group scores apart from the results, which are ten times their size.
CREATE INDEX judgings_groups ON judgings (id, groups);

CREATE TABLE ghosts (
    contest      TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    position     INTEGER NOT NULL,
    id           TEXT NOT NULL,
    name         TEXT NOT NULL,
    organization TEXT NOT NULL,
    status       INTEGER NOT NULL,
    PRIMARY KEY (contest, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE ghost_attempts (
    contest TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    at      INTEGER NOT NULL,  -- Since the start.
    number  INTEGER NOT NULL,
    ghost   INTEGER NOT NULL,  -- A position, as is the problem.
    problem INTEGER NOT NULL,
    verdict TEXT,
    score   REAL NOT NULL,
    PRIMARY KEY (contest, at, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE clarifications (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    contest     TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    problem     TEXT NOT NULL,  -- Empty for a general one.
    asker       INTEGER REFERENCES users,  -- Null for an announcement.
    question    TEXT NOT NULL,
    asked_at    INTEGER NOT NULL,
    answer      TEXT NOT NULL,
    answered_at INTEGER,
    public      INTEGER NOT NULL
) STRICT;
CREATE INDEX clarifications_by_contest ON clarifications (contest);

CREATE TABLE virtual_runs (
    contest    TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    user       INTEGER NOT NULL REFERENCES users,
    started_at INTEGER NOT NULL,
    ends_at    INTEGER NOT NULL,
    PRIMARY KEY (contest, user)
) STRICT, WITHOUT ROWID;
