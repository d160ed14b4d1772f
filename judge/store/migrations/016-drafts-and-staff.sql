-- What a user has typed into a form. One made while sitting an exam belongs to that exam.
CREATE TABLE drafts (
    user     INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    exam     TEXT REFERENCES contests ON DELETE CASCADE,
    place    TEXT NOT NULL,  -- Tells the form from all others.
    page     TEXT NOT NULL,
    problem  TEXT REFERENCES problems ON DELETE CASCADE,  -- Set on a problem's own page.
    typed_at INTEGER NOT NULL,
    text     BLOB NOT NULL
) STRICT;
CREATE UNIQUE INDEX drafts_by_place ON drafts (user, place, coalesce(exam, ''));
CREATE INDEX drafts_by_page ON drafts (user, page);

-- Whoever has a recorded action had a role that allowed it.
ALTER TABLE users ADD COLUMN was_staff INTEGER NOT NULL DEFAULT 0;
UPDATE users SET was_staff = 1
WHERE admin OR id IN (SELECT user FROM class_members WHERE role > 1) OR id IN (SELECT user FROM problem_owners)
   OR EXISTS (SELECT 1 FROM admin_actions a WHERE a.admin = users.name AND a.at >= users.created_at);

-- The teacher who set the present password. No foreign key: she still knows it when her account is gone.
ALTER TABLE users ADD COLUMN password_from INTEGER;
