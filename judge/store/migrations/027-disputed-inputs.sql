-- Inputs on which most accepted programs disagree with the solution, for the teacher. `revision` is as in explanations.
CREATE TABLE disputed_inputs (
    problem  TEXT NOT NULL REFERENCES problems ON DELETE CASCADE,
    revision TEXT NOT NULL,
    input    BLOB NOT NULL,
    expected BLOB NOT NULL,
    output   BLOB NOT NULL,
    against  INTEGER NOT NULL,
    votes    INTEGER NOT NULL,
    PRIMARY KEY (problem, input)
) STRICT;
