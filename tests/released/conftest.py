import tarfile
from pathlib import Path

import pytest

ARCHIVES = sorted(Path(__file__).parent.glob("*.tar.xz"))
assert ARCHIVES, "no release's archive was found"


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name.partition(".")[0])
def release(request, tmp_path):
    """A new copy of what make_fixture.py archived: study/, answers/, docs/ and examples/."""
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path / "release")
    return tmp_path / "release"
