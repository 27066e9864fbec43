import ast
from importlib import import_module

import pytest
from pipeline_runs import ROOT

from netspectra.workflow import fingerprint
from netspectra.workflow.fingerprint import Fingerprints


def compute_fingerprint(function):
    return Fingerprints().fingerprint_code((function,))


def test_fingerprint_covers_only_the_methods_imports():
    files = {
        path.stem for path in compute_fingerprint("netspectra.baselines.diffusion:propagate_labels").files
    }
    assert {"diffusion", "model_selection", "operators", "graph"} <= files
    assert not files & {"registry", "node2vec", "probe"}


@pytest.mark.parametrize("sibling", ["notes.txt", "__init__.py"])
def test_fingerprint_covers_syntax_of_imported_sibling_files(tmp_path, sibling):
    (tmp_path / sibling).touch()
    (tmp_path / "mine.py").write_text("def embed():\n    from helpers import SCALE\n")
    digests = set()
    for helper in "SCALE = 1", "SCALE = 1  # the same", "SCALE = 2":
        (tmp_path / "helpers.py").write_text(helper)
        digests.add(compute_fingerprint(f"{tmp_path}/mine.py:embed").digest)
    assert len(digests) == 2


def test_library_version_changes_only_its_importers(monkeypatch):
    functions = "netspectra.baselines.leiden:communities", "netspectra.baselines.node2vec:embed"
    before = [compute_fingerprint(function).digest for function in functions]
    get_version = fingerprint._get_version
    monkeypatch.setattr(
        fingerprint, "_get_version", lambda name: "99" if name == "igraph" else get_version(name)
    )
    after = [compute_fingerprint(function).digest for function in functions]
    assert after[0] != before[0] and after[1] == before[1]


def test_no_compiled_function_uses_another_file_of_the_package():
    """numba's cache would keep running that file's old code under the new fingerprint."""
    violations, kernel_count = [], 0
    for path in (ROOT / "src").rglob("*.py"):
        tree = ast.parse(path.read_text())
        imported = {
            alias.asname or alias.name: getattr(import_module(node.module), alias.name, None)
            for node in tree.body
            if isinstance(node, ast.ImportFrom)
            and node.module.startswith("netspectra")
            and "njit" in path.read_text()
            for alias in node.names
        }
        for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
            if any("njit" in ast.unparse(decorator) for decorator in function.decorator_list):
                kernel_count += 1
                used = {
                    node.id for line in function.body for node in ast.walk(line) if isinstance(node, ast.Name)
                }
                violations += [f"{path.name}:{function.name} uses {name}" for name in used & set(imported)]
    assert kernel_count > 5 and violations == []
