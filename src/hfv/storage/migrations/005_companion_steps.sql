-- Apart from `companions`, which is rewritten at every tap. A battle that was stored whole is
-- taken apart at its next tap.
CREATE TABLE companion_steps (
    battle TEXT NOT NULL REFERENCES companions ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- from 0
    entry BLOB NOT NULL,      -- JSON: companion.record.Entry
    PRIMARY KEY (battle, number)
);
