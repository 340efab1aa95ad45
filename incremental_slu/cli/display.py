"""Events for people: a line for each moment at which something changed.

The lines stay, so a file that is decoded in a blink can still be read as it unfolded.
"""

from collections.abc import Iterable

from rich.console import Console
from rich.segment import Segments
from rich.text import Text

from incremental_slu.pipelines.events import (
    Add,
    Commit,
    Event,
    Guess,
    Result,
    Retract,
    Revoke,
    Understood,
)

_WORDS_WIDTH = 58


class Display:
    def __init__(self, title: str, *, timed: bool) -> None:
        self._console = Console(highlight=False, soft_wrap=True)
        self._title, self._timed = title, timed
        self._words: dict[int, Add] = {}  # the uncommitted ones, by index
        self._changes: list[Add | Revoke] = []

    def show(self, events: Iterable[Event]) -> None:
        commits = 0
        for event in events:
            if self._changes and not (
                self._changes[0].at == event.at
                and isinstance(event, Add | Revoke | Retract | Guess)
            ):
                self._print_words(None)
            self._handle(event)
            commits += isinstance(event, Commit)
        if not commits:
            self._print(None, Text("no speech" if self._timed else "no words", "dim"))

    def _handle(self, event: Event) -> None:
        match event:
            case Add():
                self._words[event.index] = event
                self._changes.append(event)
            case Revoke():
                self._words.pop(event.index, None)
                self._changes.append(event)
            case Guess():
                self._print_words(event)
            case Retract():
                self._print(event.at, Text("retract", "yellow"))
            case Result() if self._timed:
                self._print(event.at, Text.assemble(("result  ", "cyan"), *self._summary(event)))
            case Commit():
                self._print_commit(event)

    def _print_words(self, guess: Guess | None) -> None:
        added = {change.index for change in self._changes if isinstance(change, Add)}
        line = Text(" ").join(
            [
                *(Text(add.word, "dim") for n, add in self._words.items() if n not in added),
                *(Text(f"-{c.word}", "red") for c in self._changes[::-1] if isinstance(c, Revoke)),
                *(Text(f"+{c.word}", "bold") for c in self._changes if isinstance(c, Add)),
            ]
        )
        width = min(_WORDS_WIDTH, max(self._console.width - 42, 20))
        if len(line) > width:
            line = Text("…", "dim") + line[1 - width :]
        if guess:
            line.pad_right(width - len(line))
            line.append(f" {guess.intent or 'no request'}? {guess.confidence:.0%}", "magenta")
            line.append(f"  end {guess.complete:.0%}", "dim")
        self._print(self._changes[0].at, line)
        self._changes = []

    def _print_commit(self, commit: Commit) -> None:
        self._words = {n: add for n, add in self._words.items() if add.start >= commit.end}
        style = "bold green" if commit.intent else "bold yellow"
        self._print(commit.at, Text.assemble(("COMMIT  ", style), *self._summary(commit)))
        self._print(None, Text(f'        "{commit.text}"'))
        if commit.transcript:
            self._print(None, Text(f'        second pass: "{commit.transcript}"', "dim"))
        if near := commit.candidate:
            slots = [f"{slot.name} = {slot.value}" for slot in near.slots]
            reading = ", ".join(
                [near.intent, *slots, *(f"{name} missing" for name in near.missing)]
            )
            self._print(None, Text(f"        nearest: {reading}", "dim"))
        for slot in commit.slots:
            said = "" if slot.value == slot.text else f'  ("{slot.text}")'
            self._print(
                None, Text.assemble(" " * 8, (slot.name, "green"), f" = {slot.value}{said}")
            )

    def _summary(self, request: Understood) -> list[str | tuple[str, str]]:
        delay = (
            f", {1000 * (request.at - request.end):.0f} ms after the speech" if self._timed else ""
        )
        return [
            (request.intent or f"no request: {request.reason}", "bold"),
            f" ({request.confidence:.0%}){delay}",
        ]

    def _print(self, at: float | None, line: Text) -> None:
        if self._title:
            self._console.print(Text(self._title, "bold underline"))
            self._title = ""
        clock = "" if at is None else f"{at:.2f}s" if self._timed else f"{at:.0f}"
        # Segments are printed as they are. Laying out a `Text` costs more than decoding a word.
        segments = Text.assemble((f"{clock:>7}  ", "dim"), line).render(self._console, end="\n")
        self._console.print(Segments(segments))
