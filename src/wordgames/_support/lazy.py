"""Fields of frozen dataclasses that are worked out only if someone reads them."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Lazy(Generic[T]):
    """A field that may be given a function in place of its value."""

    def __init__(self, *default: T) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None or self._name not in vars(instance):
            if not self._default:
                raise AttributeError(self._name)
            return self._default[0]
        if callable(value := vars(instance)[self._name]):
            value = vars(instance)[self._name] = value()
        made: T = value
        return made

    def __set__(self, instance: object, value: T | Callable[[], T]) -> None:
        vars(instance)[self._name] = value


def evaluated_state(instance: object) -> dict[str, Any]:
    """Return what to pickle, with every field worked out."""
    return {name: getattr(instance, name) for name in list(vars(instance)) if name[0] != "_"}
