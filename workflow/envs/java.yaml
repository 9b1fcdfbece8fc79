# What `--sdm conda` adds to a job. The Python side always comes from the environment that runs Snakemake.
channels:
  - conda-forge
dependencies:
  - openjdk=17
