"""Why a metric and people may disagree: a module a cause, each giving one tidy table."""
