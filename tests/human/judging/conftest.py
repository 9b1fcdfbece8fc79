from judging_lab import lab  # noqa: F401
