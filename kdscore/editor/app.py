"""The editor as a Textual application: it passes keys, clicks and pastes on, and draws."""

import asyncio
import re
import signal
from collections import deque
from contextlib import suppress
from functools import partial

from rich.console import Console, RenderableType
from rich.text import Text
from rich.traceback import Traceback
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input, Label, OptionList, Static

from kdscore.editor.controller import Controller
from kdscore.editor.dialogs import BackgroundTask, Dialog, Field, Next
from kdscore.editor.view import View, option_lines
from kdscore.messages.terms import labelled

INTERRUPTED = 130
TERMINATED = 143
NOT_UTF_8 = 2

_ONLY_A_MODIFIER = re.compile(r"(left|right|level.)_(shift|control|alt|super|hyper|meta)$|_lock$")
_EDITING_KEYS = {"left", "right", "home", "end", "backspace", "delete", "ctrl+u", "ctrl+w"}
_LIST_KEYS = {"up", "down", "pageup", "pagedown", "home", "end"}


class EditorApp(App[None], inherit_bindings=False):
    """The Textual application. It hands on every key itself, so that fast typing loses none."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = """
    Screen, Static, Input, Input:focus, OptionList {
        background: ansi_default; color: ansi_default; background-tint: transparent
    }
    Screen { overflow: hidden }
    Static { text-wrap: nowrap; text-overflow: clip }
    Horizontal { height: 1 }
    Label { text-style: bold }
    Input { width: 1fr }
    Input > .input--cursor, Input > .input--selection,
    OptionList > .option-list--option-highlighted {
        background: ansi_blue; color: ansi_bright_white; text-style: bold underline
    }
    OptionList { height: 1fr; max-height: 100%; scrollbar-size-vertical: 1 }
    #foot { dock: bottom }
    """

    def __init__(self, controller: Controller) -> None:
        super().__init__(ansi_color=True)  # keeps the terminal's own background
        self.controller = controller
        self._typed: deque[str | events.Paste] = deque()
        self._field: Field | None = None
        self._dialog: Dialog | None = None
        self._started: BackgroundTask | None = None

    def compose(self) -> ComposeResult:
        """Create and yield the widgets: the text above, the field, the list, and the text below."""
        self._head = Static()
        self._label = Label(markup=False)
        self._input = Input(compact=True, select_on_focus=False)
        self._line = Horizontal(self._label, self._input)
        self._list = OptionList(compact=True)
        self._list.can_focus = False
        self._tail = Static()
        self._foot = Static(id="foot")
        yield from (self._head, self._line, self._list, self._tail, self._foot)

    async def on_event(self, event: events.Event) -> None:
        """Handle keys and pastes in their order, and leave all other events to Textual.

        Ctrl+C ends the editor.
        """
        if isinstance(event, events.Key) and event.key == "ctrl+c":
            self.exit(return_code=INTERRUPTED)
        elif isinstance(event, events.Key) and _ONLY_A_MODIFIER.search(event.key):
            pass  # kitty and Ghostty report Shift as a key of its own
        elif isinstance(event, events.Key):
            key = event.character if event.is_printable and event.character else event.key
            await self._handle_input("enter" if key == "ctrl+j" else key)
        elif isinstance(event, events.Paste):
            await self._handle_input(event)
        else:
            await super().on_event(event)

    def on_mount(self) -> None:
        """Make SIGTERM end the editor cleanly, where the platform allows that."""
        with suppress(NotImplementedError, RuntimeError):  # on Windows, or off the main thread
            stop = partial(self.exit, return_code=TERMINATED)
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop)

    def panic(self, *renderables: RenderableType) -> None:
        """Exit with `NOT_UTF_8` if the crash is a decoding error, or else crash as usual.

        Textual's key reader fails in that way when the terminal sends a byte that is not UTF-8.
        """
        stacks = (s for r in renderables if isinstance(r, Traceback) for s in r.trace.stacks)
        if any(stack.exc_type == "UnicodeDecodeError" for stack in stacks):
            self.exit(return_code=NOT_UTF_8)
        else:
            super().panic(*renderables)

    def on_resize(self) -> None:
        """Draw the screen again for the window's new size."""
        self.call_later(self._handle_input)

    async def on_click(self, event: events.Click) -> None:
        """Treat a click on a hint, a tab or a cell as the key that it stands for."""
        if key := event.style.meta.get("key"):
            await self._handle_input(key)

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """Pass a click on one of a dialog's options to the controller."""
        await self._handle_input(f"option {event.option_index + 1}")

    async def on_mouse_scroll_up(self) -> None:
        """Treat scrolling up as the Up key."""
        await self._handle_input("up")

    async def on_mouse_scroll_down(self) -> None:
        """Treat scrolling down as the Down key."""
        await self._handle_input("down")

    async def _handle_input(self, *typed: str | events.Paste) -> None:
        """Queue these keys and pastes, handle the queue in order, and draw the screen.

        If a key starts a background task, the rest stay queued until that is done. If the user has
        left, the application exits.
        """
        controller = self.controller
        self._typed += typed
        self._fill_widgets()
        while self._typed and not controller.waiting and not controller.has_left:
            key = self._typed.popleft()
            if isinstance(key, str):
                await self._press(key)
            else:
                self._paste(key.text)
            self._fill_widgets()
        if controller.has_left:
            self.exit()
        elif controller.waiting and controller.waiting is not self._started:
            self._started = controller.waiting
            self.run_worker(self._work(controller.waiting))
        self._draw()

    def _paste(self, text: str) -> None:
        """Insert pasted text in the field if it belongs there, or give it to the controller."""
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if self.controller.is_for_the_field(text):
            self._insert(text.strip("\n"))
        else:
            self.controller.paste(text)

    async def _press(self, key: str) -> None:
        """Send a key to whichever takes it: the input field, the list or the controller."""
        if self._field and len(key) == 1:
            self._insert(key)
        elif self._field and key in _EDITING_KEYS:
            await self._input.run_action(_bound_action(self._input, key))
            self.controller.type(self._input.value)
        elif self._dialog and self._dialog.options and key in (*_LIST_KEYS, "tab", "shift+tab"):
            key = {"tab": "down", "shift+tab": "up"}.get(key, key)
            await self._list.run_action(_bound_action(self._list, key))
            self._dialog.move_to(self._list.highlighted or 0)
            self.controller.session.message = ""
        else:
            self.controller.press(key)

    def _insert(self, text: str) -> None:
        """Insert text in the input field, in place of any selection, and tell the controller."""
        self._input.replace(text, *self._input.selection)
        self.controller.type(self._input.value)

    async def _work(self, wait: BackgroundTask) -> None:
        """Run a slow task on another thread, then its follow-up action, then the queued keys."""
        work = asyncio.create_task(asyncio.to_thread(wait.work))
        await asyncio.wait([work])

        def go_on() -> Next:
            """Run the action that the finished task returned, and return what comes next."""
            action = work.result()  # raises whatever the work raised
            return action()

        self.controller.carry_out(go_on)
        self.call_later(self._handle_input)

    def _fill_widgets(self) -> None:
        """Copy the controller's field and dialog into the input and the list, if they changed."""
        field = self.controller.field
        dialog = self.controller.dialog
        if field and (field is not self._field or field.text != self._input.value):
            self._label.update(labelled(field.label, ""))
            self._input.value = field.text
            self._input.cursor_position = len(field.text)
            if field.is_suggestion:
                self._input.select_all()
        if dialog and dialog is not self._dialog:
            self._list.set_options(option_lines(dialog))
            self._list.highlighted = dialog.index
        self._field = field
        self._dialog = dialog

    def _draw(self) -> None:
        """Draw the controller's state, and show or hide the input field and the list."""
        view = View(self.controller, Console(width=self.size.width), self.size.height)
        screen = view.screen()
        if view.hidden_lines is not None:
            self.controller.scroll_at_most(view.hidden_lines)
        for part, lines in zip((self._head, self._tail, self._foot), screen, strict=True):
            part.update(Text("\n").join(lines))
            part.display = bool(lines)
        self._line.display = bool(self._field)
        self._list.display = bool(self._dialog and self._dialog.options)
        self.set_focus(self._input if self._field else None)
        self._list.call_after_refresh(self._list.scroll_to_highlight)


def _bound_action(widget: Widget, key: str) -> str:
    """Return the name of the Textual action that a widget's own bindings give to this key."""
    bindings = (each for each in widget.BINDINGS if isinstance(each, Binding))
    return next(each.action for each in bindings if key in each.key.split(","))
