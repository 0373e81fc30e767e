"""Figures on their way in and out: scenario keys, designer forms, imported creatures, saves and survivors."""
