"""Tracing keeps no full log of events. These make sure that nothing depends on one unawares."""

from typing import Any, Final, NoReturn

from hfv.model.events import Change, Event, Roll
from hfv.odds.question import Untraceable

Kind = type[Event] | str  # a class of event, or the outcome of a roll


def _refuse(*_: object) -> NoReturn:
    raise Untraceable("a rule reads events that odds do not keep")


class PartialLog(list[Event]):
    """The events of a run that has left some out. They can be counted, and no more."""

    __iter__ = __reversed__ = __getitem__ = __contains__ = copy = _refuse


class NoLog(PartialLog):
    """An inner rule's events, none of which are kept. So it cannot even count them."""

    __len__ = _refuse


class _Unseen:
    __eq__ = __hash__ = __bool__ = __repr__ = _refuse


UNSEEN: Final[Any] = _Unseen()  # the faces and total of a roll that stands for several


class HiddenEvents:
    def __init__(self) -> None:
        self.kinds: set[Kind] = {Change, Roll}  # left out of the log
        self.wanted: set[Kind] = set()  # by the question

    def check_none_was_wanted(self) -> None:
        classes = tuple(each for each in self.wanted if not isinstance(each, str))
        for each in self.kinds:
            if each in self.wanted if isinstance(each, str) else issubclass(each, classes):
                raise Untraceable("an inner rule reports an event that the question reads")
