-- A row counts only while its judging and its revision are the present ones.
CREATE TABLE explanations (
    submission   INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
    judging      INTEGER NOT NULL,
    revision     TEXT NOT NULL,  -- A hash of the problem's definition and tests.
    explanation  TEXT NOT NULL,  -- JSON of Explanation, or JSON's null when nothing was found.
    public_input BLOB,           -- Its counterexample, when that is minimal and owes nothing to a hidden test.
    released     INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX explanations_by_input ON explanations (revision, public_input) WHERE public_input IS NOT NULL;

CREATE TABLE explanation_rules (
    problem      TEXT PRIMARY KEY REFERENCES problems ON DELETE CASCADE,
    enabled      INTEGER NOT NULL,
    hidden_tests INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- What a visualizer made of one input in one language.
CREATE TABLE drawings (
    token      TEXT PRIMARY KEY,  -- Random: whoever has been given it may fetch the frames.
    problem    TEXT NOT NULL REFERENCES problems ON DELETE CASCADE,
    visualizer TEXT NOT NULL,
    input      TEXT NOT NULL,
    language   TEXT NOT NULL,
    captions   TEXT NOT NULL,  -- JSON, by picture and step.
    UNIQUE (problem, visualizer, input, language)
) STRICT;

CREATE TABLE frames (
    drawing TEXT NOT NULL REFERENCES drawings ON DELETE CASCADE,
    picture INTEGER NOT NULL,
    step    INTEGER NOT NULL,
    svg     BLOB NOT NULL,
    UNIQUE (drawing, picture, step)
) STRICT;
