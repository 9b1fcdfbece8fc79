"""The plan of a sweep, which the workflow writes and `sweep-effects` reads. Cheap to import."""

PLAN_COLUMNS = ("system", "variant", "setting", "value", "seed", "compared_with")
