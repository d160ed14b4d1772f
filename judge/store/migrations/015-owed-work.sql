-- When a student joined the class, if the work had been set by then. Of those who are there, only the age of the account
-- is known.
ALTER TABLE contest_entrants ADD COLUMN joined_at INTEGER;
UPDATE contest_entrants SET joined_at =
    (SELECT u.created_at FROM users u, contests c WHERE u.id = user AND c.id = contest AND u.created_at > c.created_at);

-- The length of a freeze that an earlier end has cut off.
ALTER TABLE contests ADD COLUMN cut_freeze INTEGER NOT NULL DEFAULT 0;

-- What was about a deleted contest or problem must not pass to the next one of that id.
UPDATE rejudges SET scope = scope || ' (deleted)' WHERE instr(' ' || scope, ' contest ') AND NOT EXISTS
    (SELECT 1 FROM contests c WHERE ' ' || scope GLOB '* contest ' || c.id AND c.created_at <= rejudges.created_at);
UPDATE jobs SET subject = subject || ' (deleted)' WHERE subject GLOB 'contest/*' AND NOT EXISTS
    (SELECT 1 FROM contests c WHERE subject = 'contest/' || c.id AND c.created_at <= started_at);
UPDATE jobs SET subject = subject || ' (deleted)' WHERE 'deleted_problem/' || subject IN (SELECT name FROM options)
    AND NOT EXISTS (SELECT 1 FROM revisions WHERE problem = subject AND made_at <= started_at);

-- The highest id that each of these tables has given out.
INSERT INTO options SELECT 'last_id/users', coalesce(max(id), 0) FROM users;
INSERT INTO options SELECT 'last_id/tokens', coalesce(max(id), 0) FROM tokens;
