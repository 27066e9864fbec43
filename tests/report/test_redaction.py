from pathlib import Path

import pytest

from netspectra.report.redaction import PathRedactor


@pytest.mark.parametrize(
    "text, expected",
    [
        ("mirror=/scratch/jane/mirror", "mirror=<dir1>/mirror"),
        ('File "/opt/Jane Doe/env/x.py", line 3', 'File "<dir1>/x.py", line 3'),
        ("cannot read /data/Jane Doe/b.csv: denied", "cannot read <dir1>/b.csv: denied"),
        ("m[w=/a/x.pt] m[w=/b/x.pt] /a/y.pt", "m[w=<dir1>/x.pt] m[w=<dir2>/x.pt] <dir1>/y.pt"),
        (
            "../../jane/g.csv ~/jane/g.csv file:///c/jane/g.csv",
            "<dir1>/g.csv <dir2>/g.csv file://<dir3>/g.csv",
        ),
        (f"{Path.cwd()}/data/g.csv", "data/g.csv"),
        (str(Path.home()), "<dir1>"),
    ],
)
def test_local_directory_is_redacted(text, expected):
    assert PathRedactor({"graphs": {"g": {"edges": "/data/Jane Doe/a.csv"}}}).redact(text) == expected


@pytest.mark.parametrize(
    "text", ["https://example.org/a/b", "auc/hard", "1 / 2", "outputs/cache/0.log", "</b>"]
)
def test_other_text_is_unchanged(text):
    assert PathRedactor({}).redact(text) == text
