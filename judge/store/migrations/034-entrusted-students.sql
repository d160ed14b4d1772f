-- The class's teachers made this account, or an admin put it into their class. Joining by a code or an invitation does
-- not set it, so that gives no teacher the right to delete the account with the class.
ALTER TABLE class_members ADD COLUMN entrusted INTEGER NOT NULL DEFAULT 0;
