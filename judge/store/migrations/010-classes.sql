CREATE TABLE classes (
    id   TEXT PRIMARY KEY,  -- The name that people call it by.
    code TEXT UNIQUE        -- With which a student joins; null while joining is closed.
) STRICT, WITHOUT ROWID;

CREATE TABLE class_members (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    user  INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    role  INTEGER NOT NULL,  -- 1 student, 2 assistant, 3 teacher.
    home  INTEGER NOT NULL DEFAULT 0,  -- Given by the site's roster, whose next import may move the student.
    PRIMARY KEY (class, user)
) STRICT, WITHOUT ROWID;
CREATE INDEX class_members_by_user ON class_members (user);

INSERT INTO classes (id)
SELECT class_name FROM users WHERE class_name != '' UNION SELECT value FROM contests, json_each(contests.classes);
-- An admin never competed with their class.
INSERT INTO class_members SELECT class_name, id, iif(admin, 3, 1), 1 FROM users WHERE class_name != '';

-- Made by a visitor. An admin who made an account left an action of the same millisecond.
ALTER TABLE users ADD COLUMN registered INTEGER NOT NULL DEFAULT 0;
UPDATE users SET registered = 1 WHERE NOT admin AND class_name = '' AND created_at NOT IN (SELECT at FROM admin_actions);

-- Homework and exams are contests with other policies. Homework is due at its end; `rules` may now be 2, for OI.
ALTER TABLE contests ADD COLUMN kind INTEGER NOT NULL DEFAULT 0;  -- 0 contest, 1 exam, 2 homework.
ALTER TABLE contests ADD COLUMN feedback INTEGER NOT NULL DEFAULT 1;  -- 0 everything, 1 verdicts, 2 samples.
ALTER TABLE contests ADD COLUMN own_time INTEGER NOT NULL DEFAULT 0;  -- Each entrant's, from opening it; 0 for none.
ALTER TABLE contests ADD COLUMN late_period INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contests ADD COLUMN late_penalty REAL NOT NULL DEFAULT 0;  -- In percent.
ALTER TABLE contests ADD COLUMN hides_problems INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contests ADD COLUMN planned_duration INTEGER NOT NULL DEFAULT 0;  -- Before any extension.
ALTER TABLE contests ADD COLUMN planned_freeze INTEGER NOT NULL DEFAULT 0;
UPDATE contests SET planned_duration = duration, planned_freeze = freeze;

ALTER TABLE contest_problems ADD COLUMN weight REAL NOT NULL DEFAULT 1;

-- Every entrant now has a row, with the class that they entered in.
INSERT OR IGNORE INTO contest_entrants (contest, user)
SELECT c.id, u.id FROM contests c, json_each(c.classes) named JOIN users u ON u.class_name = named.value
WHERE NOT u.admin AND NOT u.disabled AND u.created_at < c.start + c.duration;
ALTER TABLE contest_entrants ADD COLUMN class TEXT NOT NULL DEFAULT '';
UPDATE contest_entrants SET class = (SELECT class_name FROM users WHERE id = user);
ALTER TABLE contest_entrants ADD COLUMN opened_at INTEGER;  -- When their own time began.
ALTER TABLE contest_entrants ADD COLUMN due INTEGER;  -- An extension.
ALTER TABLE contest_entrants ADD COLUMN grade REAL;  -- The teacher's, in place of the earned one.
ALTER TABLE contest_entrants ADD COLUMN note TEXT NOT NULL DEFAULT '';
CREATE INDEX entrants_by_user ON contest_entrants (user);

ALTER TABLE users DROP COLUMN class_name;

-- Each network address from which an entrant was seen during an exam.
CREATE TABLE exam_addresses (
    contest  TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    user     INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    address  TEXT NOT NULL,
    first_at INTEGER NOT NULL,
    PRIMARY KEY (contest, user, address)
) STRICT, WITHOUT ROWID;
