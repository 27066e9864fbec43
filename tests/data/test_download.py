import gzip
import hashlib
import io
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
import tracemalloc
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from types import SimpleNamespace

import pytest
from loopback_servers import Reply, create_certificate, run_server
from pipeline_runs import run_in_process

from netspectra.data import download, file_sources, http_download
from netspectra.data.catalog import Dataset, DatasetFile, catalog
from netspectra.errors import UserError

CONTENT, RELABELLED = b"0 1\n1 2\n2 3\n", b"0 2\n1 2\n1 3\n"  # both have 4 nodes and 3 edges
HASH, OTHER_HASH = hashlib.sha256(CONTENT).hexdigest(), "0" * 64
COMPRESSED = gzip.compress(CONTENT)
ETAG, GZIP_ENCODING = {"ETag": '"1"'}, {"Content-Encoding": "gzip"}
VALID, MISMATCHED, NOT_FOUND, UNAVAILABLE = (
    Reply(CONTENT),
    Reply(b"0 1\n"),
    Reply(status=404),
    Reply(status=503),
)
TRUNCATED = Reply(CONTENT, byte_limit=5)


def create_zip(name, content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


ARCHIVE = create_zip("top/edges.txt", CONTENT)


def create_dataset(urls, name="edges.txt", sha256=HASH, counts=(4, 3), **fields):
    return Dataset(
        loader="netspectra.data.formats.edge_list:load",
        options={"edges": name},
        files=[DatasetFile(name=name, urls=urls, sha256=sha256, **fields)],
        nodes=counts[0],
        edges=counts[1],
    )


def write_file(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def create_mirror(tmp_path, content):
    return write_file(tmp_path / "mirror/toy/edges.txt", content).parents[1]


def list_ranges(server, route="0"):
    return [headers["Range"] for headers in server.requests[route]]


@pytest.fixture(autouse=True)
def clear_proxy_variables(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def sleeps(monkeypatch):
    """The backoff durations, which are recorded instead of slept."""
    durations = []
    monkeypatch.setattr(file_sources, "time", SimpleNamespace(sleep=durations.append))
    return durations


@pytest.fixture
def server():
    with run_server() as server:
        yield server


@pytest.fixture
def tls_server(tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    with run_server(create_certificate(tmp_path / "certificate.pem")) as server:
        server.replies["0"] = [VALID]
        yield server


@pytest.fixture
def refusing_url():
    with socket.socket() as bound:  # bound but not listening
        bound.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{bound.getsockname()[1]}"


@pytest.fixture
def fetch(server, tmp_path):
    def fetch_sources(*sources, mirror=None, options=None, name="edges.txt", **fields):
        """Each source is a URL, a reply or a list of replies. The latter two are served at /<index>."""
        server.requests.clear()
        urls = [each if isinstance(each, str) else f"{server.url}/{i}" for i, each in enumerate(sources)]
        server.replies |= {
            str(i): each if isinstance(each, list) else [each] for i, each in enumerate(sources)
        }
        path = tmp_path / "toy" / name
        previous_content = path.read_bytes() if path.exists() else None
        try:
            download.fetch("toy", create_dataset(urls, name, **fields), path.parent, mirror, **options or {})
        except UserError:
            assert (path.read_bytes() if path.exists() else None) == previous_content
            raise
        assert {each.name for each in path.parent.iterdir()} <= {name, ".download"}
        assert not list(path.parent.rglob("*.part"))
        return path.read_bytes()

    return fetch_sources


@pytest.mark.parametrize("first_reply", [NOT_FOUND, MISMATCHED, UNAVAILABLE, Reply(status=0)])
def test_next_url_is_tried_before_any_backoff(fetch, sleeps, first_reply):
    assert fetch(first_reply, VALID) == CONTENT and not sleeps


@pytest.mark.parametrize("reply", [UNAVAILABLE, Reply(status=429), Reply(status=0)])
def test_outage_of_ten_minutes_is_survived(fetch, sleeps, reply):
    assert fetch([reply] * 15 + [VALID]) == CONTENT
    assert sleeps == [1, 2, 4, 8, 16, 32] + [60] * 9


def test_backoff_is_limited_and_skips_permanent_failures(fetch, server, sleeps):
    with pytest.raises(UserError, match=r"/0 \(HTTP 404\); .*/1 \(HTTP 503\)"):
        fetch(NOT_FOUND, UNAVAILABLE)
    assert 840 < sum(sleeps) <= 900 and len(server.requests["0"]) == 1


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (NOT_FOUND, "HTTP 404"),
        (Reply(status=403), "HTTP 403"),
        (MISMATCHED, "sha256"),
        (Reply(status=206), "206"),
    ],
)
def test_permanent_failure_is_reported_at_once(fetch, server, sleeps, reply, cause):
    with pytest.raises(UserError, match=rf"edges.txt of dataset 'toy'.*/0 .*{cause}.*mirror=DIR.*downloads"):
        fetch(reply)
    assert len(server.requests["0"]) == 1 and not sleeps


@pytest.mark.parametrize(("retry_after", "expected_seconds"), [("120", 120), ("0", 1), ("soon", 1)])
def test_retry_after_is_honoured(fetch, sleeps, retry_after, expected_seconds):
    assert fetch([Reply(status=429, headers={"Retry-After": retry_after}), VALID]) == CONTENT
    assert sleeps == [expected_seconds]


def test_retry_after_may_be_a_date(fetch, sleeps):
    fetch([Reply(status=503, headers={"Retry-After": formatdate(time.time() + 300, usegmt=True)}), VALID])
    assert sleeps == [pytest.approx(300, abs=20)]


def test_retry_after_above_the_limit_excludes_only_its_url(fetch, server, sleeps):
    rate_limited = Reply(status=429, headers={"Retry-After": "7200"})
    with pytest.raises(UserError, match="HTTP 429, Retry-After 7200 s"):
        fetch(rate_limited)
    assert fetch(rate_limited, [UNAVAILABLE, VALID]) == CONTENT
    assert sleeps == [1] and len(server.requests["0"]) == 1


def test_refused_connection_is_reported_after_three_seconds(fetch, sleeps, refusing_url):
    with pytest.raises(UserError, match=r"cannot connect: .*refused"):
        fetch(refusing_url)
    assert sleeps == [1, 2]


@pytest.mark.parametrize(
    ("error", "expected_sleeps"),
    [(socket.gaierror(-2, "Name or service not known"), [1, 2]), (TimeoutError("timed out"), [])],
)
def test_offline_machine_is_reported_promptly(fetch, sleeps, monkeypatch, error, expected_sleeps):
    def raise_error(*_):
        if isinstance(error, TimeoutError):
            monkeypatch.setattr(http_download, "CONNECT_TIMEOUT_SECONDS", 0)  # as if it had elapsed
        raise error

    monkeypatch.setattr(socket, "getaddrinfo", raise_error)
    with pytest.raises(UserError, match=f"cannot connect: .*{error.args[-1]}"):
        fetch(VALID)
    assert sleeps == expected_sleeps


def test_host_that_has_responded_gets_the_full_backoff(fetch, sleeps, monkeypatch):
    resolve = socket.getaddrinfo

    def resolve_outside_outage(*arguments):
        if 1 <= len(sleeps) < 8:
            raise socket.gaierror(-3, "Temporary failure in name resolution")
        return resolve(*arguments)

    monkeypatch.setattr(socket, "getaddrinfo", resolve_outside_outage)
    assert fetch([UNAVAILABLE, VALID]) == CONTENT and len(sleeps) == 8


@pytest.mark.parametrize(
    ("headers", "sha256", "if_range"),
    [({}, HASH, None), (ETAG, None, '"1"'), ({"ETag": 'W/"1"', "Last-Modified": "date"}, None, "date")],
)
def test_truncated_responses_are_resumed(fetch, server, sleeps, headers, sha256, if_range):
    assert fetch(Reply(CONTENT, headers=headers, byte_limit=5), sha256=sha256) == CONTENT
    assert list_ranges(server) == [None, "bytes=5-", "bytes=10-"] and not sleeps
    assert server.requests["0"][1]["If-Range"] == if_range


def test_stalled_response_is_resumed(fetch, server, monkeypatch):
    monkeypatch.setattr(http_download, "READ_TIMEOUT_SECONDS", 1)
    assert fetch([Reply(CONTENT, byte_limit=5, stalls=True), VALID]) == CONTENT
    assert list_ranges(server)[-1] == "bytes=5-"


def test_range_follows_a_redirect(fetch, server):
    server.replies["moved"] = [TRUNCATED]
    assert fetch(Reply(status=302, headers={"Location": "/moved"})) == CONTENT
    assert list_ranges(server, "moved") == [None, "bytes=5-", "bytes=10-"]


def test_killed_process_is_resumed(fetch, server, tmp_path):
    server.replies["0"] = [Reply(CONTENT, byte_limit=5, stalls=True)]
    code = (
        "import pathlib, sys; from netspectra.data import catalog, download;"
        "download.fetch('toy', catalog.Dataset.model_validate_json(sys.argv[1]), pathlib.Path(sys.argv[2]))"
    )
    dataset = create_dataset([f"{server.url}/0"])
    with subprocess.Popen(
        [sys.executable, "-c", code, dataset.model_dump_json(), tmp_path / "toy"]
    ) as process:
        while process.poll() is None and not any(path.stat().st_size for path in tmp_path.rglob("*.part")):
            time.sleep(0.05)
        process.kill()
    assert fetch(VALID) == CONTENT and list_ranges(server) == ["bytes=5-"]


@pytest.mark.parametrize(
    "second_reply",
    [
        Reply(RELABELLED, headers={"ETag": '"2"'}),
        Reply(RELABELLED, headers={"ETag": '"2"'}, supports_if_range=False),
        Reply(RELABELLED, headers=ETAG, supports_range=False),
        Reply(b"0 1\n", headers=ETAG),  # HTTP 416
    ],
)
def test_two_versions_are_never_concatenated(fetch, second_reply):
    replies = [Reply(CONTENT, headers=ETAG, byte_limit=5), second_reply]
    assert fetch(replies, sha256=None, counts=(None, None)) == second_reply.body


def test_download_restarts_without_a_validator_or_hash(fetch, server):
    assert fetch([TRUNCATED, Reply(RELABELLED)], sha256=None) == RELABELLED
    assert list_ranges(server) == [None, None]


@pytest.mark.parametrize(("start", "end"), [(3, 9), (3, 11), (5, 7)])
def test_unexpected_content_range_is_handled(fetch, start, end):
    partial_reply = Reply(CONTENT[start : end + 1], 206, ETAG | {"Content-Range": f"bytes {start}-{end}/12"})
    replies = [Reply(CONTENT, headers=ETAG, byte_limit=5), partial_reply, Reply(CONTENT, headers=ETAG)]
    assert fetch(replies, sha256=None, counts=(None, None)) == CONTENT


@pytest.mark.parametrize(
    "first_reply", [Reply(RELABELLED, byte_limit=5), Reply(CONTENT, byte_limit=5, has_length=False)]
)
def test_hash_mismatch_after_an_unreliable_transfer_restarts_once(fetch, server, first_reply):
    with pytest.raises(UserError, match="sha256"):
        fetch(first_reply)
    assert list_ranges(server).count(None) == 2
    assert fetch([first_reply, VALID]) == CONTENT


def test_server_that_always_truncates_and_ignores_range_is_reported(fetch):
    with pytest.raises(UserError, match="truncated"):
        fetch(Reply(CONTENT, byte_limit=5, supports_range=False))


@pytest.mark.parametrize(
    ("name", "body", "encoding", "expected"),
    [
        ("edges.txt.gz", COMPRESSED, "", COMPRESSED),
        ("edges.txt.gz", COMPRESSED, "gzip", COMPRESSED),
        ("edges.txt.gz", COMPRESSED, "x-gzip", COMPRESSED),
        ("edges.txt.gz", gzip.compress(COMPRESSED), "gzip", COMPRESSED),
        ("edges.txt", COMPRESSED, "gzip", CONTENT),
        ("edges.txt", CONTENT, "gzip", CONTENT),
        ("edges.txt", zlib.compress(CONTENT), "deflate", CONTENT),
    ],
    ids=range(7),
)
@pytest.mark.parametrize("byte_limit", [None, 7])
def test_content_encoding_is_accepted(fetch, name, body, encoding, expected, byte_limit):
    reply = Reply(body, headers={"Content-Encoding": encoding}, byte_limit=byte_limit)
    assert fetch(reply, name=name) == expected


def test_member_is_extracted_from_the_archive(fetch):
    with pytest.raises(UserError, match="no member top/other"):
        fetch(Reply(ARCHIVE), member="top/other")
    assert fetch(Reply(gzip.compress(ARCHIVE), headers=GZIP_ENCODING), member="top/edges.txt") == CONTENT


def test_untrusted_certificate_is_a_tls_error(fetch, tls_server, sleeps, monkeypatch, tmp_path):
    with pytest.raises(UserError, match=r"TLS error: self.signed certificate.*REQUESTS_CA_BUNDLE"):
        fetch(f"{tls_server.url}/0")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "missing.pem"))
    with pytest.raises(UserError, match=r"TLS CA certificate bundle.*missing\.pem"):
        fetch(f"{tls_server.url}/0")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "certificate.pem"))
    assert fetch(f"{tls_server.url}/0") == CONTENT and not sleeps


