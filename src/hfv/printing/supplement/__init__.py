"""A rule set as a few pages to hand round: only what differs from the stock rules."""
