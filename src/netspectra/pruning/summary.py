"""Format what takes a cache's space, as plain text."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from netspectra.pruning.inventory import CacheFile
from netspectra.pruning.removal import Pruner
from netspectra.sharing.kept_runs import KeptRun
from netspectra.sharing.permissions import is_shared

LARGEST_COUNT = 5


def format_summary(pruner: Pruner, lists_entries: bool) -> str:
    """Return the sizes by category and run, then the unneeded entries if `lists_entries`, or the largest."""
    total, unneeded = (
        _sum_sizes(each, lambda file: file.category) for each in (pruner.files, pruner.unneeded)
    )
    categories = [(size, unneeded[name], name) for name, size in total.most_common()]
    categories.append((total.total(), unneeded.total(), "total"))
    sections = [
        f"{pruner.cache} is {'shared with its group' if is_shared(pruner.cache) else 'not shared'}.",
        _format_table(("Size", "Unneeded", "Content"), categories),
    ]
    sizes = _sum_sizes(pruner.files, lambda file: file.entry or file.path)
    runs = pruner.retention.runs
    run_counts = Counter(entry for run in runs for entry in run.needs)
    rows = [
        (
            sum(sizes[entry] for entry in run.needs),
            sum(sizes[entry] for entry in run.needs if run_counts[entry] == 1),
            _describe_run(run),
        )
        for run in runs
    ]
    sections.append(_format_table(("Needs", "Exclusive", "Kept run"), sorted(rows, reverse=True)))
    sections.append("\n".join(f"Running: {claim.owner}" for claim in pruner.retention.claims))
    if lists_entries:
        title, entries = (
            "To remove",
            sorted(_sum_sizes(pruner.unneeded, lambda file: str(file.entry)).items()),
        )
    else:
        title, entries = "Largest", sizes.most_common(LARGEST_COUNT)
    sections.append(_format_table(("Size", title), [(size, entry) for entry, size in entries]))
    return "\n\n".join(filter(None, sections))


def format_size(byte_count: float) -> str:
    """Return `byte_count` in decimal units, such as `1.2 GB`."""
    for unit in "B", "kB", "MB", "GB":
        if byte_count < 999.95:
            return f"{byte_count:.{0 if unit == 'B' else 1}f} {unit}"
        byte_count /= 1000
    return f"{byte_count:.1f} TB"


def _sum_sizes(files: Iterable[CacheFile], get_key: Callable[[CacheFile], str]) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for file in files:
        sizes[get_key(file)] += file.byte_count
    return sizes


def _describe_run(run: KeptRun) -> str:
    notes = [run.user]
    with suppress(PermissionError):
        try:
            Path(run.directory).stat()
        except FileNotFoundError, NotADirectoryError:
            notes.append("not found from here: see --forget")
    return f"{run.directory} ({'; '.join(notes)})" if run.user else run.directory


def _format_table(header: Sequence[str], rows: Sequence[Sequence[int | str]]) -> str:
    """Each row has sizes, and then a name."""
    cells = [
        [cell if isinstance(cell, str) else format_size(cell) for cell in row] for row in (header, *rows)
    ]
    return "\n".join("  ".join([*(f"{cell:>9}" for cell in row[:-1]), row[-1]]) for row in cells if rows)
