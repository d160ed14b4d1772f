-- A long judging goes back to the queue between tests, behind those that have had less of the slots.
ALTER TABLE judgings ADD COLUMN over_limit INTEGER NOT NULL DEFAULT 0;
ALTER TABLE judgings ADD COLUMN slot_time INTEGER NOT NULL DEFAULT 0;
ALTER TABLE judgings ADD COLUMN tests_so_far TEXT;  -- JSON. Null unless it has given way and is unfinished.
ALTER TABLE judgings ADD COLUMN tests_revision INTEGER;  -- Of the problem, when those ran.

DROP INDEX queue;
CREATE INDEX queue ON judgings (rejudge, over_limit, slot_time, turn) WHERE finished_at IS NULL;
