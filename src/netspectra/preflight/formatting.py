"""A forecast as text."""

from netspectra.preflight.forecast import ByteTotal, Cost, Forecast

HEADER = (
    *("study", "jobs left", "submissions", "GPU jobs", "GPU-hours", "core-hours"),
    *("max memory", "downloads", "disk"),
)
LEGEND = (
    "Hours and memory are what the first attempts request, not what they will use. ~ marks an estimate.",
    "A job that several studies need counts once, under `shared`.",
)


def format_forecast(forecast: Forecast) -> str:
    """Return the table of `forecast` with its legend and notes, but without its errors."""
    total = forecast.total
    costs = forecast.costs | {"total": total}
    rows = [HEADER, *((name, *_format_cost(cost)) for name, cost in costs.items())]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = (
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:], strict=True)])
        for row in rows
    )
    unknown = []
    if file_count := total.downloads.unknown_count:
        unknown.append(f"? is unknown: {file_count} file(s) to download have no recorded size.")
    if job_count := total.disk.unknown_count - file_count:
        unknown.append(
            f"? is unknown: {job_count} job(s) read a graph whose node or edge count is not given."
        )
    title = f"Run '{forecast.name}': {total.job_count:,} of {forecast.planned_job_count:,} jobs left."
    return "\n".join([title, "", *table, "", *LEGEND, *unknown, *forecast.findings.notes])


def _format_cost(cost: Cost) -> list[str]:
    counts = cost.job_count, cost.submission_count, cost.gpu_job_count
    downloads = cost.downloads
    return [
        *(f"{count:,}" for count in counts),
        *(f"{hours:,.1f}" for hours in (cost.gpu_hours, cost.core_hours)),
        f"{cost.max_memory_mb:,} MB" if cost.submission_count else "-",
        f"{downloads.count} file(s), {_format_total(downloads)}" if downloads.count else "-",
        _format_total(cost.disk) if cost.disk.count else "-",
    ]


def _format_total(total: ByteTotal) -> str:
    if total.unknown_count == total.count:
        return "?"
    size, unit = float(total.known_bytes), "B"
    for larger_unit in "kB", "MB", "GB", "TB":
        if size >= 995:
            size, unit = size / 1000, larger_unit
    return f"~{float(f'{size:.2g}'):g} {unit}" + " + ?" * bool(total.unknown_count)
