# PyInstaller's recipe for the desktop app: python build.py app
import sys
from importlib.metadata import version

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

from answersift.user.extension_files import extension_path

NAME = "AnswerSift"
ICON = str(extension_path() / "icons" / "icon-128.png")
# Through these, PyInstaller would take along most of Qt, with the parts that are under the GPL alone.
UNUSED_QT = ["QtDataVisualization", "QtQml", "QtQuick", "QtQuickWidgets"]

analysis = Analysis(
    ["app_entry.py"],
    datas=[
        *collect_data_files("answersift"),
        *collect_data_files("py3langid"),
        *copy_metadata("answersift"),
        (str(extension_path()), "answersift/extension"),
    ],
    excludes=["answersift_training", "PIL", "tkinter", *(f"PySide6.{name}" for name in UNUSED_QT)],
)
# The on-screen keyboard is under the GPL alone too, and comes as a plug-in.
binaries, datas = (
    [entry for entry in entries if "virtualkeyboard" not in entry[0].lower()]
    for entries in (analysis.binaries, analysis.datas)
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name=NAME, console=False, icon=ICON)
folder = COLLECT(program, binaries, datas, name=NAME)
if sys.platform == "darwin":
    BUNDLE(
        folder, name=f"{NAME}.app", icon=ICON, bundle_identifier="org.answersift", version=version("answersift")
    )
