-- Times are milliseconds since 1970 in UTC.

CREATE TABLE options (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE changes (
    topic  TEXT PRIMARY KEY,
    serial INTEGER NOT NULL UNIQUE
) STRICT, WITHOUT ROWID;

CREATE TABLE admin_actions (
    id     INTEGER PRIMARY KEY,
    at     INTEGER NOT NULL,
    admin  TEXT,  -- Null for the command line.
    action TEXT NOT NULL
) STRICT;

CREATE TABLE users (
    id            INTEGER PRIMARY KEY,
    name          TEXT NOT NULL UNIQUE COLLATE NOCASE,
    display_name  TEXT NOT NULL,
    class_name    TEXT NOT NULL DEFAULT '',
    password_hash TEXT NOT NULL,
    admin         INTEGER NOT NULL DEFAULT 0,
    disabled      INTEGER NOT NULL DEFAULT 0,
    created_at    INTEGER NOT NULL
) STRICT;

CREATE TABLE sessions (
    hash       TEXT PRIMARY KEY,
    user       INTEGER NOT NULL REFERENCES users,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_by_user ON sessions (user);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);

CREATE TABLE tokens (
    id         INTEGER PRIMARY KEY,
    hash       TEXT NOT NULL UNIQUE,
    user       INTEGER NOT NULL REFERENCES users,
    label      TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX tokens_by_user ON tokens (user);

-- Test data and package files, in chunks so that any size passes through in little memory.
CREATE TABLE contents (
    hash      TEXT PRIMARY KEY,
    size      INTEGER,  -- Null until the last chunk is in.
    stored_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE chunks (
    hash     TEXT NOT NULL REFERENCES contents ON DELETE CASCADE,
    position INTEGER NOT NULL,
    bytes    BLOB NOT NULL,
    UNIQUE (hash, position)
) STRICT;

CREATE TABLE problems (
    id           TEXT PRIMARY KEY,
    title        TEXT NOT NULL,
    titles       TEXT NOT NULL,  -- JSON, by language.
    time_limit   INTEGER NOT NULL,
    memory_limit INTEGER NOT NULL,
    hidden       INTEGER NOT NULL DEFAULT 0,
    bundle       TEXT,  -- For a bundled problem, the version that was installed.
    definition   TEXT NOT NULL  -- JSON of problems::Definition; the title and limits above repeat it for lists.
) STRICT;

CREATE TABLE problem_files (
    problem TEXT NOT NULL REFERENCES problems ON DELETE CASCADE,
    key     TEXT NOT NULL,
    hash    TEXT NOT NULL REFERENCES contents,
    PRIMARY KEY (problem, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX problem_files_by_hash ON problem_files (hash);

CREATE TABLE tests (
    id       INTEGER PRIMARY KEY,
    problem  TEXT NOT NULL REFERENCES problems ON DELETE CASCADE,
    name     TEXT NOT NULL,
    sample   INTEGER NOT NULL,
    added_at INTEGER,  -- Null for the package's own tests, which importing again replaces.
    info     TEXT NOT NULL,  -- JSON of problems::TestInfo.
    input    TEXT NOT NULL REFERENCES contents,
    answer   TEXT NOT NULL REFERENCES contents,
    UNIQUE (problem, name)
) STRICT;
CREATE INDEX tests_by_input ON tests (input);
CREATE INDEX tests_by_answer ON tests (answer);

CREATE TABLE submissions (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    user         INTEGER NOT NULL REFERENCES users,
    problem      TEXT NOT NULL REFERENCES problems,
    contest      TEXT,
    language     TEXT NOT NULL,
    submitted_at INTEGER NOT NULL,
    once         TEXT UNIQUE,  -- Recognises a form that is sent twice.
    judging      INTEGER REFERENCES judgings,  -- The finished one that counts.
    verdict      TEXT,  -- The admin's when overridden, else that judging's; so is the score.
    score        REAL NOT NULL DEFAULT 0,
    overridden   INTEGER NOT NULL DEFAULT 0,
    ignored      INTEGER NOT NULL DEFAULT 0,
    reason       TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX submissions_by_user ON submissions (user);
CREATE INDEX submissions_by_problem ON submissions (problem);
CREATE INDEX submissions_by_contest ON submissions (contest) WHERE contest IS NOT NULL;
CREATE INDEX submissions_by_language ON submissions (language);
CREATE INDEX submissions_by_verdict ON submissions (verdict);
CREATE INDEX submissions_by_problem_verdict ON submissions (problem, verdict);
CREATE INDEX submissions_by_problem_language ON submissions (problem, language);
CREATE INDEX submissions_by_verdict_language ON submissions (verdict, language);
CREATE INDEX submissions_by_problem_verdict_language ON submissions (problem, verdict, language);
CREATE INDEX submissions_by_progress ON submissions (user, problem, verdict, ignored);

CREATE TABLE sources (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    bytes      BLOB NOT NULL
) STRICT;

CREATE TABLE rejudges (
    id         INTEGER PRIMARY KEY,
    scope      TEXT NOT NULL,
    state      INTEGER NOT NULL,  -- 0 preview, 1 applied, 2 discarded.
    created_at INTEGER NOT NULL
) STRICT;

-- The unfinished rows are the queue.
CREATE TABLE judgings (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    submission  INTEGER NOT NULL REFERENCES submissions,
    rejudge     INTEGER REFERENCES rejudges,
    replaces    INTEGER REFERENCES judgings,  -- The one that counted when this rejudge was asked for.
    turn        INTEGER NOT NULL DEFAULT 0,
    failures    INTEGER NOT NULL DEFAULT 0,
    queued_at   INTEGER NOT NULL,
    started_at  INTEGER,
    finished_at INTEGER,
    verdict     TEXT,
    score       REAL,
    time        INTEGER,
    memory      INTEGER,
    groups      TEXT,  -- JSON of the result's group scores, which standings read without the rest.
    result      TEXT   -- JSON of Result.
) STRICT;
CREATE INDEX judgings_by_submission ON judgings (submission);
CREATE INDEX judgings_by_rejudge ON judgings (rejudge, finished_at) WHERE rejudge IS NOT NULL;
CREATE INDEX judgings_by_replaced ON judgings (replaces) WHERE replaces IS NOT NULL;
CREATE INDEX submissions_by_judging ON submissions (judging);
CREATE INDEX queue ON judgings (rejudge, turn) WHERE finished_at IS NULL;
