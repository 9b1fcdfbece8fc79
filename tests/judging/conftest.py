from browser import chromium, page  # noqa: F401
from judging_lab import lab  # noqa: F401
