"""Ties a view to the session's selection, and to the views that scroll with it."""

from functools import partial

from PySide6.QtCore import QObject

from urlprism.base.spans import LinkedText, Span
from urlprism.gui.controls.lookup import PLAIN_LOOKUP
from urlprism.gui.state.focus import PartPath
from urlprism.gui.state.session import Selection, Session
from urlprism.gui.text.painted import PaintedView
from urlprism.gui.text.view import TextView


class Link(QObject):
    __getattribute__ = PLAIN_LOOKUP

    def __init__(self, session: Session, view: PaintedView) -> None:
        super().__init__(view)
        self._session, self.view = session, view
        self.text: LinkedText | None = None
        self._before_hover: int | None = None  # The offset that the view was scrolled to.
        self._picked: PartPath | None = None
        view.widen = self._widen
        view.selection_asked.connect(self._select)
        view.hover_asked.connect(self._hover)
        view.resized.connect(self._reopen)
        view.scrolled.connect(session.leave_opening)
        session.started_over.connect(self._rewind)
        session.lit.connect(self._light_up)

    def show(self, text: LinkedText | None) -> None:
        self.text, self._before_hover = text, None
        self.view.light_up(None, None)
        self.view.show_text(text.text if text else "")
        if self._picked != self._session.request.picked_part:
            self._picked = self._session.request.picked_part
            self._rewind()

    def _rewind(self) -> None:
        """A place in one text means nothing in another."""
        if isinstance(self.view, TextView):
            self.view.scroll_to(0)

    def _widen(self, span: Span) -> Span:
        return self._session.widen(self.text, span) if self.text else span

    def _select(self, span: Span) -> None:
        self._session.select(self.text, span, self.view)

    def _hover(self, span: Span | None) -> None:
        self._session.set_hover(self.text, span, self.view)

    def _project(self, selection: Selection | None) -> Span | None:
        return selection.within(self.text) if selection and self.text else None

    def _reopen(self) -> None:
        """A paste changes the panes' heights, which Qt settles only after they have scrolled."""
        if self._session.opening:
            self._follow()

    def _light_up(self, origin: object) -> None:
        session, view = self._session, self.view
        if self.text is None:
            return
        selected = self._project(session.selection)
        view.light_up(selected, self._project(session.hover))
        if origin is view:
            return
        if session.selector is not view:
            view.adopt_selection()
        self._undo_hover()
        self._follow()

    def _follow(self) -> None:
        point = self._session.point_of_interest
        if target := self._project(point):
            (self.view.open_at if point is self._session.opening else self.view.show_around)(target)

    def _undo_hover(self) -> None:
        """A mouse that only passes over another pane leaves this one as it was."""
        if not isinstance(self.view, TextView):
            return
        if self._session.hover is None:
            if self._before_hover is not None and self._session.selection is None:
                self.view.scroll_to(self._before_hover)
            self._before_hover = None
        elif self._before_hover is None:
            self._before_hover = self.view.first_offset


class ScrollGroup(QObject):
    """When the user scrolls one of its views, the others go to the same characters."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._links: list[Link] = []

    def add(self, link: Link) -> None:
        self._links.append(link)
        link.view.scrolled.connect(partial(self._follow, link))

    def remove(self, link: Link) -> None:
        self._links.remove(link)

    def _follow(self, leader: Link) -> None:
        if leader.text is None or not isinstance(leader.view, TextView):
            return
        bar = leader.view.verticalScrollBar()
        is_at_end = bar.sliderPosition() == bar.maximum()
        start = leader.view.text_layout.line(bar.sliderPosition()).start
        for link in self._links:
            if link is not leader and link.text and isinstance(link.view, TextView):
                same = leader.text.project(Span(start, start + 1), link.text)
                if is_at_end or same:
                    link.view.scroll_to(
                        same.start if same and not is_at_end else len(link.text.text)
                    )
