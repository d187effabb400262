"""Light and dark colours, the style sheet and the icons."""

import json
from functools import cache
from importlib.resources import files
from string import Template

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

RESOURCES = files("lpi_resources")
CHOICES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}

_PAIRS = {
    "window": ("#f4f6f8", "#15191e"),
    "surface": ("#ffffff", "#1e242b"),
    "stripe": ("#f8fafb", "#222931"),
    "text": ("#1d2730", "#e4e9ee"),
    "muted": ("#586775", "#9aa8b5"),
    "line": ("#dde3e8", "#313a44"),
    "edge": ("#b9c3cc", "#4a5662"),
    "accent": ("#0072b2", "#56b4e9"),
    "on_accent": ("#ffffff", "#0c1b26"),
    "tint": ("#e1eff8", "#1f3a4d"),
    "good": ("#007a59", "#3fcf9f"),
    "good_tint": ("#e3f4ee", "#17352d"),
    "warning": ("#875800", "#f0b840"),
    "warning_tint": ("#fdf3d9", "#3a3018"),
    "error": ("#b3420b", "#ff9466"),
    "error_tint": ("#fcebe2", "#40251b"),
    "lncrna": ("#56b4e9", "#56b4e9"),
    "protein": ("#e69f00", "#e69f00"),
    "contrast": ("#d55e00", "#f08a3c"),
}
# With the accent and the contrast, these are Okabe and Ito's colours, which colour-blind readers tell apart.
_SERIES = ("#009e73", "#cc79a7", "#e69f00")
_ROLES = {
    "window": ("Window",),
    "surface": ("Base", "Button", "ToolTipBase"),
    "stripe": ("AlternateBase",),
    "text": ("WindowText", "Text", "ButtonText", "ToolTipText", "HighlightedText"),
    "muted": ("PlaceholderText",),
    "tint": ("Highlight",),
    "accent": ("Link", "Accent"),
}

colours = {name: pair[0] for name, pair in _PAIRS.items()}


def apply(choice: str) -> None:
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = choice == "dark" or (choice == "system" and system_is_dark)
    colours.update({name: pair[dark] for name, pair in _PAIRS.items()})
    palette = QPalette(colour("surface"), colour("window"))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(getattr(QPalette.ColorRole, role), colour(name))
    base = QApplication.font().pointSizeF()
    sizes = {
        name: f"{base * scale:.1f}pt" for name, scale in (("huge", 2.1), ("large", 1.55), ("medium", 1.15))
    }
    sheet = Template(RESOURCES.joinpath("style.qss").read_text(encoding="utf-8"))
    app = QApplication.instance()
    if isinstance(app, QApplication):
        if not app.styleSheet():
            app.setStyle("Fusion")
        app.setPalette(palette)
        app.setStyleSheet(
            sheet.substitute(colours | sizes, icons=str(RESOURCES / "icons").replace("\\", "/"))
        )


def colour(name: str) -> QColor:
    return QColor(colours[name])


def series(index: int) -> str:
    every = (colours["accent"], colours["contrast"], *_SERIES, colours["text"])
    return every[index % len(every)]


def pixmap(name: str, shade: str = "muted", size: int = 20) -> QPixmap:
    return _drawn(name, colours[shade], size)


def app_icon() -> QIcon:
    return QIcon(str(RESOURCES / "icons" / "app.svg"))


@cache
def _outlines() -> dict[str, str]:
    return json.loads(RESOURCES.joinpath("icons/outlines.json").read_text(encoding="utf-8"))


@cache
def _drawn(name: str, stroke: str, size: int) -> QPixmap:
    drawing = (
        f'<svg viewBox="0 0 24 24"><path d="{_outlines()[name]}" fill="none" stroke="{stroke}" '
        'stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    ratio = max(screen.devicePixelRatio() for screen in QApplication.screens())
    image = QPixmap(round(size * ratio), round(size * ratio))
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(QByteArray(drawing.encode())).render(painter)
    image.setDevicePixelRatio(ratio)
    return image
