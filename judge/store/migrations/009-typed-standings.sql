-- Standings read the submissions' own columns.
DROP TRIGGER line_of_new_link;
DROP TRIGGER line_of_changed_submission;
DROP VIEW attempt_lines;
DROP TABLE group_scores;
ALTER TABLE contest_submissions DROP COLUMN line;

-- Sent after the end of a contest that was then extended: it stays upsolving.
ALTER TABLE contest_submissions ADD COLUMN after_end INTEGER NOT NULL DEFAULT 0;
