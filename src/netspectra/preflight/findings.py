"""What the checks of a plan report."""

from dataclasses import dataclass, field


@dataclass
class Findings:
    """One line for each result of a check."""

    errors: list[str] = field(default_factory=list)
    """Each would make a job fail."""
    notes: list[str] = field(default_factory=list)
    """Assumptions, risks, and what could not be checked."""
