"""PLMEE: triggers, and one more pass for each trigger's arguments."""
