-- Apart from `battles`, whose version would tell the other side that a plan had changed.
-- A unit's plan is its row with the highest step that the battle has reached, so an undo or a
-- redo needs no change here.
CREATE TABLE plans (
    battle TEXT NOT NULL REFERENCES battles ON DELETE CASCADE,
    unit INTEGER NOT NULL,
    step INTEGER NOT NULL,    -- 0 for the plan as the player set it
    following BLOB NOT NULL,  -- JSON: model.plans.Following, or null once the plan is over
    PRIMARY KEY (battle, unit, step)
);

-- Whether a plan gave the order, unasked.
ALTER TABLE steps ADD COLUMN planned INTEGER NOT NULL DEFAULT 0;
