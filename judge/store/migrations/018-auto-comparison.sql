-- Plain folders and problems written in the browser are now compared by `auto`. These have yet to get that revision.
CREATE TABLE comparison_upgrades (
    problem TEXT PRIMARY KEY REFERENCES problems ON DELETE CASCADE
) STRICT;

-- An import from before revisions does not name its format. Of the formats of that time, only an ICPC package could
-- also be without a checker and without flags, and its folders or its default limits tell it apart.
CREATE TEMP TABLE plain_imports AS
SELECT problem, number FROM revisions JOIN problems ON id = problem
WHERE package IS NOT NULL AND bundle IS NULL
  AND package ->> '$.definition.checker' IS NULL AND json_array_length(package, '$.definition.checker_args') = 0
  AND iif(changes = '[]',
          package ->> '$.definition.time_multiplier' = 2
          AND package ->> '$.definition.memory_limit' IS NOT 2048 * 1024 * 1024
          AND json_array_length(package, '$.definition.groups') = 0
          AND NOT EXISTS (SELECT 1 FROM json_each(package, '$.tests')
                          WHERE json_array_length(value, '$.info.checker_args') > 0)
          AND NOT EXISTS (SELECT 1 FROM json_each(package, '$.files')
                          WHERE key GLOB '*statement/*' OR key GLOB 'submissions/*' OR key GLOB '*_validators/*'),
          changes ->> '$[0].arguments[0].pattern' = 'plain folder');

-- Choosing `tokens` changed nothing, so only the record of actions tells of it.
INSERT INTO comparison_upgrades
SELECT id FROM problems JOIN revisions latest ON latest.problem = id AND latest.number = revision
WHERE (imported IS NULL OR (id, imported) IN plain_imports)
  AND state ->> '$.task.definition.checker' IS NULL AND json_array_length(state, '$.task.definition.checker_args') = 0
  AND NOT EXISTS (SELECT 1 FROM admin_actions
                  WHERE action GLOB 'problem edit ' || problems.id || ' *' AND instr(action, ' --compare ')
                    AND at >= (SELECT min(made_at) FROM revisions WHERE problem = problems.id));

-- The same folder brings `auto` from now on, so the next import takes any other rule for an edit, and keeps it.
UPDATE revisions
SET package = json_set(package, '$.definition.checker_args', json('["case_sensitive", "line_by_line", "auto"]'))
WHERE (problem, number) IN plain_imports;

DROP TABLE plain_imports;
