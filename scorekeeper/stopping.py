"""Every way of asking the server to stop leads to the same clean stop, with its backup."""

import signal
import sys
import time
from collections.abc import Callable

_WINDOW_CLOSED = 2
# Windows ends the process after this long, or as soon as its handler returns.
_WINDOWS_PATIENCE_SECONDS = 5
# Windows does not keep a handler alive.
_console_handlers: list[object] = []


def on_any_stop(stop: Callable[[], None]) -> None:
    """For the rest of the process: a terminal that closes may say so twice, in mid-backup."""
    signals = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        _on_closing_the_window(stop)
    # nohup has it ignored, so that the server outlives its terminal.
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signals.append(signal.SIGHUP)
    for each in signals:
        signal.signal(each, lambda *_: stop())


def _on_closing_the_window(stop: Callable[[], None]) -> None:
    if sys.platform == "win32":
        import ctypes

        def handle(event: int) -> bool:
            if event != _WINDOW_CLOSED:
                return False
            stop()
            time.sleep(_WINDOWS_PATIENCE_SECONDS)
            return True

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        _console_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
