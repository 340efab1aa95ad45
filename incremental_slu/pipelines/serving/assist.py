"""What Home Assistant is told of a turn's commits: a transcript, or intents with spoken answers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from wyoming import handle, intent
from wyoming.event import Eventable

from incremental_slu.pipelines.events import Commit
from incremental_slu.pipelines.home_assistant.agent import Agent
from incremental_slu.pipelines.home_assistant.client import ApiError
from incremental_slu.pipelines.home_assistant.sentences import (
    Order,
    is_refusal,
    refusal,
    words_heard,
)
from incremental_slu.pipelines.serving import rounds
from incremental_slu.pipelines.serving.stream import UnavailableError
from incremental_slu.pipelines.serving.workers import Workers
from incremental_slu.slu.verification.verdicts import Reason

_DONE, _NO_ROOM = "Okay", "Sorry, please say which room"
_APOLOGIES = {
    Reason.NOT_A_REQUEST: "Okay, I changed nothing",
    Reason.AMENDS: "Okay, I changed nothing",
    Reason.INCOMPLETE: "Sorry, part of that was missing",
    Reason.UNKNOWN_VALUE: "Sorry, I don't know that one",
    Reason.UNSUPPORTED: "Sorry, I can't do that",
}
_APOLOGY = "Sorry, I couldn't understand that"


@dataclass(frozen=True)
class Assist:
    """The workers and, if the server has a token, Home Assistant's own agent."""

    workers: Workers
    agent: Agent | None = None

    async def transcript(self, commits: Sequence[Commit]) -> str:
        """Returns a sentence that Home Assistant matches exactly, or one that it cannot act on."""
        orders, text = await self._orders(_standing(commits)), words_heard(commits)
        if await self._is_users_own(text, orders):
            return text
        if not orders:
            return refusal(text) if commits else ""
        first, *rest = orders
        if rest and self.agent:
            with _through_the_api():
                await self.agent.follow_up(first.sentence, [order.sentence for order in rest])
            return first.sentence
        joined = " and ".join(order.sentence for order in orders)
        return refusal(joined) if rest and not all(o.stands_alone for o in orders) else joined

    async def answers(self, text: str, context: dict[str, Any] | None) -> list[Eventable]:
        """Returns the intents of a text or, if the agent has carried them out, what it said.

        One `not-recognized` would discard the rest, so it is sent only if nothing is to be done.
        """
        commits = [] if is_refusal(text) else await self.workers.understand(text)
        requests = _standing(commits)
        orders = await self._orders(requests)
        is_own = await self._is_users_own(text, orders)
        sentences = [text] if is_own else [order.sentence for order in orders]
        if self.agent and sentences:
            with _through_the_api():
                is_done, said = await self.agent.carry_out(sentences, context or {})
            return [(handle.Handled if is_done else handle.NotHandled)(said, context)]
        if not requests:
            reason = commits[-1].reason if commits else None
            return [
                intent.NotRecognized(_APOLOGIES.get(reason or Reason.UNRELATED, _APOLOGY), context)
            ]
        if any(commit.requires_context for commit in requests):  # it would act on the whole house
            return [intent.NotRecognized(_NO_ROOM, context)]
        found: list[Eventable] = [
            intent.Intent(commit.intent or "", _entities(commit), order.response or _DONE, context)
            for commit, order in zip(requests, orders, strict=True)
        ]
        return (
            [intent.IntentsStart(context), *found, intent.IntentsStop(context)]
            if found[1:]
            else found
        )

    async def _is_users_own(self, text: str, orders: Sequence[Order]) -> bool:
        """A sentence trigger comes first. One plain request will meet it in the agent anyway."""
        is_plain = len(orders) == 1 and orders[0].is_as_said
        return bool(text and self.agent and not is_plain and await self.agent.is_users_own(text))

    async def _orders(self, requests: Sequence[Commit]) -> list[Order]:
        return await self.workers.call(rounds.orders, requests) if requests else []


@contextmanager
def _through_the_api() -> Iterator[None]:
    try:
        yield
    except ApiError as error:
        raise UnavailableError(f"Home Assistant's API failed: {error}") from None


def _standing(commits: Sequence[Commit]) -> list[Commit]:
    """Returns the requests, less any that the next words took back or changed."""
    amended = {commit.request - 1 for commit in commits if commit.reason is Reason.AMENDS}
    return [commit for commit in commits if commit.intent and commit.request not in amended]


def _entities(commit: Commit) -> list[intent.Entity]:
    return [intent.Entity(slot.name, slot.value) for slot in commit.slots]
