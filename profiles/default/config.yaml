# Snakemake reads this profile, from beside the Snakefile, for every run.
rerun-incomplete: true  # a job that was killed starts again
scheduler: greedy  # the default starts a solver whenever a job ends, which outlasts many of the jobs
