"""From a config file to the jobs of the workflow. Nothing here imports NumPy, so dry runs start quickly."""
