# snakemake --profile workflow/profiles/slurm, from a folder that the nodes share.
# Needs the package's extra `slurm`, which `make setup` installs. Rules declare their threads, memory and time.
executor: slurm
jobs: 100
local-cores: 2  # downloads and copies stay on the submitting machine
latency-wait: 60
retries: 1  # a resource that grows with the corpus is doubled for the second try

# Where the cluster's defaults do not serve:
# slurm-status-command: squeue  # without Slurm's accounting, no job is ever seen to end
# default-resources:
#   slurm_account: my-account
#   slurm_partition: my-partition
# set-threads:
#   align: 16
#   mert: 16
# set-resources:
#   phrases: {mem_mb: 32000, runtime: 240}
