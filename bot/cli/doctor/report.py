"""The doctor's findings, printed as they are made."""

import os
from pathlib import Path


class Report:
    def __init__(self) -> None:
        self.failures = 0

    def ok(self, subject: str, finding: str) -> None:
        _line("ok", subject, finding)

    def note(self, subject: str, finding: str) -> None:
        """For what matches can do without."""
        _line("note", subject, finding)

    def fail(self, subject: str, finding: str) -> None:
        self.failures += 1
        _line("FAIL", subject, finding)


def _line(verdict: str, subject: str, finding: str) -> None:
    # A path would give away the operator's own name.
    finding = finding.replace(f"{Path.home()}{os.sep}", f"~{os.sep}")
    print(f"{verdict:<4}  {subject}: {finding}", flush=True)
