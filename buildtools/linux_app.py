"""Takes out of the built Linux app's libraries what it never reads."""

import tempfile
from pathlib import Path

from buildtools.shell import call

# Qt takes character sets and sorting from ICU. It has its own names and formats of dates, numbers and places.
_UNUSED_ICU_DATA = ("brkitr/*", "curr/*", "lang/*", "rbnf/*", "region/*", "translit/*", "unit/*", "zone/*")


def slim(folder: Path) -> None:
    _strip_debugging_symbols(folder)
    for library in folder.glob("PySide6/Qt/lib/libicudata.so.*"):
        _trim_icu_data(library)


def _strip_debugging_symbols(folder: Path) -> None:
    """Not everywhere: `strip` can break the libraries that were patched for their wheels."""
    for pattern in ("libpython*", "python3*/lib-dynload/*", "regex/*.so"):
        for library in folder.glob(pattern):
            if b".debug_info" in library.read_bytes():
                call("strip", "--strip-debug", library)


def _trim_icu_data(library: Path) -> None:
    """The library is one array, an ICU package, so it can be linked anew around a smaller one."""
    version = library.name.split(".")[2]
    with tempfile.TemporaryDirectory() as name:
        # icupkg takes the prefix of the package's entries from this file's name.
        package, unused = Path(name, f"icudt{version}l.dat"), Path(name, "unused.txt")
        unused.write_text("\n".join(_UNUSED_ICU_DATA) + "\n", encoding="ascii")
        call("objcopy", "--output-target=binary", "--only-section=.rodata", library, package)
        call("icupkg", "--remove", unused, package)
        call("genccode", "--assembly", "gcc", "--entrypoint", f"icudt{version}", "--destdir", name, package)
        [source] = Path(name).glob("*.[sS]")
        call("cc", "-shared", "-nostdlib", f"-Wl,-soname,{library.name}", "-o", library, source)
