ALTER TABLE contest_entrants ADD COLUMN marked_by TEXT NOT NULL DEFAULT '';  -- Their display name at the time.
ALTER TABLE contest_entrants ADD COLUMN marked_work TEXT NOT NULL DEFAULT '[]';  -- The submissions that counted then.

-- A comment that is written while marking a homework is held until its marks are released. Deleting the homework
-- releases nothing.
ALTER TABLE comments ADD COLUMN marking TEXT REFERENCES contests ON DELETE SET NULL;
ALTER TABLE comments ADD COLUMN held INTEGER NOT NULL DEFAULT 0;
CREATE INDEX comments_by_marking ON comments (marking) WHERE marking IS NOT NULL;
