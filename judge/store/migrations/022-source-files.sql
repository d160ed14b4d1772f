-- The files of a submission that has several, or whose names matter.
CREATE TABLE source_files (
    submission INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    name       TEXT NOT NULL,
    bytes      BLOB,  -- Null for the main file, which `sources` holds.
    PRIMARY KEY (submission, name)
) STRICT;

-- Empty for a program in one file.
ALTER TABLE comments ADD COLUMN file TEXT NOT NULL DEFAULT '';
