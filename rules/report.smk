# The files that have fixed paths in outputs/<name>/. A stamp's name ends in a digest of all that its report
# shows, so a changed plan requests a new one.

from netspectra.workflow.publishing import get_stamp


report: "report.rst"


rule leaderboard:
    """Rank every row of the config, and copy the results and checkpoints out of the cache."""
    input:
        results=list(RUN.list_published("results").values()),
        pretraining=[
            (
                report(source, category="Pretraining", labels={"model": Path(name).parent.name})
                if name.endswith(".png")
                else source
            )
            for name, source in RUN.list_published("pretrain").items()
        ],
        trigger=RUN.get_leaderboard_trigger,
    output:
        html=report(RUN.directory / "leaderboard.html", category="Leaderboard", labels={"format": "html"}),
        md=report(RUN.directory / "leaderboard.md", category="Leaderboard", labels={"format": "md"}),
        csv=report(RUN.directory / "leaderboard.csv", category="Leaderboard", labels={"format": "csv"}),
        stamp=touch(get_stamp(RUN.plan)),
    log:
        RUN.directory / "logs/leaderboard.log",
    benchmark:
        RUN.directory / "logs/leaderboard.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        format_script_command("leaderboard.py >{log:q} 2>&1")


rule export_study:
    """Write a study's tables as LaTeX and Markdown, and its figures as PNG and PDF, to studies/<study>/."""
    input:
        results=RUN.list_study_results,
    output:
        # Snakemake deletes a rule's outputs, so neither is studies/<study>/, which may hold users' files.
        stamp=touch(get_stamp(RUN.plan, "export-{study}")),
        rendered=report(
            directory(RUN.directory / "plans/rendered/{study}"),
            patterns=["{name,[^/]+}.{kind,png|tex}"],
            category="Study: {study}",
            labels={"name": "{name}", "format": "{kind}"},
        ),
    log:
        RUN.directory / "logs/studies/{study}.log",
    benchmark:
        RUN.directory / "logs/studies/{study}.tsv"
    wildcard_constraints:
        study=r"\w+",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        format_script_command("export_study.py {output.rendered:q} >{log:q} 2>&1")


rule publish:
    """Copy one result, checkpoint or plot out of the cache, when it is itself a target."""
    input:
        source=RUN.get_published_source,
        trigger=RUN.get_publish_trigger,
    output:
        published=RUN.directory / "{file}",
    log:
        RUN.directory / "logs/{file}.log",
    wildcard_constraints:
        file="(results|pretrain)/.+",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "(cp {input.source:q} {output:q}.partial && mv {output:q}.partial {output:q}) 2>{log:q}"
