configfile: f"{workflow.current_basedir}/config.yaml"


include: "rules/all.smk"


# Other targets: downloads, features, pretrain, a study's name, or a file under outputs/<name>/.
rule all:
    default_target: True
    input:
        rules.leaderboard.input,
        rules.leaderboard.output,
