"""Check the manual's links, and run its examples against a package installed outside the checkout."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from manual_examples import run_shell, run_study_page
from pipeline_runs import ROOT

PIP = sys.executable, "-m", "pip", "--quiet"
OFFLINE_OPTIONS = "--no-deps", "--no-build-isolation", "--no-index"
PACKAGED_PATHS = (
    "src",
    "Snakefile",
    "config.yaml",
    "configs",
    "envs",
    "profiles",
    "rules",
    "scripts",
    "pyproject.toml",
    "README.md",
)
PRINT_PLANNED_SOURCES = """\
import pathlib, yaml
from snakemake.utils import update_config
from netspectra.workflow.files import PIPELINE
from netspectra.workflow.planning import create_plan

config = yaml.safe_load((PIPELINE / "config.yaml").read_text())
update_config(config, yaml.safe_load(pathlib.Path("config.yaml").read_text()))
print(*create_plan(config).digests, sep="\\n")
"""
PAGES = sorted((ROOT / "docs").rglob("*.md"))


def read_prose(path):
    """Return the Markdown text of `path` without its fenced code blocks."""
    return re.sub(r"```.*?```", "", path.read_text(), flags=re.DOTALL)


def find_relative_links(path):
    """Yield the resolved target path and the anchor of each relative link in `path`."""
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read_prose(path)):
        yield (path.parent / target).resolve() if target else path, anchor


def list_anchors(path):
    """Return the GitHub-style anchor of each heading in `path`."""
    headings = re.findall(r"^#+ (.*)", read_prose(path), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", ROOT / "CHANGELOG.md", *PAGES], ids=lambda page: page.stem
)
def test_links_resolve(page):
    for target, anchor in find_relative_links(page):
        assert target.exists()
        assert not anchor or anchor in list_anchors(target)


def test_readme_links_to_every_page():
    assert set(PAGES) <= {target for target, _ in find_relative_links(ROOT / "README.md")}


def test_page_names_are_unique():
    """`read_blocks` and the release archives identify a page by its file name."""
    assert len({page.name for page in PAGES}) == len(PAGES)


def build_environment(target):
    """Return environment variables that load the package from `target` and its dependencies from here."""
    path = os.pathsep.join([str(target / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]])
    return os.environ | {"PATH": path, "PYTHONPATH": str(target)}


@pytest.fixture(scope="module")
def wheel_environment(tmp_path_factory):
    directory = tmp_path_factory.mktemp("wheel")
    subprocess.run([*PIP, "wheel", *OFFLINE_OPTIONS, "--wheel-dir", directory, ROOT], check=True)
    subprocess.run(
        [*PIP, "install", *OFFLINE_OPTIONS, "--target", directory / "site", *directory.glob("*.whl")],
        check=True,
    )
    return build_environment(directory / "site")


@pytest.fixture(scope="module")
def git_environment(tmp_path_factory):
    directory = tmp_path_factory.mktemp("git")
    subprocess.run(["cp", "-R", *PACKAGED_PATHS, ".gitignore", directory], cwd=ROOT, check=True)
    run_shell(
        "git init -q; git add .; git -c user.name=test -c user.email=test@localhost commit -qm copy",
        directory,
    )
    subprocess.run(
        [*PIP, "install", *OFFLINE_OPTIONS, "--target", directory / "site", f"git+file://{directory}"],
        check=True,
    )
    return build_environment(directory / "site")


@pytest.mark.parametrize("environment_fixture", ["wheel_environment", "git_environment"])
def test_new_study_plans_demo_from_installed_files(environment_fixture, request, tmp_path):
    environment = request.getfixturevalue(environment_fixture)
    dry_run_output = run_shell(
        "netspectra init . && snakemake --dry-run --printshellcmds --profile slurm", tmp_path, environment
    )
    assert "outputs/demo/leaderboard.csv" in dry_run_output and "rule download:" not in dry_run_output
    assert {path.name for path in tmp_path.iterdir()} >= {"Snakefile", "config.yaml", "profiles", "slurm"}
    sources = run_shell(f"python <<'END'\n{PRINT_PLANNED_SOURCES}END", tmp_path, environment).splitlines()
    assert sources and all(Path(path).is_relative_to(environment["PYTHONPATH"]) for path in sources)
    assert f"{environment['PYTHONPATH']}/netspectra/pipeline/scripts/predict.py" in sources
    second_init = subprocess.run(
        ["netspectra", "init", "."], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert second_init.returncode == 1 and "Snakefile exists" in second_init.stderr


def test_own_graph_page(wheel_environment, tmp_path):
    table = run_study_page(ROOT, "own-graph", tmp_path, wheel_environment)
    assert set(table.status) == {"ok"} and set(table.study) == {"transfer", "partition"}
    assert (table.query("metric == 'accuracy'")["mean"] > 0.9).all()


@pytest.mark.slow
def test_own_method_page(wheel_environment, tmp_path):
    auc = (
        run_study_page(ROOT, "own-method", tmp_path, wheel_environment)
        .query("metric == 'auc'")
        .set_index("method")["mean"]
    )
    assert set(auc.index) == {"smoothed[rounds=1]", "smoothed[rounds=4]", "common", "resource_allocation"}
    assert (
        auc["common"] == pytest.approx(auc["resource_allocation"], abs=0.02)
        and auc["smoothed[rounds=4]"] > 0.55
    )


@pytest.mark.slow
def test_reruns_page(wheel_environment, tmp_path):
    table = run_study_page(ROOT, "reruns", tmp_path, wheel_environment)
    assert set(table.status) == {"ok"} and set(table.runs) == {2}
    assert list((tmp_path / "study/outputs/cache/predict").glob("*/2/manifest.json"))
