# One chain of jobs for each leaderboard row. A method that trains a network requests a GPU.


rule tune:
    """Search a method's settings on the validation data."""
    input:
        visible=get_input("tune", "visible"),
        view=get_input("tune", "view"),
        features=get_input("tune", "features"),
        model=get_input("tune", "model"),
    output:
        settings=CACHE / "tune/{artifact}/{seeds}/settings.json",
        manifest=CACHE / "tune/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "tune/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "tune/{artifact}/{seeds}.tsv"
    conda:
        ENVIRONMENT
    threads: get_resource("tune", "threads")
    resources:
        **get_site_resources("tune"),
        mem_mb=get_resource("tune", "mem_mb"),
        runtime=get_resource("tune", "runtime"),
    params:
        options=get_options("tune"),
    shell:
        format_job_command(
            "tune.py --options {params.options:q} --visible {input.visible:q}"
            " --view {input.view:q} --features {input.features:q} --model {input.model:q}"
            " --settings {output.settings:q} --manifest {output.manifest:q} >{log:q} 2>&1"
        )


rule embed:
    """Compute a method's embedding of a visible graph."""
    input:
        visible=get_input("embed", "visible"),
        features=get_input("embed", "features"),
        model=get_input("embed", "model"),
        settings=get_input("embed", "settings"),
    output:
        embedding=CACHE / "embed/{artifact}/{seeds}/embedding.npz",
        manifest=CACHE / "embed/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "embed/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "embed/{artifact}/{seeds}.tsv"
    conda:
        ENVIRONMENT
    threads: get_resource("embed", "threads")
    resources:
        **get_site_resources("embed"),
        mem_mb=get_resource("embed", "mem_mb"),
        runtime=get_resource("embed", "runtime"),
    params:
        options=get_options("embed"),
    shell:
        format_job_command(
            "embed.py --options {params.options:q} --visible {input.visible:q}"
            " --features {input.features:q} --model {input.model:q} --settings {input.settings:q}"
            " --embedding {output.embedding:q} --manifest {output.manifest:q} >{log:q} 2>&1"
        )


rule predict:
    """Compute a method's predictions for the queries."""
    input:
        visible=get_input("predict", "visible"),
        view=get_input("predict", "view"),
        features=get_input("predict", "features"),
        model=get_input("predict", "model"),
        settings=get_input("predict", "settings"),
        embedding=get_input("predict", "embedding"),
    output:
        predictions=CACHE / "predict/{artifact}/{seeds}/predictions.npz",
        manifest=CACHE / "predict/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "predict/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "predict/{artifact}/{seeds}.tsv"
    conda:
        ENVIRONMENT
    threads: get_resource("predict", "threads")
    resources:
        **get_site_resources("predict"),
        mem_mb=get_resource("predict", "mem_mb"),
        runtime=get_resource("predict", "runtime"),
    params:
        options=get_options("predict"),
    shell:
        format_job_command(
            "predict.py --options {params.options:q} --visible {input.visible:q}"
            " --view {input.view:q} --features {input.features:q} --model {input.model:q}"
            " --settings {input.settings:q} --embedding {input.embedding:q}"
            " --predictions {output.predictions:q} --manifest {output.manifest:q} >{log:q} 2>&1"
        )


rule score:
    """Score one row's predictions on all its seeds. A partition is scored on its graph."""
    input:
        predictions=get_input("score", "predictions"),
        answers=get_input("score", "answers"),
        visible=get_input("score", "visible"),
        features=get_input("score", "features"),
        fingerprints=get_input("score", "fingerprints"),
        corpus=get_input("score", "corpus"),
    output:
        result=CACHE / "score/{artifact}/{seeds}/result.json",
        manifest=CACHE / "score/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "score/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "score/{artifact}/{seeds}.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_resource("score", "threads")
    resources:
        **get_site_resources("score"),
        mem_mb=get_resource("score", "mem_mb"),
        runtime=get_resource("score", "runtime"),
    params:
        options=get_options("score"),
    shell:
        format_job_command(
            "score.py --options {params.options:q} --predictions {input.predictions:q}"
            " --answers {input.answers:q} --visible {input.visible:q} --features {input.features:q}"
            " --fingerprints {input.fingerprints:q} --corpus {input.corpus:q} --result {output.result:q}"
            " --manifest {output.manifest:q} >{log:q} 2>&1"
        )


rule figure_data:
    """Compute the records behind one of a study's own figures."""
    input:
        graph=get_input("figure_data", "graph"),
        visible=get_input("figure_data", "visible"),
        view=get_input("figure_data", "view"),
        features=get_input("figure_data", "features"),
        settings=get_input("figure_data", "settings"),
        predictions=get_input("figure_data", "predictions"),
        answers=get_input("figure_data", "answers"),
    output:
        figure_data=CACHE / "figure_data/{artifact}/{seeds}/figure_data.json",
        manifest=CACHE / "figure_data/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "figure_data/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "figure_data/{artifact}/{seeds}.tsv"
    conda:
        ENVIRONMENT
    threads: get_resource("figure_data", "threads")
    resources:
        **get_site_resources("figure_data"),
        mem_mb=get_resource("figure_data", "mem_mb"),
        runtime=get_resource("figure_data", "runtime"),
    shell:
        format_job_command(
            "figure_data.py --graph {input.graph:q}"
            " --visible {input.visible:q} --view {input.view:q} --features {input.features:q}"
            " --settings {input.settings:q} --predictions {input.predictions:q} --answers {input.answers:q}"
            " --figure_data {output.figure_data:q} --manifest {output.manifest:q} >{log:q} 2>&1"
        )
