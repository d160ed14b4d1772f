-- Tells a class from a deleted one of the same name.
ALTER TABLE classes ADD COLUMN created_at INTEGER NOT NULL DEFAULT 0;
