"""The paths of the workflow's own files, and a new study directory that uses them."""

import shutil
from pathlib import Path

from netspectra.errors import UserError

PACKAGE = Path(__file__).resolve().parents[1]
PIPELINE = PACKAGE / "pipeline" if (PACKAGE / "pipeline").is_dir() else PACKAGE.parents[1]
"""Inside an installed package; in a checkout, its top level."""
SCRIPTS = PIPELINE / "scripts"
PUBLISHED_FIGURES, COMMITTED_SETTINGS = PIPELINE / "configs/published", PIPELINE / "configs/tuned"
PROFILES = ("profiles/default", "profiles/slurm")

SNAKEFILE = """\
from netspectra.workflow.files import PIPELINE


configfile: PIPELINE / "config.yaml"
configfile: "config.yaml"


include: PIPELINE / "rules" / "all.smk"


rule all:
    input:
        rules.leaderboard.input,
        rules.leaderboard.output,
    default_target: True
"""
COMMENTED_EXAMPLES = """
# Your own graph: define it here, and add its name to transfer.datasets.
# graphs:
#   mine: {edges: edges.csv, labels: labels.csv}

# On a cluster:
# site: {cache: /scratch/me/netspectra, account: null, qos: null, cpu_partition: null, gpu_partition: null}
"""


def create_study_directory(directory: Path) -> None:
    """Write a config (the demo's), the profiles, the SLURM profile's symlink, and a Snakefile."""
    for name in "Snakefile", "config.yaml", *PROFILES, "slurm":
        if (directory / name).exists():
            raise UserError(f"{directory / name} exists, and would be lost. Choose another directory.")
    for profile in PROFILES:
        (directory / profile).mkdir(parents=True)  # copytree would copy a read-only install's mode
        for path in (PIPELINE / profile).iterdir():
            shutil.copyfile(path, directory / profile / path.name)
    (directory / "slurm").symlink_to("profiles/slurm")
    (directory / "Snakefile").write_text(SNAKEFILE)
    (directory / "config.yaml").write_text(
        (PIPELINE / "configs" / "demo.yaml").read_text() + COMMENTED_EXAMPLES
    )
