-- An answer that is edited has a new time, and so is shown again.
CREATE TABLE dismissed_answers (
    user          INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    clarification INTEGER NOT NULL REFERENCES clarifications ON DELETE CASCADE,
    answered_at   INTEGER NOT NULL,
    PRIMARY KEY (user, clarification)
) STRICT, WITHOUT ROWID;

CREATE INDEX clarifications_by_answer ON clarifications (answered_at);