def test_tls_download_is_resumed_through_a_proxy(fetch, server, tls_server, monkeypatch, tmp_path):
    monkeypatch.setenv("https_proxy", server.url)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "certificate.pem"))
    server.replies["tunnel"], tls_server.replies["0"] = [Reply()], [TRUNCATED]
    assert fetch(f"{tls_server.url}/0") == CONTENT
    assert list_ranges(tls_server) == [None, "bytes=5-", "bytes=10-"] and len(server.requests["tunnel"]) == 3


@pytest.mark.parametrize("cause", ["403", "407", "503", "refused", "malformed"])
def test_proxy_error_is_named_without_the_password(
    fetch, server, tls_server, refusing_url, sleeps, monkeypatch, cause
):
    proxy_url = {"refused": refusing_url, "malformed": "http://127.0.0.1:port"}.get(cause, server.url)
    monkeypatch.setenv("https_proxy", proxy_url.replace("//", "//user:secret@"))
    server.replies["tunnel"] = [Reply(status=int(cause) if cause.isdigit() else 200)]
    with pytest.raises(UserError, match=f"proxy.*{cause}.*https_proxy") as raised:
        fetch(f"{tls_server.url}/0")
    assert "secret" not in str(raised.value) and sum(sleeps) <= 3


@pytest.mark.parametrize(("status", "cause"), [(407, "proxy error: HTTP 407"), (403, "403 through a proxy")])
def test_http_proxy_is_named(fetch, server, refusing_url, monkeypatch, status, cause):
    monkeypatch.setenv("http_proxy", server.url)
    server.replies["file"] = [Reply(status=status)]
    with pytest.raises(UserError, match=cause):
        fetch(f"{refusing_url}/file")


