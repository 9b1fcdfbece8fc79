# Snakemake reads this profile, from beside the Snakefile, for every run.
rerun-incomplete: true  # a job that was killed starts again
scheduler: greedy  # the default starts a solver whenever a job ends, which outlasts many of the jobs
nolock: true  # the workflow has its own lock, which a killed run cannot leave behind
max-checksum-file-size: 0  # hashes and stamps follow the content; Snakemake would read every input again for each output
