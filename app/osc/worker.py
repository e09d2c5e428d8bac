"""The process that listens for a window at a desk. In an exhibit the supervisor does."""

import threading
from contextlib import closing

from app.osc.endpoint import Endpoint
from app.osc.listener import Listener
from hw_bridge import worker


def main() -> None:
    with closing(Listener(Endpoint(*worker.begin()))) as listener:
        feed = (lambda batch: worker.report("batch", batch), threading.Event())
        threading.Thread(target=listener.feed, args=feed, daemon=True).start()
        for (status,) in worker.requests():
            listener.post(status)


if __name__ == "__main__":
    main()
