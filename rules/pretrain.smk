# Pretraining. The name `pretrain` belongs to the target in targets.smk.


rule pretrain_model:
    """Pretrain a model on its corpus, on a GPU. It resumes after its last finished epoch."""
    input:
        graph=get_input("pretrain", "graph"),
        features=get_input("pretrain", "features"),
    output:
        model=CACHE / "pretrain/{artifact}/{seeds}/model.safetensors",
        manifest=CACHE / "pretrain/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "pretrain/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "pretrain/{artifact}/{seeds}.tsv"
    conda:
        ENVIRONMENT
    threads: get_resource("pretrain", "threads")
    resources:
        **get_site_resources("pretrain"),
        mem_mb=get_resource("pretrain", "mem_mb"),
        runtime=get_resource("pretrain", "runtime"),
    params:
        options=get_options("pretrain"),
    shell:
        format_job_command(
            "pretrain.py --options {params.options:q} --graph {input.graph:q}"
            " --features {input.features:q} --model {output.model:q} --manifest {output.manifest:q}"
            " >{log:q} 2>&1"
        )


rule curves:
    """Write a checkpoint's metrics, and plot its training curves."""
    input:
        model=get_input("curves", "model"),
    output:
        curves=CACHE / "curves/{artifact}/{seeds}/curves.png",
        metrics=CACHE / "curves/{artifact}/{seeds}/metrics.json",
        manifest=CACHE / "curves/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "curves/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "curves/{artifact}/{seeds}.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_resource("curves", "threads")
    resources:
        **get_site_resources("curves"),
        mem_mb=get_resource("curves", "mem_mb"),
        runtime=get_resource("curves", "runtime"),
    shell:
        format_job_command(
            "curves.py --model {input.model:q} --curves {output.curves:q}"
            " --metrics {output.metrics:q} --manifest {output.manifest:q} >{log:q} 2>&1"
        )