def test_mirror_takes_precedence_over_urls(fetch, server, tmp_path):
    assert fetch(VALID, mirror=create_mirror(tmp_path, CONTENT)) == CONTENT
    assert not server.requests


def test_corrupt_mirror_file_is_skipped(fetch, tmp_path):
    mirror = create_mirror(tmp_path, b"0 1\n")
    with pytest.raises(UserError, match=r"mirror/toy/edges.txt \(sha256.*HTTP 404"):
        fetch(NOT_FOUND, mirror=mirror)
    assert fetch(VALID, mirror=mirror) == CONTENT


def test_existing_file_with_the_expected_hash_is_kept_without_writing(fetch, server, tmp_path):
    path = write_file(tmp_path / "toy/edges.txt", CONTENT)
    assert fetch(NOT_FOUND) == CONTENT
    assert not server.requests and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("sha256", [HASH, None])
def test_modified_file_is_replaced_although_its_counts_match(fetch, tmp_path, sha256):
    fetch(VALID, sha256=sha256)
    assert fetch(NOT_FOUND, sha256=sha256) == CONTENT
    write_file(tmp_path / "toy/edges.txt", RELABELLED)
    assert fetch(VALID, sha256=sha256) == CONTENT


def test_unhashed_file_is_replaced_when_its_url_changes(fetch):
    fetch(Reply(COMPRESSED), name="edges.gz", sha256=None)
    new_version = gzip.compress(RELABELLED)
    assert fetch(NOT_FOUND, Reply(new_version), name="edges.gz", sha256=None) == new_version


