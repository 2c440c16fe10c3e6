"""The data of a battle: units, places, orders and events. No rules live here."""
