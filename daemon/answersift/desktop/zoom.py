"""Zooming the page with a browser's keys and steps."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWebEngineWidgets import QWebEngineView

STEPS = (0.5, 0.67, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0)
# The engine stores a logarithm, so a factor does not come back exactly.
_ROUNDING = 0.01


def zoom_actions(view: QWebEngineView) -> list[QAction]:
    def action(name: str, keys: list[str], choose: Callable[[float], float]) -> QAction:
        made = QAction(name, view)
        made.setShortcuts([QKeySequence(key) for key in keys])
        made.triggered.connect(lambda: view.setZoomFactor(choose(view.zoomFactor())))
        return made

    return [
        action("Zoom in", ["Ctrl++", "Ctrl+="], _larger),
        action("Zoom out", ["Ctrl+-"], _smaller),
        action("Actual size", ["Ctrl+0"], lambda _: 1.0),
    ]


def _larger(factor: float) -> float:
    return min((step for step in STEPS if step > factor + _ROUNDING), default=factor)


def _smaller(factor: float) -> float:
    return max((step for step in STEPS if step < factor - _ROUNDING), default=factor)
