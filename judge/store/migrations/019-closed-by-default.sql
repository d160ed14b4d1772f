-- No board is published, so an upgraded site shows visitors none.
ALTER TABLE contests ADD COLUMN board_published INTEGER NOT NULL DEFAULT 0;

-- Sent in an exam, so no other work takes it later, even once that exam is deleted.
ALTER TABLE submissions ADD COLUMN for_exam INTEGER NOT NULL DEFAULT 0;
UPDATE submissions SET for_exam = 1 WHERE id IN (
    SELECT s.id FROM contests w JOIN contest_submissions c ON c.contest = w.id JOIN submissions s ON s.id = c.submission
    WHERE w.kind = 1 AND s.submitted_at >= w.start AND s.submitted_at < w.start + w.duration);

-- Who had set a deleted work, for each submission that it held: the same staff go on seeing it, and no others.
CREATE TABLE former_setters (
    submission INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    classes    TEXT NOT NULL,  -- JSON; empty where only admins were its staff.
    in_time    INTEGER NOT NULL
) STRICT;
CREATE INDEX former_setters_by_submission ON former_setters (submission);
