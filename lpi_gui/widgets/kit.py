"""Short ways to build a page. Labels and tooltips made here never read text as markup."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from lpi_gui.widgets import theme

STRETCH = None
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None
"""A widget or layout, with or without a stretch factor; a gap in pixels; or `STRETCH`."""
Q = TypeVar("Q", bound=QObject)
L = TypeVar("L", bound=QBoxLayout)


def having(target: Q, **properties: object) -> Q:
    """Sets Qt properties by name. Qt's constructors do so too, but their type hints lack inherited ones."""
    for name, value in properties.items():
        getattr(target, f"set{name[0].upper()}{name[1:]}")(value)
    return target


def label(text: str = "", role: str = "", *, wrap: bool = True) -> QLabel:
    made = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    made.setProperty("role", role)
    if wrap:
        made.setMinimumWidth(40)  # so that one long ID cannot widen the window
    return made


def tip(text: str) -> str:
    return f"<p style='white-space:pre-wrap'>{escape(text)}</p>" if text else ""


def button(
    text: str, action: Callable[[], object] | None = None, role: str = "", about: str = ""
) -> QPushButton:
    made = having(QPushButton(text), toolTip=tip(about), autoDefault=True)
    made.setProperty("role", role)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    if action:
        made.clicked.connect(lambda: action())
    return made


def check_box(text: str, checked: bool = False, about: str = "") -> QCheckBox:
    made = having(QCheckBox(text), toolTip=tip(about))
    made.setChecked(checked)
    return made


def search_box(hint: str) -> QLineEdit:
    return having(
        QLineEdit(), placeholderText=hint, clearButtonEnabled=True, accessibleName=hint, minimumWidth=150
    )


def progress_bar() -> QProgressBar:
    return having(QProgressBar(), maximum=1000, textVisible=False, accessibleName="Progress")


def restyle(widget: QWidget, role: str) -> None:
    widget.setProperty("role", role)
    widget.style().unpolish(widget)
    widget.style().polish(widget)


def row(*items: Item, gap: int = 8, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: int = 8, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margin)


def box(layout: QLayout, role: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def card(*items: Item, gap: int = 8) -> QFrame:
    return box(column(*items, gap=gap, margin=14), "card")


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def refill(layout: QBoxLayout, *items: Item) -> None:
    _empty(layout)
    _add(layout, items)


def _empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            _empty(inner)


def _filled(layout: L, items: tuple[Item, ...], gap: int, margin: int) -> L:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    _add(layout, items)
    return layout


def _add(layout: QBoxLayout, items: tuple[Item, ...]) -> None:
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)


class Centred(QWidget):
    """Content that stops growing at a width that is easy to read."""

    def __init__(self, content: QLayout, widest: int = 1000) -> None:
        super().__init__()
        self._widest = widest
        self._frame = column(content)
        # The margins give way when the window shrinks.
        self._frame.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(self._frame)

    def resizeEvent(self, _: QResizeEvent) -> None:
        side = max(0, self.width() - self._widest) // 2
        self._frame.setContentsMargins(side, 0, side, 0)


def menu_button(text: str, menu: QMenu, role: str = "") -> QPushButton:
    return having(button(f"{text} ▾", role=role), menu=menu, accessibleName=text)


class Choice(QComboBox):
    """One of several values, each under its own words."""

    def __init__(self, name: str, options: Mapping[Any, str]) -> None:
        super().__init__()
        having(self, accessibleName=name, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self._values = list(options)
        self.addItems(list(options.values()))
        self.setMinimumWidth(90)

    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def setValue(self, value: Any) -> None:
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a page must not change a setting


class Line(QLabel):
    """One line of text, shortened to fit, with all of it in the tooltip."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.split()))
        self.setToolTip(tip(text))

    def paintEvent(self, _: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideMiddle, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


class Glyph(QWidget):
    """An icon that follows the theme."""

    def __init__(self, name: str, shade: str = "muted", size: int = 20) -> None:
        super().__init__()
        self.name, self.shade = name, shade
        self.setFixedSize(size, size)

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, theme.pixmap(self.name, self.shade, self.width()))


def notice(text: str, level: str = "info") -> QFrame:
    """A message in place. Its level shows in both its icon and its colour."""
    words = label(text)
    words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    icon = Glyph(level, "accent" if level == "info" else level, 18)
    return box(row(column(icon, STRETCH, gap=0), (words, 1), gap=10, margin=9), level)


class Fold(QWidget):
    """Content that stays out of sight until it is asked for."""

    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__()
        self.toggle = button(f"▸ {title}", role="link")
        self.toggle.setAccessibleName(title)
        self.toggle.setCheckable(True)
        self.toggle.toggled.connect(content.setVisible)
        self.toggle.toggled.connect(lambda shown: self.toggle.setText(f"{'▾' if shown else '▸'} {title}"))
        self.setLayout(column(row(self.toggle, STRETCH), content))
        content.hide()
