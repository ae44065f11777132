"""The editor as a Textual application: it passes keys, clicks and pastes on, and draws."""

from typing import ClassVar

from rich.console import Console
from textual import events
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.strip import Strip
from textual.widget import Widget

from kdscore.editor.controller import Controller
from kdscore.editor.pasting import dropped_files
from kdscore.editor.view import View

INTERRUPTED = 130


class Canvas(Widget):
    """Shows the view's lines. One widget takes every key, so fast typing cannot lose any."""

    can_focus = True
    ALLOW_SELECT = False
    DEFAULT_CSS = (
        "Canvas { width: 100%; height: 100%; background: ansi_default; color: ansi_default }"
    )

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self._strips: list[Strip] | None = None

    def render_line(self, y: int) -> Strip:
        if self._strips is None:
            console = Console(width=self.size.width, height=self.size.height)
            lines = View(self.controller, console, self.size.height).lines()
            self._strips = [
                Strip(line.render(console)).apply_style(self.rich_style) for line in lines
            ]
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.adjust_cell_length(self.size.width, self.rich_style)

    def _redraw(self) -> None:
        self._strips = None
        self.refresh()
        if self.controller.has_left:
            self.app.exit()

    def _press(self, key: str) -> None:
        if not self.controller.has_left:
            self.controller.press(key)
        self._redraw()

    def on_resize(self) -> None:
        self._redraw()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        if event.key == "ctrl+c":
            self.app.exit(return_code=INTERRUPTED)
        else:
            key = event.character if event.is_printable and event.character else event.key
            self._press("enter" if key == "ctrl+j" else key)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self._press(key)

    def on_mouse_scroll_up(self) -> None:
        self._press("up")

    def on_mouse_scroll_down(self) -> None:
        self._press("down")

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if dropped_files(event.text):  # a photo takes a moment, so say so first
            self.controller.message, self.controller.is_error = "Reading...", False
            self._redraw()
            self.call_after_refresh(self._paste, event.text)
        else:
            self._paste(event.text)

    def _paste(self, text: str) -> None:
        self.controller.paste(text.replace("\r\n", "\n").replace("\r", "\n"))
        self._redraw()


class EditorApp(App[None], inherit_bindings=False):
    """Runs until the controller has left."""

    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = []

    def __init__(self, controller: Controller) -> None:
        super().__init__(ansi_color=True)  # keeps the terminal's own background
        self.controller = controller

    def compose(self) -> ComposeResult:
        yield Canvas(self.controller)
