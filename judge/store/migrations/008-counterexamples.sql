-- A counterexample that is too long for the explanation's JSON, which then holds its start.
ALTER TABLE explanations ADD COLUMN long_input BLOB;
CREATE INDEX explanations_with_long_input ON explanations (submission) WHERE long_input IS NOT NULL;

-- `revision` was a hash of the problem, and becomes its id and its revision's number. Of a problem's hashes, only the
-- one that was stored last can be the present one.
WITH latest AS MATERIALIZED (
    SELECT s.problem, e.revision, max(e.judging) FROM explanations e JOIN submissions s ON s.id = e.submission
    GROUP BY s.problem)
UPDATE explanations SET revision = problems.id || ' ' || problems.revision
FROM latest JOIN problems ON problems.id = latest.problem WHERE explanations.revision = latest.revision;

-- Counterexamples that students believe to be invalid. They outlast the explanation, until an admin dismisses them.
CREATE TABLE flags (
    submission INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
    input      BLOB NOT NULL,
    cut        INTEGER NOT NULL,
    note       TEXT NOT NULL,
    flagged_at INTEGER NOT NULL
) STRICT;
