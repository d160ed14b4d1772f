-- The teacher who chose the account's name, or vouched for a visitor's. Of older accounts, only the password tells.
ALTER TABLE users ADD COLUMN name_from INTEGER;
UPDATE users SET name_from = password_from;
