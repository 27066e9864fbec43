# Snakemake applies this profile to every run, and its keys override those of --profile: add no others.
__use_yte__: true
__definitions__:
  - import netspectra # replaces an unwritable ~/.cache, which Snakemake needs before it reads the Snakefile
keep-going: true # one failed row must not cancel the others
scheduler: greedy # the default solves an integer program for each job, which takes longer than most of ours
