"""Damage: hits, criticals and their effects, and repairs."""
