-- Ignoring a submission and overriding its verdict are undone separately, so each has its own reason.
ALTER TABLE submissions ADD COLUMN ignore_reason TEXT NOT NULL DEFAULT '';
UPDATE submissions SET ignore_reason = reason, reason = iif(overridden, reason, '') WHERE ignored;

-- The language that compiled it, where that is not the chosen one: C++20 for C++.
ALTER TABLE submissions ADD COLUMN compiled_as TEXT;
UPDATE submissions SET compiled_as = j.result ->> 'language'
FROM judgings j WHERE j.id = judging AND j.result ->> 'language' <> language;
CREATE INDEX submissions_by_compiled_as ON submissions (compiled_as) WHERE compiled_as IS NOT NULL;
