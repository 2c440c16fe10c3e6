"""Collisions: rams, shunts and sideswipes."""
