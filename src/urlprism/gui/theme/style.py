"""Dresses Qt's stock widgets in the current look."""

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from urlprism.base.languages import language
from urlprism.gui.theme.look import Look, set_look

SCROLLBAR_WIDTH = 9


def apply_look(window: QWidget, look: Look) -> None:
    """Restyle a window. Its painted widgets follow, since Qt sends each a StyleChange."""
    set_look(look)
    QApplication.setPalette(_palette(look))
    window.setStyleSheet(_style_sheet(look))


def _palette(look: Look) -> QPalette:
    colours, role = look.colours, QPalette.ColorRole
    palette = QPalette(QColor(colours.card), QColor(colours.window))
    for colour, roles in (
        (colours.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (colours.card, (role.Base, role.ToolTipBase, role.HighlightedText)),
        (colours.accent, (role.Highlight, role.Link)),
        (colours.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    return palette


def _families(font: QFont) -> str:
    return ", ".join(f'"{name}"' for name in font.families())


def _style_sheet(look: Look) -> str:
    c, px = look.colours, look.px
    mono = _families(look.mono(12))
    family = f"font-family: {_families(look.sans(12))};" if language().han_fonts else ""
    return f"""
    QWidget {{ {family} font-size: {px(12)}px; color: {c.text}; }}
    QWidget:disabled {{ color: {c.muted}; }}
    QMainWindow, QDialog {{ background: {c.window}; }}
    QFrame#header {{ background: {c.card}; border-bottom: 1px solid {c.border}; }}
    QTabBar {{ outline: none; }}
    #header QTabBar {{ font-size: 13px; font-weight: bold; }}
    #header QTabBar::tab {{ color: {c.muted}; padding: 8px 14px 6px;
        border-bottom: 2px solid transparent; }}
    #header QTabBar::tab:hover {{ color: {c.text}; }}
    #header QTabBar::tab:selected {{ color: {c.accent}; border-bottom-color: {c.accent}; }}
    InputStrip::tab {{ color: {c.muted}; height: {px(22)}px; padding: 0 {px(10)}px 0 0;
        border: 1px solid transparent; border-bottom: none;
        border-top-left-radius: 6px; border-top-right-radius: 6px; }}
    InputStrip::tab:hover {{ color: {c.text}; }}
    InputStrip::tab:selected {{ color: {c.text}; background: {c.card}; border-color: {c.border}; }}
    InputStrip::tear {{ width: 0; }}
    InputStrip QToolButton {{ background: {c.window}; border: none; }}
    #inputs QPushButton {{ padding: {px(1)}px {px(8)}px; }}
    QMenuBar {{ background: transparent; font-size: 13px; }}
    QMenuBar::item {{ padding: 5px 10px; background: transparent; }}
    QMenu {{ background: {c.card}; border: 1px solid {c.border}; padding: 4px; font-size: 13px; }}
    QMenu::item {{ padding: 5px 22px 5px 12px; }}
    QMenuBar::item:selected, QMenu::item:selected {{ background: {c.accent}; color: {c.card}; }}
    QMenu::separator {{ height: 1px; background: {c.border}; margin: 4px 6px; }}
    QToolTip {{ background: {c.card}; color: {c.text}; border: 1px solid {c.border}; }}

    Card {{ background: {c.card}; border: 1px solid {c.border}; border-radius: 7px; }}
    EditorCard {{ border-color: {c.outline}; }}
    Card[active="true"] {{ border-color: {c.accent}; }}
    QScrollArea, QScrollArea > QWidget > QWidget#scrolled, PaintedView {{
        background: transparent; border: none; }}
    QSplitter::handle {{ background: transparent; }}

    QLabel#small {{ font-size: {px(11)}px; }}
    QLabel#code {{ font-family: {mono}; font-size: {px(11)}px; }}
    FindingRow[follows="true"] {{ border-top: 1px solid {c.border}; }}
    QLabel#sentence {{ font-size: {px(15)}px; }}
    QLabel#headline {{ font-size: {px(17)}px; font-weight: bold; }}
    QLabel[kind="title"] {{ font-weight: bold; }}
    QLabel[kind="muted"], QLabel[kind="neutral"] {{ color: {c.muted}; }}
    QLabel[kind="good"] {{ color: {c.good}; }}
    QLabel[kind="warning"] {{ color: {c.warning}; }}
    QLabel[kind="error"] {{ color: {c.error}; }}

    QPushButton {{ background: {c.card}; color: {c.accent}; border: 1px solid {c.border};
        border-radius: 6px; padding: {px(3)}px {px(8)}px; outline: none; }}
    QPushButton:hover, QPushButton:checked {{ background: {c.accent_soft}; }}
    QPushButton:checkable:!checked {{ color: {c.muted}; }}
    QPushButton:disabled {{ color: {c.muted}; background: {c.cell}; }}
    QPushButton#lesson {{ text-align: left; padding: {px(4)}px {px(12)}px; }}
    QPushButton#lesson[finished="true"] {{ color: {c.good}; }}
    QFrame#slide {{ background: {c.card}; }}
    #footer QPushButton, #footer QLabel {{ font-size: 14px; padding: 3px 8px; }}
    #header QPushButton, #header QLabel {{ font-size: 13px; padding: 3px 8px; }}
    QPushButton[unusual="true"] {{ color: {c.warning}; border-color: {c.warning}; }}
    QPushButton:focus {{ border-color: {c.accent}; }}
    QPushButton#sign {{ background: transparent; border-color: transparent; color: {c.muted};
        padding: {px(3)}px 0; width: {px(20)}px; }}
    QPushButton#sign:focus {{ border-color: {c.accent}; }}
    QPushButton#sign[kind="error"] {{ color: {c.error}; }}
    QPushButton#sign[kind="warning"] {{ color: {c.warning}; }}
    QPushButton#arrow, QPushButton#plus {{ background: transparent; border-color: transparent;
        color: {c.muted}; }}
    QPushButton#arrow {{ padding: {px(2)}px 0; width: {px(14)}px; }}
    QPushButton#arrow:hover, QPushButton#plus:hover {{ color: {c.accent}; }}
    QPushButton#arrow:focus, QPushButton#plus:focus {{ border-color: {c.accent}; }}
    QPushButton::menu-indicator {{ width: 0; image: none; }}
    QLineEdit {{ background: {c.card}; border: 1px solid {c.outline}; border-radius: 6px;
        padding: {px(2)}px {px(4)}px; }}
    QLineEdit:focus {{ border-color: {c.accent}; }}
    Disclosure {{ background: transparent; border: none; border-top: 1px solid {c.border};
        border-radius: 0; text-align: left; padding: {px(6)}px; }}
    Disclosure#summary {{ background: transparent; color: {c.muted}; }}
    Disclosure#summary[alert="true"] {{ color: {c.warning}; }}
    Disclosure:focus, Disclosure:hover {{ text-decoration: underline; }}

    QProgressBar {{ background: {c.marker_bits}; border: none; border-radius: 2px;
        max-height: 5px; max-width: {px(140)}px; }}
    QProgressBar::chunk {{ background: {c.accent}; border-radius: 2px; }}
    HelpWindow QTreeView, HelpWindow QTextBrowser {{ background: {c.card}; border: none;
        padding-left: {px(8)}px; font-size: {px(13)}px; }}
    HelpWindow QTextBrowser {{ selection-background-color: {c.accent};
        selection-color: {c.card}; }}
    HelpWindow QListView {{ background: transparent; border: none; font-size: {px(13)}px; }}
    HelpWindow QAbstractItemView::item {{ padding: {px(3)}px {px(8)}px; }}
    HelpWindow QAbstractItemView::item:selected {{ background: {c.accent_soft}; color: {c.text}; }}
    QTableView, EntryList {{ background: {c.card}; border: none; outline: none;
        selection-background-color: {c.accent_soft}; selection-color: {c.text}; }}
    Header Field {{ min-width: {px(110)}px; max-width: {px(150)}px; }}
    SightingRow[damaged="true"] {{ background: {c.error_soft}; }}
    QLabel#badge {{ background: {c.marker_bits}; border-radius: {px(10)}px;
        min-width: {px(22)}px; max-width: {px(22)}px; min-height: {px(22)}px; }}
    QLabel#badge[kind="error"] {{ background: {c.error}; color: {c.card}; }}
    QLabel#address {{ font-family: {mono}; font-weight: bold; }}
    QLabel#value-name {{ color: {c.different}; min-width: {px(110)}px; max-width: {px(110)}px; }}
    QLabel#deed {{ font-weight: bold; }}
    QFrame#thread {{ background: {c.border}; min-width: 2px; max-width: 2px;
        margin: 0 {px(10)}px; }}
    OutlineView {{ background: {c.card}; border: none; outline: none;
        selection-background-color: {c.accent_soft}; }}
    ValueReader {{ border-top: 1px solid {c.border}; }}
    QHeaderView, QHeaderView::section {{ background: {c.card}; color: {c.muted}; border: none; }}
    QHeaderView::section {{ padding: 3px; }}

    QScrollBar {{ background: transparent; border: none; }}
    QScrollBar:vertical {{ width: {SCROLLBAR_WIDTH}px; }}
    QScrollBar:horizontal {{ height: {SCROLLBAR_WIDTH}px; }}
    QScrollBar::handle {{ background: {c.outline}; border-radius: 3px; margin: 1px; }}
    QScrollBar::handle:vertical {{ min-height: 10px; }}
    QScrollBar::handle:horizontal {{ min-width: 28px; }}
    TextView QScrollBar:vertical {{ background: {c.marker_bits}; border-radius: 4px; }}
    TextView QScrollBar::handle {{ background: {c.muted}; }}
    QScrollBar::handle:hover {{ background: {c.muted}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
    """
