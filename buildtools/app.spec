# PyInstaller's recipe for the desktop app: python build.py app
import sys
from importlib.metadata import version
from pathlib import PurePath

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, copy_metadata

from answersift.user.extension_files import extension_path
from answersift.user.installation import APP_PROGRAM, CONSOLE_PROGRAM

sys.path.insert(0, SPECPATH + "/..")
from buildtools.app_contents import UNUSED_MODULES, kept

ICON = str(extension_path() / "icons" / "icon-128.png")

analysis = Analysis(
    ["app_entry.py"],
    datas=[
        *collect_data_files("answersift"),
        *collect_data_files("py3langid"),
        *copy_metadata("answersift"),
        (str(extension_path()), "answersift/extension"),
    ],
    excludes=UNUSED_MODULES,
)
modules = PYZ(analysis.pure)
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=name == CONSOLE_PROGRAM, icon=ICON)
    for name in ([APP_PROGRAM, CONSOLE_PROGRAM] if sys.platform == "win32" else [APP_PROGRAM])
]
files = kept(
    analysis.binaries + analysis.datas, lambda binary: (PurePath(name).name for name, _ in get_imports(binary))
)
folder = COLLECT(*programs, files, name=APP_PROGRAM)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{APP_PROGRAM}.app",
        icon=ICON,
        bundle_identifier="org.answersift",
        version=version("answersift"),
    )
