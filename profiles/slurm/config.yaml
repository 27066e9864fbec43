# Partitions, account and QOS belong in the `site` section of the pipeline's config.
# Snakemake's `slurm` executor waits for ever for a job that is pre-empted, or that SLURM no longer lists.
executor: cluster-generic
cluster-generic-submit-cmd: exec "$NETSPECTRA_LOGIN_PYTHON" -P -m netspectra.jobs.submission
cluster-generic-status-cmd: exec "$NETSPECTRA_LOGIN_PYTHON" -P -m netspectra.slurm.status
cluster-generic-cancel-cmd: scancel
jobs: 100
local-cores: 2
retries: 2 # with twice the memory or time, if the job ran out of it
rerun-incomplete: true
latency-wait: 60
max-jobs-per-timespan: 20/1s
max-status-checks-per-second: 5 # each is a process; they share one squeue call
seconds-between-status-checks: 2
