# The whole workflow. A Snakefile loads a config, includes this file and names a default target.


include: "plan.smk"
include: "data.smk"
include: "features.smk"
include: "pretrain.smk"
include: "evaluate.smk"
include: "report.smk"
include: "targets.smk"
