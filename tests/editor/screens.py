"""The keys that lead to each main screen, and a way to draw it with Textual."""

import asyncio

from textual import events

from kdscore.editor.app import EditorApp
from tests.editor.driver import BLUE

MISPLAY = f"Blue\r{BLUE}\rPink\rcw1fll\r\r"
SCREENS = {
    "name": "Blu",
    "board": f"Blue\r{BLUE[:14]}",
    "menu": "Blue\rcw\x1b",
    "short": f"Blue\r{BLUE[1:]}\r",
    "rename": "Blue\rcw\x0e",
    "rules": "\x12",
    "result": f"{MISPLAY}\r",
    "problem": f"{MISPLAY}\r\r",
}
KEYS = {"\r": "enter", "\x1b": "escape", "\x0e": "ctrl+n", "\x12": "ctrl+r", "\x02": "left"}


def screen_after(editor, keys, width=80):
    """Return the text of the screen after these keys, which are all sent at once."""

    async def play():
        async with (app := EditorApp(editor.controller)).run_test(size=(width, 24)) as pilot:
            for key in keys:
                app.post_message(events.Key(KEYS.get(key, key), None if key in KEYS else key))
            await pilot.pause()
            while editor.controller.waiting:
                await pilot.pause(0.02)
            await pilot.pause(0.05)
            strips = app.screen._compositor.render_strips()
            return "".join(f"{strip.text.rstrip()}\n" for strip in strips)

    return asyncio.run(play())
