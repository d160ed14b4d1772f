-- An explanation has one cause and plain sentences, where each of its remarks had a cause.
-- Formats up to 13 left a remark's pattern to its cause, in these words.
WITH wordings (cause, plain, with_arguments) AS (VALUES
    ('wrong_output', 'Your program gives a wrong answer.', NULL),
    ('crashes', 'Your program crashes.', NULL),
    ('exit_status', 'Your program ends with an exit status other than 0.', 'Your program ends with exit status {0} instead of 0.'),
    ('never_ends', 'Your program never ends on a tiny input.', 'Your program never ends on this tiny input: it was stopped after {0} s.'),
    ('sleeps', 'Your program sleeps or waits instead of ending.', NULL),
    ('over_time', 'Your program runs out of time.', NULL),
    ('over_memory', 'Your program runs out of memory: a search may never end, or an array is too large.', NULL),
    ('over_output', 'Your program does not stop printing.', NULL),
    ('reads_past_end', 'Your program reads all of the input and then does not stop: check how it notices the end of the file.', NULL),
    ('too_slow', 'Your program is only too slow: it ends on small inputs, but needs too long on large ones.', NULL),
    ('too_hungry', 'Your program ends on small inputs, but needs too much memory on large ones.', NULL),
    ('index_outside', 'An index is out of bounds.', 'Index {0} is outside `{1}`.'),
    ('memory_outside', 'Your program reads or writes outside an array.', 'Your program reads or writes outside `{0}`.'),
    ('null_pointer', 'Your program follows a null pointer.', NULL),
    ('wild_pointer', 'Your program uses an invalid address: a bad pointer, or an index far out of bounds.', NULL),
    ('freed_memory', 'Your program uses memory that has been freed or has gone out of scope.', NULL),
    ('signed_overflow', 'A signed integer overflows.', 'A signed integer overflows: `{0}` does not fit in `{1}`.'),
    ('bad_shift', 'A shift goes beyond the width of its type.', NULL),
    ('division_by_zero', 'Your program divides by zero.', NULL),
    ('missing_return', 'A function ends without returning a value.', NULL),
    ('deep_recursion', 'The stack overflows: the recursion goes too deep, or never ends.', NULL),
    ('large_locals', 'The stack overflows: a function''s local variables are too large.', NULL),
    ('empty_container', 'Your program takes an element from an empty container.', NULL),
    ('failed_assertion', 'An assertion fails.', 'The assertion `{0}` fails.'),
    ('uncaught_exception', 'An exception is not caught.', 'An exception is not caught: `{0}`.'),
    ('huge_allocation', 'Your program asks for an impossible amount of memory.', NULL),
    ('undefined_behaviour', 'Your program has undefined behaviour.', 'Your program has undefined behaviour: {0}.'),
    ('input_exhausted', 'Your program tries to read more than the input holds.', NULL),
    ('several_answers', 'Your answer differs from the stored one, but this problem allows several answers and has no checker for them. Ask your teacher whether yours is right.', NULL),
    ('dialogue_fails', 'Your program fails on a sample. This is what it and the judge said.', NULL),
    ('dialogue_passes', 'Your program passes the samples, as in this dialogue, and fails only on a hidden test.', NULL),
    ('first_error', 'Your program does not compile.', 'The first error: {0}'),
    ('other_language', 'This compiles as {0}.', NULL),
    ('name_clash', 'This compiles as {0}: `{1}` clashes with `std::{1}` since {2}.', NULL),
    ('missing_include', 'This compiles once you add `{0}`.', NULL),
    ('missing_semicolon', 'This compiles once you add a semicolon to line {0}.', NULL),
    ('wide_punctuation', 'This compiles once full-width punctuation such as `{0}` is replaced by ASCII.', NULL),
    ('spins', 'It was still on line {0}: see that the loop there can end.', NULL),
    ('leftover_state', 'Each case passes alone, so something is left over from the case before.', NULL),
    ('checker_says', 'The checker says: {0}', NULL),
    ('hidden_only', 'Only a hidden test shows this, so the input stays with your coach.', NULL))
UPDATE explanations SET explanation = json_set(
    json_remove(explanation, '$.remarks'),
    '$.cause', json_extract(explanation, '$.remarks[0].cause'),
    '$.sentences', json((
        SELECT json_group_array(json_set(json_remove(remark.value, '$.cause'), '$.pattern', coalesce(
            nullif(json_extract(remark.value, '$.pattern'), ''),
            (SELECT iif(json_array_length(remark.value, '$.arguments') > 0, coalesce(with_arguments, plain), plain)
             FROM wordings WHERE cause = json_extract(remark.value, '$.cause')))))
        FROM json_each(explanation, '$.remarks') AS remark)))
WHERE explanation != 'null';

-- Reworded ones, which would lose their translations.
UPDATE explanations SET explanation = replace(
    replace(explanation, '"pattern":"The first error: {0}"', '"pattern":"The first error: `{0}`"'),
    '"pattern":"This compiles once you add a semicolon to line {0}."',
    '"pattern":"Line {0} lacks its semicolon. Add `;` at its end."');
