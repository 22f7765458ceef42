"""A turn as its reader sees it, in plain text."""

from html.parser import HTMLParser

from approvals.locale import as_seen_by_in
from copilot.chat import transcript
from copilot.models import Turn

_ENDS_A_LINE = {"p", "div", "tr", "li", "h2", "form", "br"}


def shown_text(turn: Turn) -> str:
    """Its cards, its reply, and the receipts that have come since it began. The user's own message is left out."""
    user, reader = turn.conversation.user, _VisibleText()
    with as_seen_by_in(user, turn.language):
        reader.feed(transcript.turn_html(user, turn, with_trace=False))
    receipts = turn.conversation.receipts.filter(created_at__gte=turn.created_at).values_list("text", flat=True)
    lines = [" ".join(line.split()) for line in [*reader.lines, *receipts]]
    return "\n".join(filter(None, lines))


class _VisibleText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines = [""]
        self._folds = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._folds += tag == "details"
        self.lines[-1] += " "
        if tag in _ENDS_A_LINE:
            self.lines.append("")

    def handle_endtag(self, tag: str) -> None:
        self._folds -= tag == "details"

    def handle_data(self, data: str) -> None:
        if not self._folds:
            self.lines[-1] += data
