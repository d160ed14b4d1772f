"""Holds the benchmark, and all that it starts, to the memory of a small machine."""

import os
import re
import sys
from pathlib import Path

from .measuring import Row, Samples

HIERARCHY = Path("/sys/fs/cgroup/memory")
MIB = 1 << 20


class MemoryCap:
    """A version 1 cgroup below this process's own, without swap."""

    def __init__(self, mebibytes: int):
        own = re.search(r"^\d+:memory:/(.*)", Path("/proc/self/cgroup").read_text(), re.MULTILINE)
        if not own or not os.access(HIERARCHY / own[1], os.W_OK):
            sys.exit("--memory-cap needs the right to make a cgroup of version 1. docs/benchmarks.md has another way.")
        self.mebibytes = mebibytes
        self.folder = HIERARCHY / own[1] / f"gavel-bench-{os.getpid()}"
        self.folder.mkdir()
        (self.folder / "memory.limit_in_bytes").write_text(str(mebibytes * MIB))
        (self.folder / "memory.swappiness").write_text("0")
        (self.folder / "cgroup.procs").write_text("0")

    def peak(self) -> Row:
        peak = int((self.folder / "memory.max_usage_in_bytes").read_text()) / MIB
        return Row(f"Peak memory under a cap of {self.mebibytes:,} MiB, with the page cache", Samples([peak], "MiB"))

    def close(self) -> None:
        (self.folder.parent / "cgroup.procs").write_text("0")
        for folder, _, _ in os.walk(self.folder, topdown=False):
            os.rmdir(folder)
