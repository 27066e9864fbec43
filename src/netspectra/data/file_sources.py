"""Get one file of a dataset from its destination, the mirror or its URLs, in constant memory."""

import gzip
import hashlib
import logging
import shutil
import time
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import tenacity

from netspectra.data.catalog import DatasetFile
from netspectra.data.http_download import HttpDownload
from netspectra.data.load import CORRUPT_FILE_ERRORS
from netspectra.data.source_errors import SourceError, TransientSourceError
from netspectra.digests import compute_digest, compute_file_digest
from netspectra.errors import UserError
from netspectra.store import load_json, save_json, write_atomically

STATE_DIRECTORY = ".download"
MAX_BACKOFF_SECONDS = 60.0
EXISTING_FILE = "the existing file"
SOURCE_ERRORS = (SourceError, *CORRUPT_FILE_ERRORS)

log = logging.getLogger(__name__)


class FileSources:
    """The sources of one file, in order of preference, less those that have been rejected.

    Parameters
    ----------
    name, directory, mirror
        See `download.fetch`.
    file
        The file's catalog entry.
    is_builtin
        Whether the file is the built-in catalog's, which has one version, and is validated by counts.
    """

    def __init__(
        self, name: str, file: DatasetFile, directory: Path, mirror: Path | None, is_builtin: bool
    ) -> None:
        self._name, self._file, self._is_builtin = name, file, is_builtin
        self._path, state_directory = directory / file.name, directory / STATE_DIRECTORY / file.name
        self._origin_path, self._partial_directory = (
            state_directory / "origin.json",
            state_directory / "parts",
        )
        self._mirror_path = None if mirror is None else mirror / name / file.name
        self._errors: dict[str, Exception] = {}
        self._source = EXISTING_FILE
        self._sources: dict[str, Callable[[], bool]] = {}
        if self._path.is_file():
            self._sources[EXISTING_FILE] = self._verify_existing_file
        if self._mirror_path:
            self._sources[str(self._mirror_path)] = partial(self._copy_file, self._mirror_path)
        for url in file.urls:
            download = HttpDownload(url, self._partial_directory, bool(file.sha256 and file.binding))
            self._sources[url] = partial(self._download_file, download)

    def fetch_file(self, retry_seconds: float) -> bool:
        """Install the file from the first source that works, and return whether its checksum matches.

        Every source is tried before each backoff, and the backoffs last at most `retry_seconds` in total.
        Raise UserError if no source remains.
        """
        backoff = tenacity.wait_exponential(max=MAX_BACKOFF_SECONDS)
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_result(lambda result: result is None and bool(self._sources)),
            wait=lambda state: max([backoff(state), *map(self._get_retry_after, self._sources)]),
            stop=lambda state: state.idle_for + state.upcoming_sleep > retry_seconds,
            sleep=self._wait_for_retry,
            retry_error_callback=lambda _: None,
        )
        if (is_verified := retrying(self._try_sources, retry_seconds)) is not None:
            return is_verified
        attempts = "; ".join(f"{source} ({error})" for source, error in self._errors.items())
        raise UserError(
            f"cannot get {self._file.name} of dataset '{self._name}'. "
            f"Tried {attempts or 'no source (urls is empty)'}. "
            f"Pass --config mirror=DIR, where DIR/{self._name}/{self._file.name} is the file; "
            "the `downloads` target creates such a directory on a machine with internet access."
        )

    def find_local_file(self) -> Path | None:
        """Return the existing file, or else the mirror's, if `fetch_file` would accept it. Write nothing."""
        with suppress(OSError, *SOURCE_ERRORS):
            self._verify_existing_file()
            return self._path
        with suppress(OSError, *SOURCE_ERRORS):
            if self._mirror_path:
                verify_file(self._file, self._mirror_path)
                return self._mirror_path
        return None

    def reject_file(self, reason: str) -> None:
        """Exclude the source that `fetch_file` used last, and delete the file if it was written here."""
        self._errors[self._source] = SourceError(reason)
        del self._sources[self._source]
        if self._source != EXISTING_FILE and not self._is_in_mirror():
            self._path.unlink()

    def _try_sources(self, retry_seconds: float) -> bool | None:
        for source, install_file in list(self._sources.items()):
            try:
                is_verified = install_file()
            except SOURCE_ERRORS as error:
                self._errors[source] = error
                log.info("%s: cannot use %s (%s)", self._name, source, error)
                if not isinstance(error, TransientSourceError) or error.retry_after > retry_seconds:
                    del self._sources[source]
                continue
            self._source = source
            if source != EXISTING_FILE:
                origin = {"is_copy": source not in self._file.urls, "has_urls": bool(self._file.urls)}
                save_json(
                    self._origin_path, self._describe_file() | origin | {"path": str(self._path.resolve())}
                )
            shutil.rmtree(self._partial_directory, ignore_errors=True)
            log.info("%s: %s from %s", self._name, self._file.name, source)
            return is_verified
        return None

    def _get_retry_after(self, source: str) -> float:
        error = self._errors[source]
        return error.retry_after if isinstance(error, TransientSourceError) else 0.0

    def _wait_for_retry(self, seconds: float) -> None:
        log.warning("%s: retrying %s in %.0f s", self._name, self._file.name, seconds)
        time.sleep(seconds)

    def _verify_existing_file(self) -> bool:
        """Without a matching checksum, require evidence that the file is neither outdated nor damaged."""
        if verify_file(self._file, self._path):
            return True
        if self._is_in_mirror():
            return False
        origin, description = {}, self._describe_file()
        with suppress(FileNotFoundError, ValueError):
            origin = load_json(self._origin_path)
        if origin.get("content") != description["content"]:  # not written by `fetch`, or changed since
            if self._is_builtin and self._path.suffix in (".gz", ".zip", ".npz"):  # its CRC has been checked
                return False
            raise SourceError("it has no matching sha256, and is not the file that was fetched")
        if origin["entry"] != description["entry"]:
            raise SourceError("it was fetched for other urls, member or sha256")
        original = self._mirror_path if origin["is_copy"] else None
        if original and original.is_file() and compute_file_digest(original) != description["content"]:
            raise SourceError("the mirror's file has changed")
        return False

    def _describe_file(self) -> dict[str, Any]:
        entry = self._file.model_dump(mode="json", include={"urls", "member", "sha256"})
        return {"entry": compute_digest(entry), "content": compute_file_digest(self._path)}

    def _is_in_mirror(self) -> bool:
        return self._mirror_path is not None and self._mirror_path.resolve() == self._path.resolve()

    def _copy_file(self, source: Path) -> bool:
        try:
            content = source.open("rb")
        except OSError as error:
            raise SourceError(error.strerror) from error
        with content, write_atomically(self._path) as target:
            with target.open("wb") as output:
                shutil.copyfileobj(content, output)
            return verify_file(self._file, target)

    def _download_file(self, download: HttpDownload) -> bool:
        download.complete()
        try:
            return self._install_download(download)
        except SOURCE_ERRORS:
            if download.is_single_response:
                raise
        # The partial file may have been corrupt, or the response truncated without a length to show it.
        download.complete()
        return self._install_download(download)

    def _install_download(self, download: HttpDownload) -> bool:
        try:
            with write_atomically(self._path) as target:
                if self._file.member:
                    download.decode_body(archive_path := download.path.with_suffix(".zip"), False)
                    _extract_member(archive_path, self._file.member, target)
                else:
                    download.decode_body(target, target.suffix in (".gz", ".tgz"))
                return verify_file(self._file, target)
        finally:
            download.discard()


def _extract_member(archive_path: Path, member: str, target: Path) -> None:
    try:
        with zipfile.ZipFile(archive_path) as archive:
            if member not in archive.namelist():
                raise SourceError(f"the archive has no member {member}")
            with archive.open(member) as content, target.open("wb") as output:
                shutil.copyfileobj(content, output)
    finally:
        archive_path.unlink()


def verify_file(file: DatasetFile, path: Path) -> bool:
    """Return whether the checksum matches. Raise one of SOURCE_ERRORS if `path` cannot be `file`."""
    with path.open("rb") as content:
        prefix = content.read(512).lstrip().lower()
    if not prefix:
        raise SourceError("the file is empty")
    if prefix.startswith((b"<!doctype html", b"<html")):
        raise SourceError("the file is an HTML page")
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as content:
        digest = hashlib.file_digest(content, "sha256").hexdigest()
    if digest == file.sha256:
        return True
    if file.sha256 and file.binding:
        raise SourceError(f"sha256 is {digest[:12]}..., expected {file.sha256[:12]}...")
    if path.suffix in (".zip", ".npz"):
        with zipfile.ZipFile(path) as archive:
            if corrupt_member := archive.testzip():
                raise SourceError(f"archive member {corrupt_member} is corrupt")
    return False
