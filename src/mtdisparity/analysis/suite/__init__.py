"""Many studies of the same systems: their average, a gate for releases, and a survey."""
