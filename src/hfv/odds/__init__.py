"""Exact chances, from running the real rules down every branch."""
