"""The exhibit's log, which never grows past a few megabytes and never stops the exhibit."""

import logging
import time
from collections import OrderedDict, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from app.config.files import FileInUseError, check_not_in_use

MOST_BYTES = 1 << 20
OLD_FILES = 4
_REPEATS = 5
REPEATS_SECONDS = 600
_REMEMBERED = 500
_MOST_WAITING = 1000


class _LogFile(RotatingFileHandler):
    """Opened for each line, so that it comes back after its folder is deleted or its disk was full."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            path, maxBytes=MOST_BYTES, backupCount=OLD_FILES, encoding="utf-8", delay=True, errors="replace"
        )
        self._path = path
        self._waiting: deque[logging.LogRecord] = deque(maxlen=_MOST_WAITING)
        """The lines that came while it could not be opened, as when a spreadsheet has it."""

    def emit(self, record: logging.LogRecord) -> None:
        self._waiting.append(record)
        self.write_waiting()

    def write_waiting(self) -> None:
        with suppress(OSError):
            while self._waiting:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self.stream = self.stream or self._open()
                super().emit(self._waiting.popleft())
        with suppress(OSError):
            self.close()

    def doRollover(self) -> None:
        """It waits while any of the files is in use, or each try would push one more of the old ones out."""
        self.close()
        with suppress(FileInUseError):
            for path in self._path.parent.glob(f"{self._path.name}*"):
                check_not_in_use(path, tries=1)
            super().doRollover()

    def handleError(self, record: logging.LogRecord) -> None:
        """The terminal, or the journal, still has the line."""

    def format(self, record: logging.LogRecord) -> str:
        missed = getattr(record, "missed", 0)
        return f"{super().format(record)}{f' (and {missed} more times)' if missed else ''}"


class RepeatFilter(logging.Filter):
    """A filter for the log.

    A line that keeps coming is counted instead, or it would push everything else out of the log.
    """

    def __init__(self) -> None:
        super().__init__()
        self._seen: OrderedDict[str, tuple[float, int]] = OrderedDict()

    def filter(self, record: logging.LogRecord) -> bool:
        text = record.getMessage()
        now = time.perf_counter()
        since, count = self._seen.pop(text, (now, 0))
        if now - since > REPEATS_SECONDS:
            record.missed = max(count - _REPEATS, 0)
            since = now
            count = 0
        self._seen[text] = since, count + 1
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return count < _REPEATS


@contextmanager
def logging_to(path: Path) -> Iterator[None]:
    handler = _LogFile(path)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    handler.addFilter(RepeatFilter())
    logging.getLogger().addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
        handler.write_waiting()
