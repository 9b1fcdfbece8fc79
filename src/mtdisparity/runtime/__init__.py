"""Running a plan: steps, fingerprints and locks."""
