"""Reads the tables and a figure's entry."""