def test_unhashed_file_is_replaced_when_the_mirror_changes(fetch, tmp_path):
    for content in CONTENT, RELABELLED:
        assert fetch(mirror=create_mirror(tmp_path, content), sha256=None) == content


def test_unhashed_archive_of_unknown_origin_is_kept_only_for_a_builtin_dataset(fetch, tmp_path, monkeypatch):
    write_file(tmp_path / "toy/edges.gz", COMPRESSED)
    with pytest.raises(UserError, match=r"the existing file \(it has no matching sha256"):
        fetch(name="edges.gz", sha256=None)
    monkeypatch.setattr(download, "catalog", lambda: {"toy": create_dataset([], "edges.gz", None)})
    assert fetch(name="edges.gz", sha256=None) == COMPRESSED
    for content, cause in (gzip.compress(b"0 1\n"), "expected 4"), (COMPRESSED[:-6], "ended before"):
        write_file(tmp_path / "toy/edges.gz", content)
        with pytest.raises(UserError, match=f"the existing file .*{cause}"):
            fetch(name="edges.gz", sha256=None)


def test_mirror_that_is_the_destination_is_never_deleted(fetch, tmp_path):
    write_file(tmp_path / "toy/edges.txt", CONTENT)
    with pytest.raises(UserError, match="expected 5"):
        fetch(mirror=tmp_path, sha256=None, counts=(5, 3))
    assert fetch(mirror=tmp_path, sha256=None) == CONTENT


