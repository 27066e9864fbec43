"""The table of studies. Each is a package with these modules:

- `rows`: the schema of its config section, `Section`; `declare_rows(section, config)`; and optionally
  `declare_figure_data(rows)`.
- `findings`, optionally: `build_findings(results)`, which returns its tables and figures.
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

STUDIES = {
    "transfer": "netspectra.studies.transfer",
    "partition": "netspectra.studies.partition",
    "eigenspace": "netspectra.studies.eigenspace",
    "halfhop": "netspectra.studies.halfhop",
    "geometry": "netspectra.studies.geometry",
}
"""By the name of its config section, its target and its directory of results."""


def import_rows(study: str) -> ModuleType:
    """Import the `rows` module of `study`."""
    return import_module(f"{STUDIES[study]}.rows")


def import_findings(study: str) -> ModuleType | None:
    """Import the `findings` module of `study`, if it has one."""
    module = f"{STUDIES[study]}.findings"
    return import_module(module) if find_spec(module) else None
