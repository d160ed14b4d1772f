-- A problem's present state is its latest revision. No revision changes once it is written.
CREATE TABLE revisions (
    problem  TEXT NOT NULL REFERENCES problems ON DELETE CASCADE,
    number   INTEGER NOT NULL,  -- From 1.
    made_at  INTEGER NOT NULL,
    author   TEXT,  -- Null for the command line.
    previous INTEGER,  -- Where going back leads. A revert has that of the revision which it restores.
    imported INTEGER,  -- The revision whose package this one was made from.
    changes  TEXT NOT NULL,  -- JSON of Messages.
    state    TEXT NOT NULL,  -- JSON of ProblemState.
    package  TEXT,  -- For an import, JSON of the Task that it brought, by which the next one tells what was edited.
    UNIQUE (problem, number)
) STRICT;

-- What any revision of the problem refers to.
CREATE TABLE problem_contents (
    problem TEXT NOT NULL REFERENCES problems ON DELETE CASCADE,
    hash    TEXT NOT NULL REFERENCES contents,
    PRIMARY KEY (problem, hash)
) STRICT, WITHOUT ROWID;
CREATE INDEX problem_contents_by_hash ON problem_contents (hash);

-- Uploaded packages that would replace a problem, and wait for the admin's word.
CREATE TABLE uploads (
    token   TEXT NOT NULL,  -- Random; the packages of one upload share it.
    problem TEXT NOT NULL,
    made_at INTEGER NOT NULL,
    package TEXT NOT NULL,  -- JSON of service::ReadyPackage.
    UNIQUE (token, problem)
) STRICT;

-- Like the title and the limits, these repeat the latest revision for lists.
ALTER TABLE problems ADD COLUMN revision INTEGER NOT NULL DEFAULT 1;
ALTER TABLE problems ADD COLUMN tests INTEGER NOT NULL DEFAULT 0;
ALTER TABLE problems ADD COLUMN tags TEXT NOT NULL DEFAULT '[]';
ALTER TABLE problems ADD COLUMN difficulty INTEGER NOT NULL DEFAULT 0;
UPDATE problems SET tests = (SELECT count(*) FROM tests WHERE problem = problems.id);

ALTER TABLE judgings ADD COLUMN revision INTEGER;  -- Of the problem. Null if it is from before revisions.

WITH ordered_tests AS (
    SELECT problem, added_at,
           json_object('info', json(info), 'input', json_object('hex', input), 'answer', json_object('hex', answer)) AS test
    FROM tests ORDER BY problem, sample DESC, added_at, id),
test_lists AS (
    SELECT problem, json_group_array(json(test)) AS every,
           json_group_array(json(test)) FILTER (WHERE added_at IS NULL) AS own
    FROM ordered_tests GROUP BY problem),
tasks AS (
    SELECT id, coalesce(own, '[]') AS own,
           json_object('definition', json(definition), 'tests', json(coalesce(every, '[]')), 'files',
                       json((SELECT json_group_object(key, json_object('hex', hash))
                             FROM problem_files WHERE problem = id))) AS task,
           -- The record of actions tells what was edited since the last import.
           (SELECT coalesce(group_concat(action), '') FROM admin_actions edit
            WHERE action GLOB 'problem edit ' || problems.id || ' *' AND edit.id >
                  (SELECT coalesce(max(id), 0) FROM admin_actions WHERE action = 'problem import ' || problems.id)) AS edits
    FROM problems LEFT JOIN test_lists ON problem = id)
INSERT INTO revisions (problem, number, made_at, imported, changes, state, package)
SELECT id, 1, unixepoch() * 1000, 1, '[]', json_object('task', json(task)),
       json_remove(json_set(task, '$.tests', json(own)),
                   iif(instr(edits, ' --title '), '$.definition.title', '$.none'),
                   iif(instr(edits, ' --time-limit '), '$.definition.time_limit', '$.none'),
                   iif(instr(edits, ' --memory-limit '), '$.definition.memory_limit', '$.none'))
FROM tasks;

INSERT INTO problem_contents
SELECT problem, hash FROM problem_files UNION SELECT problem, input FROM tests UNION SELECT problem, answer FROM tests;

DROP TABLE tests;
DROP TABLE problem_files;
ALTER TABLE problems DROP COLUMN definition;
