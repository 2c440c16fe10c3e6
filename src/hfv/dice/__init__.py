"""Where faces come from: a seed, a script, or every branch in turn."""
