"""A whole battle: its scenario, agenda, legal orders, views, victory and saves."""
