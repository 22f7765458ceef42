"""Every scene, and how often it is drawn. Requests that need a search, a question or a refusal weigh the most."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random

from copilot.training.generating import existing_scenes as existing
from copilot.training.generating import filing_scenes as filing
from copilot.training.generating.script import Script
from copilot.training.generating.wording import NoTemplate

Scene = Callable[[Script], object]
# The small bases know little Chinese, so it gets more of the examples.
SHARE_OF_CHINESE = 0.58
# Many requests have no template to spare, so the split ends up near a twentieth.
SHARE_TRIED_FOR_VALIDATION = 0.1
SHARE_WITH_AN_EARLIER_TURN = 0.1


def _each(scene: Callable[..., object], **weights: float) -> dict[str, tuple[float, Scene]]:
    return {request: (weight, partial(scene, request=request)) for request, weight in weights.items()}


def _asking(verb: str, tool: str, **weights: float) -> dict[str, tuple[float, Scene]]:
    return _each(partial(existing.ask, verb=verb, tool=tool), **weights)


def _completing(weight: float, request: str, answer: str) -> dict[str, tuple[float, Scene]]:
    return {answer: (weight, partial(filing.complete_when_asked, request=request, answer=answer))}


SCENES: dict[str, tuple[float, Scene]] = {
    **_each(filing.book, book=7, book_a_day=1, book_in_a_hurry=2.5),
    **_each(filing.book_when_ill, book_ill=2, book_late=1.5),
    **_each(filing.book_with_others, book_with_cover=1.2, book_and_tell=0.7, book_with_both=0.5),
    **_each(filing.book_two, book_two_types=1.5, book_two_halves=0.5, book_two_days=1),
    "book_for": (0.5, filing.book_for_someone),
    "book_and_balance": (0.3, filing.book_and_balance),
    "decline_a_booking": (0.5, partial(filing.book, answer="decline")),
    "put_off_a_booking": (0.3, partial(filing.book, answer="cancel")),
    **_completing(1.2, "book_no_type", "answer_type"),
    **_completing(0.7, "book_no_day", "answer_day"),
    **_completing(0.8, "book_nothing", "answer_both"),
    **_completing(0.5, "book_half", "answer_half"),
    **_completing(0.5, "book_half_no_type", "answer_half_and_type"),
    "answer_person": (0.5, filing.say_which_colleague),
    "answer_leave": (0.8, existing.say_which_leave),
    **_each(filing.correct, change_day=1.8, change_half=0.7, change_type=1.3, change_reason=0.3),
    "recover_from_refusal": (0.5, filing.recover_from_refusal),
    "never_mind": (1.2, filing.take_it_back),
    "status_again": (0.8, partial(filing.ask_after_filing, request="status_again", verb="status", tool="get_leave")),
    "balance_after": (
        0.5,
        partial(filing.ask_after_filing, request="balance_after", verb="balance", tool="get_leave_balance"),
    ),
    "submit": (5, existing.submit),
    "move_draft": (0.7, existing.move_draft),
    **_each(existing.cancel, cancel=7, cancel_theirs=2.5),
    "decline_a_cancellation": (0.4, partial(existing.cancel, request="cancel_theirs", answer="decline")),
    "cancel_and_book": (0.3, existing.cancel_and_book),
    **_each(existing.come_back_early, back_early=4, back_early_theirs=1.2),
    **_each(existing.decide, approve=4.5, reject=3.5),
    "approve_own": (2, existing.approve_own),
    **_each(existing.comment, comment=4, comment_theirs=1.5, comment_nothing=0.2),
    **_each(existing.hand_over, handover=3.2, handover_with_notes=0.3),
    **_each(existing.announce, announce=1.7, announce_theirs=1),
    **_each(existing.look_at_leave, status=6, status_theirs=0.7, force_state=0.7),
    "stranger": (0.3, existing.name_a_stranger),
    **_asking("balance", "get_leave_balance", balance=5, balance_theirs=1.2),
    "balance_again": (0.3, existing.ask_again),
    **_asking("away", "who_is_away", away=3.2, away_person=2.5),
    **_asking("list", "search_leaves", list=3.2, list_theirs=0.6, list_all=0.5),
    **_asking("inbox", "list_approvals", inbox=3),
    **_asking("policy", "list_leave_types", policy=5.5),
    **_asking("people", "list_employees", people=0.7, people_me=0.3),
    **_asking("chat", "", chat=1.3),
}
# People change the subject, also while a question waits for its answer.
EARLIER_TURNS: list[Scene] = [
    filing.book,
    filing.leave_unclear,
    *(SCENES[name][1] for name in ("balance", "away", "policy", "chat", "inbox", "list")),
]


def scripts(seed: int) -> Iterator[Script]:
    """Without end, and the same for the same seed."""
    random = Random(seed)
    names, weights = list(SCENES), [weight for weight, _scene in SCENES.values()]
    while True:
        language = "zh" if random.random() < SHARE_OF_CHINESE else "en"
        split = "validation" if random.random() < SHARE_TRIED_FOR_VALIDATION else "train"
        script = Script(random, language, split, scene=random.choices(names, weights)[0])
        with suppress(NoTemplate):
            if random.random() < SHARE_WITH_AN_EARLIER_TURN:
                random.choice(EARLIER_TURNS)(script)
            SCENES[script.scene][1](script)
            yield script
