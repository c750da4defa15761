"""What the built app leaves out of all that PyInstaller finds."""

import re
from collections.abc import Callable, Iterable
from pathlib import PurePath

# As PyInstaller lists a file: its path in the app, its source, and its kind.
Entry = tuple[str, str, str]

UNUSED_MODULES = [
    "answersift_training",
    # Through these would come most of Qt, with the parts that are under the GPL alone.
    *(f"PySide6.{name}" for name in ("QtDataVisualization", "QtQml", "QtQuick", "QtQuickWidgets")),
    # pywebview's layer over Qt offers these if they are there.
    *("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"),
    # tokenizers could download a tokenizer with these, and NLTK could draw or spread its work.
    *("hf_xet", "huggingface_hub", "joblib", "PIL", "setuptools", "tkinter"),
    # For colouring source code, Python's own help and prompt, and printing NumPy's configuration.
    *("pygments", "pydoc_data", "readline", "yaml"),
    *("nltk.app", "nltk.test", "numpy.f2py", "numpy.testing"),
]
_UNUSED_FILES = re.compile(
    r"""
    virtualkeyboard                               # under the GPL alone
    | translations/.*\.qm$                        # the app is in English
    | qtwebengine_locales/(?!en-US)
    | qtwebengine_devtools_resources
    | plugins/(egldeviceintegrations|generic|networkinformation|position|printsupport|tls)/
    | plugins/imageformats/(?!(lib)?q(icns|ico|svg))    # the engine decodes the page's images itself
    | plugins/platforms/libq(eglfs|linuxfb|minimal|vkkhrdisplay|vnc)
    | plugins/platformthemes/libqgtk3             # it would bring all of GTK
    | nltk/test/
    | selectolax/.*\.(c|pxd|pxi|pyx)$
    """,
    re.VERBOSE | re.IGNORECASE,
)


def kept(entries: list[Entry], libraries_of: Callable[[str], Iterable[str]]) -> list[Entry]:
    """Without the unused files, and without the libraries that only they link to."""
    binaries = {
        PurePath(path).name: source for path, source, kind in entries if kind in ("BINARY", "EXTENSION")
    }
    links = {name: set(libraries_of(source)) for name, source in binaries.items()}

    def with_libraries(names: set[str]) -> set[str]:
        while more := {library for name in names for library in links.get(name, ())} - names:
            names = names | more
        return names

    used = [entry for entry in entries if not _UNUSED_FILES.search(PurePath(entry[0]).as_posix())]
    doubtful = with_libraries(binaries.keys() - {PurePath(path).name for path, _, _ in used})
    unneeded = doubtful - with_libraries(binaries.keys() - doubtful)
    return [entry for entry in used if PurePath(entry[0]).name not in unneeded]
