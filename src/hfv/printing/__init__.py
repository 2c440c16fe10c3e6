"""Set-up maps, briefings, record sheets, counters and the quick reference, as PDF."""
