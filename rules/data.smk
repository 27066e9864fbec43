# From a dataset's files to the graphs and splits that methods read.


rule download:
    """Fetch a dataset's files into <cache>/mirror, on the login node. The manifest lists them."""
    output:
        manifest=CACHE / "download/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "download/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "download/{artifact}/{seeds}.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_resource("download", "threads")
    resources:
        **get_site_resources("download"),
        mem_mb=get_resource("download", "mem_mb"),
        runtime=get_resource("download", "runtime"),
    shell:
        format_job_command("download.py --manifest {output.manifest:q} >{log:q} 2>&1")


rule graph:
    """Read a dataset's files into the canonical graph."""
    input:
        download=get_input("graph", "download"),
    output:
        graph=CACHE / "graph/{artifact}/{seeds}/graph.npz",
        manifest=CACHE / "graph/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "graph/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "graph/{artifact}/{seeds}.tsv"
    conda:
        ENVIRONMENT
    threads: get_resource("graph", "threads")
    resources:
        **get_site_resources("graph"),
        mem_mb=get_resource("graph", "mem_mb"),
        runtime=get_resource("graph", "runtime"),
    shell:
        format_job_command(
            "graph.py --download {input.download:q}"
            " --graph {output.graph:q} --manifest {output.manifest:q} >{log:q} 2>&1"
        )


rule largest_component:
    """Extract a graph's largest connected component."""
    input:
        graph=get_input("largest_component", "graph"),
    output:
        component=CACHE / "largest_component/{artifact}/{seeds}/component.npz",
        manifest=CACHE / "largest_component/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "largest_component/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "largest_component/{artifact}/{seeds}.tsv"
    conda:
        ENVIRONMENT
    threads: get_resource("largest_component", "threads")
    resources:
        **get_site_resources("largest_component"),
        mem_mb=get_resource("largest_component", "mem_mb"),
        runtime=get_resource("largest_component", "runtime"),
    shell:
        format_job_command(
            "largest_component.py --graph {input.graph:q} --component {output.component:q}"
            " --manifest {output.manifest:q} >{log:q} 2>&1"
        )


rule visible_graph:
    """Remove the labels and the hidden edges. Features and methods read no other graph."""
    input:
        graph=get_input("visible_graph", "graph"),
    output:
        visible=CACHE / "visible_graph/{artifact}/{seeds}/visible.npz",
        manifest=CACHE / "visible_graph/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "visible_graph/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "visible_graph/{artifact}/{seeds}.tsv"
    conda:
        ENVIRONMENT
    threads: get_resource("visible_graph", "threads")
    resources:
        **get_site_resources("visible_graph"),
        mem_mb=get_resource("visible_graph", "mem_mb"),
        runtime=get_resource("visible_graph", "runtime"),
    params:
        options=get_options("visible_graph"),
    shell:
        format_job_command(
            "visible_graph.py --options {params.options:q} --graph {input.graph:q}"
            " --visible {output.visible:q} --manifest {output.manifest:q} >{log:q} 2>&1"
        )


rule split:
    """Draw the training data, the validation data and the queries; and, apart from them, the answers."""
    input:
        graph=get_input("split", "graph"),
    output:
        view=CACHE / "split/{artifact}/{seeds}/view.npz",
        answers=CACHE / "split/{artifact}/{seeds}/answers.npz",
        manifest=CACHE / "split/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "split/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "split/{artifact}/{seeds}.tsv"
    conda:
        ENVIRONMENT
    threads: get_resource("split", "threads")
    resources:
        **get_site_resources("split"),
        mem_mb=get_resource("split", "mem_mb"),
        runtime=get_resource("split", "runtime"),
    params:
        options=get_options("split"),
    shell:
        format_job_command(
            "split.py --options {params.options:q} --graph {input.graph:q} --view {output.view:q}"
            " --answers {output.answers:q} --manifest {output.manifest:q} >{log:q} 2>&1"
        )


rule fingerprints:
    """Identify a graph by content, so that scoring can find it in a pretraining corpus."""
    input:
        graph=get_input("fingerprints", "graph"),
    output:
        fingerprints=CACHE / "fingerprints/{artifact}/{seeds}/fingerprints.npz",
        manifest=CACHE / "fingerprints/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "fingerprints/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "fingerprints/{artifact}/{seeds}.tsv"
    conda:
        ENVIRONMENT
    threads: get_resource("fingerprints", "threads")
    resources:
        **get_site_resources("fingerprints"),
        mem_mb=get_resource("fingerprints", "mem_mb"),
        runtime=get_resource("fingerprints", "runtime"),
    shell:
        format_job_command(
            "fingerprints.py --graph {input.graph:q} --fingerprints {output.fingerprints:q}"
            " --manifest {output.manifest:q} >{log:q} 2>&1"
        )
