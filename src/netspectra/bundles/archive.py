"""The zip container and its checksums."""

import hashlib
import re
import shutil
import zlib
from collections import Counter
from collections.abc import Iterator
from lzma import LZMAError
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from netspectra.bundles.index import CONFIG, INDEX
from netspectra.errors import UserError
from netspectra.store import write_atomically

CHECKSUMS = "SHA256SUMS"
"""In the format of `sha256sum`."""
ZIP_ERRORS = BadZipFile, EOFError, LZMAError, RuntimeError, ValueError, zlib.error
"""RuntimeError covers encryption and unsupported compression methods."""


def compute_sha256(path: Path) -> str:
    """Return the hex SHA-256 digest of the file at `path`."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def list_files(directory: Path) -> dict[str, Path]:
    """Return the files under `directory`, by their sorted relative POSIX paths."""
    paths = filter(Path.is_file, sorted(directory.rglob("*")))
    return {path.relative_to(directory).as_posix(): path for path in paths}


def write_archive(files: dict[str, Path], output_path: Path) -> None:
    """Write `files`, by member name, and their CHECKSUMS. Members have no owner and a constant timestamp."""
    with write_atomically(output_path) as temporary_path, ZipFile(temporary_path, "w") as archive:
        checksums = "".join(f"{compute_sha256(files[name])}  {name}\n" for name in sorted(files))
        archive.writestr(_create_member(CHECKSUMS), checksums)
        for name, path in sorted(files.items()):
            with (
                path.open("rb") as source,
                archive.open(_create_member(name), "w", force_zip64=True) as target,
            ):
                shutil.copyfileobj(source, target)


def extract_archive(path: Path, directory: Path) -> None:
    """Extract the bundle at `path` into `directory`, as regular files. Raise UserError if it is malformed."""
    try:
        with ZipFile(path) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            _check_member_names([member.filename for member in members])
            size, free = sum(member.file_size for member in members), shutil.disk_usage(directory).free
            if size > free:
                raise UserError(
                    f"{path} expands to {size:,} bytes, but the temporary directory has {free:,} free. "
                    "Set TMPDIR to a larger file system."
                )
            archive.extractall(directory, members)
    except (*ZIP_ERRORS, FileExistsError, IsADirectoryError, NotADirectoryError) as error:
        raise UserError(f"{path} is not a valid zip file: {error}") from None


def compare_checksums(directory: Path) -> Iterator[str]:
    """Yield a message for each file in `directory` that is changed, missing or not in CHECKSUMS."""
    files = list_files(directory)
    text = files.pop(CHECKSUMS).read_text(encoding="utf-8", errors="replace")
    expected = {name: digest for digest, name in re.findall(r"^(\w{64})  (.+)$", text, re.MULTILINE)}
    for name in sorted(expected | files):
        if name not in files:
            yield f"{name}: missing"
        elif name not in expected:
            yield f"{name}: not listed in {CHECKSUMS}"
        elif compute_sha256(files[name]) != expected[name]:
            yield f"{name}: does not match its checksum"


def _create_member(name: str) -> ZipInfo:
    member = ZipInfo(name)
    member.compress_type, member.external_attr = ZIP_DEFLATED, 0o100644 << 16
    return member


def _check_member_names(names: list[str]) -> None:
    # Unzip programs disagree on such members, so a reader might see other files than those verified.
    for name, count in Counter(names).items():
        if count > 1:
            raise UserError(f"the zip file has {count} members named {name!r}.")
        if "\\" in name or not {"", ".", ".."}.isdisjoint(name.split("/")):
            raise UserError(f"the zip member {name!r} is not a normalised relative path.")
    for name in INDEX, CONFIG, CHECKSUMS:
        if name not in names:
            raise UserError(f"the zip file has no {name}. Give a file that `netspectra bundle` wrote.")
