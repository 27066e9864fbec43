"""A read-only install works with an unwritable home."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
import pytest
import yaml
from accounts import NETSPECTRA, SITE_PACKAGES, create_accounts, read_output, requires_root
from pipeline_runs import ROOT, SMALL, generate_own_graph, read_leaderboard, write_graph

from netspectra.user_cache import VARIABLE, ensure_user_cache


@pytest.fixture
def replacement(tmp_path, monkeypatch):
    """The directory that replaces the user's cache, whose home is a file."""
    (tmp_path / "home").touch()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv(VARIABLE, "")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path / f"netspectra-cache-{os.getuid()}"


def test_writable_home_is_kept(replacement, monkeypatch):
    monkeypatch.setenv("HOME", str(replacement.parent))
    ensure_user_cache()
    assert not os.environ[VARIABLE] and not replacement.exists()


def test_unwritable_home_is_replaced_by_a_private_directory(replacement):
    ensure_user_cache()
    assert os.environ[VARIABLE] == str(replacement) and replacement.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize("is_inherited", [False, True])
def test_replacement_that_others_can_write_is_not_used(replacement, monkeypatch, is_inherited):
    replacement.mkdir()
    replacement.chmod(0o777)
    monkeypatch.setenv(VARIABLE, str(replacement) * is_inherited)
    ensure_user_cache()
    assert Path(os.environ[VARIABLE]).stat().st_mode & 0o777 == 0o700


@requires_root
@pytest.mark.slow
def test_command_and_pipeline_run_from_a_read_only_install():
    with create_accounts(0o022) as (account,):
        site, home = (account.directory.parent / name for name in ("site", "home"))
        home.mkdir()
        options = "--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--target", site
        subprocess.run([sys.executable, "-m", "pip", "install", *options, ROOT], check=True)
        subprocess.run(["chmod", "-R", "a=rX", site, home], check=True)
        environment = {"HOME": str(home), "PYTHONPATH": os.pathsep.join([str(site), *SITE_PACKAGES])}

        def run_python(*arguments):
            return read_output(account.start_python(*arguments, **environment))

        graph = generate_own_graph()
        write_graph(account.directory, graph.edges(), graph.labels)
        run_python(*NETSPECTRA, "partition", "edges.csv", "-k", "3", "-o", "parts.csv")
        assert set(pd.read_csv(account.directory / "parts.csv").part) == {0, 1, 2}
        run_python(*NETSPECTRA, "init", ".")
        assert (account.directory / "profiles/slurm").stat().st_mode & 0o200
        (account.directory / "config.yaml").write_text(yaml.safe_dump(SMALL))
        run_python("-m", "snakemake", "--cores", "2")
        assert set(read_leaderboard(account.directory).status) == {"ok"}
        (user_cache,) = account.directory.parent.glob("tmp/netspectra-cache-*")
        assert {"numba", "snakemake", "netspectra"} <= {path.name for path in user_cache.iterdir()}
