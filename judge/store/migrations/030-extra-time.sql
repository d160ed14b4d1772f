ALTER TABLE contests ADD COLUMN added_own_time INTEGER NOT NULL DEFAULT 0;

CREATE INDEX entrants_with_special_time ON contest_entrants (contest) WHERE extra_time > 0 OR sitting_at IS NOT NULL;
