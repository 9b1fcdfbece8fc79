"""Comparing systems with no config and no workflow: a study built in memory, and its analysis."""