def test_concurrent_fetches_download_once(server, tmp_path, monkeypatch):
    is_waiting = threading.Event()
    monkeypatch.setattr(download.log, "warning", lambda *_: is_waiting.set())
    server.replies["0"] = [Reply(CONTENT, on_request=lambda: is_waiting.wait(20))]
    arguments = "toy", create_dataset([f"{server.url}/0"]), tmp_path
    with ThreadPoolExecutor() as executor:
        for future in [executor.submit(download.fetch, *arguments) for _ in range(2)]:
            future.result()
    assert is_waiting.is_set() and len(server.requests["0"]) == 1
    assert (tmp_path / "edges.txt").read_bytes() == CONTENT


def test_unusable_directory_is_a_user_error(tmp_path):
    with pytest.raises(UserError, match=r"cannot store dataset 'toy' in .*Not a directory"):
        download.fetch("toy", create_dataset([]), write_file(tmp_path / "file", b"") / "toy")


def test_non_binding_hash_falls_back_to_the_counts(fetch):
    assert fetch(VALID, sha256=OTHER_HASH, binding=False) == CONTENT


@pytest.mark.parametrize("load_large_graphs", [True, False])
def test_count_mismatch_of_a_small_graph_falls_back_to_the_next_source(fetch, tmp_path, load_large_graphs):
    mirror, options = create_mirror(tmp_path, b"0 1\n1 2\n"), {"load_large_graphs": load_large_graphs}
    assert fetch(MISMATCHED, VALID, mirror=mirror, sha256=None, options=options) == CONTENT


@pytest.mark.parametrize(
    ("reply", "name", "cause"),
    [
        (MISMATCHED, "edges.txt", r"nodes = 2 \(expected 4\)"),
        (TRUNCATED, "edges.txt", "truncated"),
        (Reply(b"\n<!DOCTYPE html><p>Sign in</p>"), "edges.txt", "HTML page"),
        (Reply(b""), "edges.txt", "empty"),
        (Reply(COMPRESSED[:-6]), "edges.txt.gz", "ended before"),
        (Reply(COMPRESSED[:-6], headers=GZIP_ENCODING), "edges.txt", "ended before"),
        (VALID, "edges.txt.gz", "Not a gzipped file"),
        (Reply(ARCHIVE[:-30]), "edges.zip", "not a zip file"),
        (Reply(ARCHIVE.replace(b"1 2", b"1 7")), "edges.zip", "is corrupt"),
    ],
)
@pytest.mark.parametrize("sha256", [None, OTHER_HASH])
def test_corrupt_file_is_rejected_without_a_binding_hash(fetch, reply, name, cause, sha256):
    with pytest.raises(UserError, match=cause):
        fetch(reply, name=name, sha256=sha256, binding=False)


@pytest.mark.parametrize("counts", [(4, 3), (None, None)])
def test_large_file_is_fetched_in_constant_memory(server, tmp_path, counts):
    server.replies["0"] = [Reply(create_zip("edges", CONTENT * 2_000_000))]
    dataset = create_dataset([f"{server.url}/0"], sha256=None, counts=counts, member="edges")
    tracemalloc.start()
    try:
        download.fetch("toy", dataset, tmp_path, load_large_graphs=False)
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (tmp_path / "edges.txt").stat().st_size == 24_000_000 and peak_bytes < 8_000_000


def test_wrong_large_graph_fails_the_graph_job_and_is_not_loaded_by_the_download_job(server, tmp_path):
    server.replies["0"] = [VALID]
    dataset = create_dataset([f"{server.url}/0"], sha256=None, counts=(100_000, 300_000))
    transfer = {"datasets": ["toy"], "tasks": ["communities"], "methods": ["leiden"]}
    config = {"transfer": transfer, "datasets": {"toy": dataset.model_dump(mode="json")}}
    with pytest.raises(UserError, match=r"^dataset 'toy' has nodes = 4 \(expected 100000\)"):
        run_in_process(tmp_path, config)
    assert [path.parts[-4] for path in tmp_path.rglob("manifest.json")] == ["download"]
    with pytest.raises(UserError, match=r"cannot get .*expected 100000"):  # by default, `fetch` loads it
        download.fetch("toy", dataset, tmp_path / "toy")


@pytest.mark.parametrize("name", ["cora", "email_eu_core", "ogbl_ddi"])
def test_mirrored_files_match_their_hashes(mirror, tmp_path, name):
    files = [file.model_copy(update={"urls": (), "binding": True}) for file in catalog()[name].files]
    download.fetch(name, catalog()[name].model_copy(update={"files": files}), tmp_path, mirror)
    assert all(
        (tmp_path / file.name).read_bytes() == (mirror / name / file.name).read_bytes() for file in files
    )
