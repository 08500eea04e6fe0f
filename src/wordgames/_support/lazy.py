"""Fields of frozen dataclasses that are computed only when they are first read."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Lazy(Generic[T]):
    """A descriptor for a field that may be given a function in place of its value.

    The first read calls the function and stores its result. ``Lazy(x)`` is a field whose default
    is x, and ``Lazy()`` is one with no default.
    """

    def __init__(self, *default: T) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type | None = None) -> T:
        # A dataclass finds the default by reading the field on the class. An old pickle may lack
        # the field, and then it has the default too.
        if instance is None or self._name not in vars(instance):
            if not self._default:
                raise AttributeError(self._name)
            return self._default[0]
        if callable(value := vars(instance)[self._name]):
            value = vars(instance)[self._name] = value()
        result: T = value
        return result

    def __set__(self, instance: object, value: T | Callable[[], T]) -> None:
        vars(instance)[self._name] = value


def evaluated_state(instance: object) -> dict[str, Any]:
    """Return the public attributes of *instance* for pickling, with every lazy field computed."""
    return {name: getattr(instance, name) for name in list(vars(instance)) if name[0] != "_"}
