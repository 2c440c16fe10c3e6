"""Attacking: weapons, shots, passives, punches and kicks."""
