"""Download one URL to a partial file, which a later attempt or process resumes with a Range request."""

import gzip
import logging
import re
import shutil
import time
from pathlib import Path

import requests
import urllib3

from netspectra.data.source_errors import (
    SourceError,
    TransientSourceError,
    UnreachableSourceError,
    classify_request_error,
    classify_status,
)
from netspectra.digests import compute_digest
from netspectra.store import load_json, save_json

CONNECT_TIMEOUT_SECONDS = 10.0
READ_TIMEOUT_SECONDS = 30.0
MAX_CONNECT_ATTEMPTS = 3
CHUNK_BYTES = 1 << 20
GZIP_MAGIC = b"\x1f\x8b"
CONTENT_RANGE = re.compile(r"bytes (\d+)-\d+/(\d+)")

log = logging.getLogger(__name__)


class HttpDownload:
    """The transfer of one URL, across attempts.

    Parameters
    ----------
    url
        What to download.
    partial_directory
        Where the partial file and its response headers are stored. The caller holds a lock on it.
    has_checksum
        Whether the caller verifies a checksum. If not, resuming requires an ETag or Last-Modified, since
        parts of two versions of the file could otherwise be concatenated undetected.

    Attributes
    ----------
    path
        The body as it was sent, with any content encoding.
    is_single_response
        Whether the body came from one response whose end was marked, so that a repeat would be identical.
    """

    def __init__(self, url: str, partial_directory: Path, has_checksum: bool) -> None:
        self.url, self.path = url, partial_directory / f"{compute_digest(url)}.part"
        self.is_single_response = False
        self._headers_path, self._has_checksum = self.path.with_suffix(".json"), has_checksum
        self._has_responded, self._connect_attempt_count = False, 0

    def complete(self) -> None:
        """Request the missing bytes, again while that makes progress. Raise SourceError otherwise."""
        byte_count = self._get_byte_count()
        while True:
            try:
                return self._request_remainder()
            except TransientSourceError as error:
                if self._get_byte_count() <= byte_count or not self._get_range_headers():
                    raise
                byte_count = self._get_byte_count()
                log.info("%s: %s; resuming at byte %d", self.url, error, byte_count)

    def discard(self) -> None:
        """Delete the partial file."""
        self.path.unlink(missing_ok=True)
        self._headers_path.unlink(missing_ok=True)

    def decode_body(self, target: Path, is_gzip_file: bool) -> None:
        """Move the complete body to `target`, without its content encoding.

        Servers often declare a .gz file's own compression as the encoding, which `is_gzip_file` preserves.
        """
        encoding = self._load_headers()["encoding"]
        if encoding in ("gzip", "x-gzip") and _has_gzip_magic(self.path):
            with gzip.open(self.path) as content:
                if not is_gzip_file or content.peek(2).startswith(GZIP_MAGIC):
                    with target.open("wb") as output:
                        return shutil.copyfileobj(content, output)
        elif encoding in set(urllib3.HTTPResponse.CONTENT_DECODERS) - {"gzip", "x-gzip"}:
            with self.path.open("rb") as body, target.open("wb") as output:
                decoder = urllib3.HTTPResponse(body, {"Content-Encoding": encoding}, preload_content=False)
                try:
                    return output.writelines(decoder.stream(CHUNK_BYTES))
                except urllib3.exceptions.DecodeError as error:
                    raise SourceError(f"the body is not valid Content-Encoding {encoding}") from error
        self.path.replace(target)
        return None

    def _request_remainder(self) -> None:
        range_headers = self._get_range_headers()
        with self._send_request(range_headers) as response:
            if response.status_code == 200:
                self.discard()
                save_json(self._headers_path, _get_version_headers(response))
                is_chunked = "chunked" in response.headers.get("Transfer-Encoding", "").lower()
                self.is_single_response = is_chunked or "Content-Length" in response.headers
                return self._append_body(response)
            if not range_headers or response.status_code not in (206, 416):
                raise classify_status(response)
            content_range = CONTENT_RANGE.fullmatch(response.headers.get("Content-Range", ""))
            # Some servers ignore If-Range, so the version is compared here too.
            is_same_version = _get_version_headers(response) == self._load_headers()
            if content_range and int(content_range[1]) == self._get_byte_count() and is_same_version:
                self.is_single_response = False
                self._append_body(response)
                if self._get_byte_count() != int(content_range[2]):
                    raise TransientSourceError("the response was truncated")
                return None
        self.discard()
        return self._request_remainder()

    def _send_request(self, range_headers: dict[str, str]) -> requests.Response:
        headers, start_time = {"Accept-Encoding": "identity", **range_headers}, time.monotonic()
        try:
            response = requests.get(
                self.url,
                headers=headers,
                stream=True,
                timeout=(CONNECT_TIMEOUT_SECONDS, READ_TIMEOUT_SECONDS),
            )
        except (OSError, ValueError) as request_error:  # RequestException is an OSError
            error = classify_request_error(request_error)
            # A server that has responded is expected back. Otherwise, this machine is probably offline.
            if isinstance(error, UnreachableSourceError) and not self._has_responded:
                self._connect_attempt_count += 1
                has_timed_out = time.monotonic() - start_time >= CONNECT_TIMEOUT_SECONDS
                if has_timed_out or self._connect_attempt_count >= MAX_CONNECT_ATTEMPTS:
                    error = SourceError(error)
            raise error from request_error
        self._has_responded = True
        return response

    def _append_body(self, response: requests.Response) -> None:
        try:
            with self.path.open("ab") as output:
                # Ranges count encoded bytes. read1 returns what has arrived, so a timeout loses nothing.
                while chunk := response.raw.read1(CHUNK_BYTES, decode_content=False):
                    output.write(chunk)
                    output.flush()
        except urllib3.exceptions.ReadTimeoutError as error:
            raise TransientSourceError("the response timed out") from error
        except urllib3.exceptions.HTTPError as error:
            raise TransientSourceError("the response was truncated") from error

    def _get_range_headers(self) -> dict[str, str]:
        """Return the headers that request the missing bytes, or none if resuming is unsafe."""
        if not (byte_count := self._get_byte_count()) or not (headers := self._load_headers()):
            return {}
        if headers["validator"]:
            return {"Range": f"bytes={byte_count}-", "If-Range": headers["validator"]}
        return {"Range": f"bytes={byte_count}-"} if self._has_checksum else {}

    def _get_byte_count(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    def _load_headers(self) -> dict[str, str]:
        try:
            return load_json(self._headers_path)
        except FileNotFoundError, ValueError:
            return {}


def _get_version_headers(response: requests.Response) -> dict[str, str]:
    etag = response.headers.get("ETag", "")
    is_strong = etag and not etag.startswith("W/")  # If-Range does not allow a weak ETag
    return {
        "validator": etag if is_strong else response.headers.get("Last-Modified", ""),
        "encoding": response.headers.get("Content-Encoding", "").lower(),
    }


def _has_gzip_magic(path: Path) -> bool:
    with path.open("rb") as content:
        return content.read(2) == GZIP_MAGIC
