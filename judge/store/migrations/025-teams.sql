CREATE TABLE teams (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    id        TEXT NOT NULL COLLATE NOCASE,
    name      TEXT NOT NULL,
    formed_in TEXT REFERENCES classes ON DELETE SET NULL,  -- Set if students formed it themselves.
    deleted   INTEGER NOT NULL DEFAULT 0  -- It is kept for the boards that it is on.
) STRICT;
CREATE INDEX teams_by_id ON teams (id);
CREATE UNIQUE INDEX present_teams ON teams (id) WHERE NOT deleted;

CREATE TABLE team_members (
    team    INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    user    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    invited INTEGER NOT NULL,  -- She has yet to agree.
    PRIMARY KEY (team, user)
) STRICT, WITHOUT ROWID;
CREATE INDEX team_members_by_user ON team_members (user);

-- The classes whose students may form teams.
CREATE TABLE team_sizes (
    class TEXT PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
    size  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Each member has a row, with the same status and terms as the others. So nobody is in two rows of a board.
ALTER TABLE contest_entrants ADD COLUMN team INTEGER REFERENCES teams;
CREATE INDEX entrants_by_team ON contest_entrants (team, contest) WHERE team IS NOT NULL;
ALTER TABLE virtual_runs ADD COLUMN team INTEGER REFERENCES teams;

-- What was sent for a team, once for each of its author's team mates. It outlasts the team and the contest.
CREATE TABLE shared_submissions (
    submission INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    mate       INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    contest    TEXT REFERENCES contests ON DELETE SET NULL,
    virtual    INTEGER NOT NULL
) STRICT;
CREATE INDEX shared_by_submission ON shared_submissions (submission, mate);
CREATE INDEX shared_by_mate ON shared_submissions (mate, contest);
CREATE INDEX shared_by_contest ON shared_submissions (contest);
