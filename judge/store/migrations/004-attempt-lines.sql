-- Standings read every submission of a contest, and SQLite's cost is by the column and the join. So triggers keep all
-- that standings need of a submission as one line of text, in the row that links it to the contest.

-- Each distinct list of group scores, once: most submissions to a problem score alike.
CREATE TABLE group_scores (
    id     INTEGER PRIMARY KEY,
    groups TEXT NOT NULL UNIQUE  -- As in judgings.
) STRICT;

-- "user id problem time verdict score groups language". The verdict is "-" until there is one. `groups` is an id in
-- group_scores, or 0 where the score says all: it is full, nothing or an admin's. An ignored submission has no line.
CREATE VIEW attempt_lines (submission, line) AS
SELECT s.id, format('%d %d %s %d %s %s %d %s', s.user, s.id, s.problem, s.submitted_at, coalesce(s.verdict, '-'),
                    quote(s.score), iif(s.score > 0 AND s.verdict != 'AC' AND NOT s.overridden, g.id, 0), s.language)
FROM submissions s LEFT JOIN judgings j ON j.id = s.judging LEFT JOIN group_scores g USING (groups)
WHERE NOT s.ignored;

ALTER TABLE contest_submissions ADD COLUMN line TEXT;

CREATE TRIGGER line_of_new_link AFTER INSERT ON contest_submissions
BEGIN
    UPDATE contest_submissions SET line = (SELECT line FROM attempt_lines WHERE submission = new.submission)
    WHERE contest = new.contest AND submission = new.submission;
END;

CREATE TRIGGER line_of_changed_submission AFTER UPDATE ON submissions
BEGIN
    INSERT OR IGNORE INTO group_scores (groups) SELECT groups FROM judgings WHERE id = new.judging;
    UPDATE contest_submissions SET line = (SELECT line FROM attempt_lines WHERE submission = new.id)
    WHERE submission = new.id;
END;

INSERT OR IGNORE INTO group_scores (groups) SELECT groups FROM submissions s JOIN judgings j ON j.id = s.judging;
UPDATE contest_submissions AS c SET line = (SELECT line FROM attempt_lines WHERE submission = c.submission);

DROP INDEX judgings_groups;
