"""The board's typed commands, and the laboratory's buttons that send them."""

import re
from collections.abc import Sequence

from app.config.localized_text import phrase
from app.config.schema import short_repr
from app.errors import UserError
from app.scenes.galton.hopper import LARGEST_BATCH
from app.scenes.galton.params import GaltonParams
from app.scenes.tool_buttons import Tool, ToolGroup

COMMANDS = {
    "drop N": "Stop the stream, and drop exactly N balls",
    "stream": "Start the stream again",
    "keep": "In a lab: keep this run to compare, and empty the bins",
    "forget": "Forget the kept run",
}
_BATCHES = (1, 10, 100, 10_000)
_WHOLE_NUMBER = re.compile(r"[0-9]{1,12}|[0-9]{1,3}([,_][0-9]{3}){1,3}")


def batch_size(words: Sequence[str]) -> int:
    typed = " ".join(words)
    whole = re.sub(r"\.00?$", "", typed)  # but 1.000 is a thousand in much of the world
    size = int(re.sub("[,_]", "", whole)) if _WHOLE_NUMBER.fullmatch(whole) else 0
    if not 1 <= size <= LARGEST_BATCH:
        raise UserError(f"drop N takes a whole number of balls from 1 to {LARGEST_BATCH:,}, not {short_repr(typed)}")
    return size


def lab_tools(params: GaltonParams, has_kept: bool) -> list[ToolGroup]:
    def switch(name: str, face: str) -> Tool:
        on = getattr(params, name)
        return Tool(f"{name}={'false' if on else 'true'}", face, lit=on)

    keeping = Tool("forget", phrase("Forget run"), lit=True) if has_kept else Tool("keep", phrase("Keep run"))
    return [
        ToolGroup(tuple(Tool(f"drop {size}", size) for size in _BATCHES), label=phrase("Drop balls")),
        ToolGroup((switch("stream", phrase("Stream")), keeping)),
        ToolGroup((switch("fractions", phrase("Fractions")), switch("curves", phrase("Theory")))),
        ToolGroup((Tool("export", phrase("Export")),), for_staff=True),
    ]
