"""System packages, on Debian and its relatives."""

import os
import shlex
import shutil

from buildtools.shell import BuildError, output_of, say, succeeds


def is_available() -> bool:
    return shutil.which("apt-get") is not None


def install(requirements: list[str]) -> None:
    """Install those that are missing. A requirement is a package, or alternatives such as `a | b`."""
    listing = output_of("dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\\n")
    installed = {line.split()[0] for line in listing.splitlines() if line.endswith(" installed")}
    missing = [wanted for wanted in requirements if installed.isdisjoint(wanted.split(" | "))]
    if not missing:
        return
    command = ["apt-get", "satisfy", "--yes", "--quiet", "--no-install-recommends", *missing]
    as_root = ["env", "DEBIAN_FRONTEND=noninteractive"]
    if os.geteuid() != 0:
        as_root.insert(0, "sudo")
    say(f"Installing system packages, which needs root: {', '.join(missing)}")
    if shutil.which(as_root[0]):
        # One unreachable source fails the update, though the packages that we need may still be there.
        succeeds(*as_root, "apt-get", "update", "-qq")
        if succeeds(*as_root, *command):
            return
    raise BuildError(f"Some system packages are missing. As root, run: {shlex.join(command)}")
