# Arrays that are computed once for each visible graph. Those of a large graph request a GPU.


rule structural_features:
    """Compute each node's structural features."""
    input:
        visible=get_input("structural_features", "visible"),
    output:
        structural=CACHE / "structural_features/{artifact}/{seeds}/structural.npz",
        manifest=CACHE / "structural_features/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "structural_features/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "structural_features/{artifact}/{seeds}.tsv"
    conda:
        ENVIRONMENT
    threads: get_resource("structural_features", "threads")
    resources:
        **get_site_resources("structural_features"),
        mem_mb=get_resource("structural_features", "mem_mb"),
        runtime=get_resource("structural_features", "runtime"),
    shell:
        format_job_command(
            "structural_features.py --visible {input.visible:q}"
            " --structural {output.structural:q} --manifest {output.manifest:q} >{log:q} 2>&1"
        )


rule svd:
    """Compute the leading singular vectors of the adjacency matrix."""
    input:
        visible=get_input("svd", "visible"),
    output:
        svd=CACHE / "svd/{artifact}/{seeds}/svd.npz",
        manifest=CACHE / "svd/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "svd/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "svd/{artifact}/{seeds}.tsv"
    conda:
        ENVIRONMENT
    threads: get_resource("svd", "threads")
    resources:
        **get_site_resources("svd"),
        mem_mb=get_resource("svd", "mem_mb"),
        runtime=get_resource("svd", "runtime"),
    shell:
        format_job_command(
            "svd.py --visible {input.visible:q} --svd {output.svd:q}"
            " --manifest {output.manifest:q} >{log:q} 2>&1"
        )


rule eigenpairs:
    """Compute the smallest eigenpairs of the normalised Laplacian."""
    input:
        visible=get_input("eigenpairs", "visible"),
    output:
        eigenpairs=CACHE / "eigenpairs/{artifact}/{seeds}/eigenpairs.npz",
        manifest=CACHE / "eigenpairs/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "eigenpairs/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "eigenpairs/{artifact}/{seeds}.tsv"
    conda:
        ENVIRONMENT
    threads: get_resource("eigenpairs", "threads")
    resources:
        **get_site_resources("eigenpairs"),
        mem_mb=get_resource("eigenpairs", "mem_mb"),
        runtime=get_resource("eigenpairs", "runtime"),
    shell:
        format_job_command(
            "eigenpairs.py --visible {input.visible:q} --eigenpairs {output.eigenpairs:q}"
            " --manifest {output.manifest:q} >{log:q} 2>&1"
        )


rule cut_eigenpairs:
    """Compute the eigenpairs that relax a cut objective for k parts."""
    input:
        visible=get_input("cut_eigenpairs", "visible"),
    output:
        eigenpairs=CACHE / "cut_eigenpairs/{artifact}/{seeds}/eigenpairs.npz",
        manifest=CACHE / "cut_eigenpairs/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "cut_eigenpairs/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "cut_eigenpairs/{artifact}/{seeds}.tsv"
    conda:
        ENVIRONMENT
    threads: get_resource("cut_eigenpairs", "threads")
    resources:
        **get_site_resources("cut_eigenpairs"),
        mem_mb=get_resource("cut_eigenpairs", "mem_mb"),
        runtime=get_resource("cut_eigenpairs", "runtime"),
    params:
        options=get_options("cut_eigenpairs"),
    shell:
        format_job_command(
            "cut_eigenpairs.py --options {params.options:q} --visible {input.visible:q}"
            " --eigenpairs {output.eigenpairs:q} --manifest {output.manifest:q} >{log:q} 2>&1"
        )


rule eigenspace_features:
    """Compute the Laplacian's eigenvectors within the span of the attributes."""
    input:
        visible=get_input("eigenspace_features", "visible"),
    output:
        eigenspace=CACHE / "eigenspace_features/{artifact}/{seeds}/eigenspace.npz",
        manifest=CACHE / "eigenspace_features/{artifact}/{seeds}/manifest.json",
    log:
        CACHE / "eigenspace_features/{artifact}/{seeds}.log",
    benchmark:
        CACHE / "eigenspace_features/{artifact}/{seeds}.tsv"
    conda:
        ENVIRONMENT
    threads: get_resource("eigenspace_features", "threads")
    resources:
        **get_site_resources("eigenspace_features"),
        mem_mb=get_resource("eigenspace_features", "mem_mb"),
        runtime=get_resource("eigenspace_features", "runtime"),
    shell:
        format_job_command(
            "eigenspace_features.py --visible {input.visible:q}"
            " --eigenspace {output.eigenspace:q} --manifest {output.manifest:q} >{log:q} 2>&1"
        )
