"""Keep pickles loading after a class has moved from one private module to another.

A pickle normally names a class by the module that defines it. Ours name it by the public package,
as in ``wordgames.scrabble:Board``. Any name that only an older pickle has is looked up in
`wordgames._old_pickles`, which is imported at that moment and no sooner. If a class gains or loses
a field, its ``__setstate__`` must accept the old state.
"""

import copyreg
import importlib
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib.machinery import ModuleSpec
from types import FunctionType, MethodType, ModuleType
from typing import Any

# From this protocol on, `object.__reduce_ex__` handles classes with slots.
_PROTOCOL = 2
# Apart from these functions, every name that old pickles have and that has gone is of a class.
_OLD_FUNCTIONS = ("_take_turn",)

_public_names: dict[object, "_PublicName"] = {}


class _PublicName:
    """A stand-in for a class or a function, which is pickled as a look-up of its public name.

    The `copy` module uses the same reducers as `pickle`, so a stand-in can be called too.
    """

    def __init__(self, name: str, target: Callable[..., Any]) -> None:
        self.name, self.target = name, target

    def __call__(self, *arguments: object, **options: object) -> Any:
        return self.target(*arguments, **options)

    def __reduce__(self) -> tuple[Any, ...]:
        from pkgutil import resolve_name

        return resolve_name, (self.name,)


class _Allocator:
    """A stand-in for the function that makes an instance without calling ``__init__``."""

    def __init__(self, kind: Any) -> None:
        self.kind = kind

    def __call__(self, *arguments: object) -> Any:
        return self.kind.__new__(self.kind, *arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial, (vars(copyreg)["__newobj__"], _public_names[self.kind])


def pickle_by_public_names(package: str, *private_classes: type) -> None:
    """Make the pickles of a package's classes name only what it exports, and let older ones load.

    Each of the *private_classes* must reduce itself to a call of a public function.
    """
    module = sys.modules[package]
    classes = list(private_classes)
    for name in module.__all__:
        value = getattr(module, name)
        if isinstance(value, type | FunctionType):
            _public_names[value] = _PublicName(f"{package}:{name}", value)
        if isinstance(value, type):
            classes.append(value)
    for each in classes:
        copyreg.pickle(each, _reduce)
    # An old pickle may ask the package, or one of its private modules, for a name that has gone.
    for each_module in [module, *vars(module).values()]:
        if isinstance(each_module, ModuleType) and each_module.__name__.startswith(package):
            vars(each_module)["__getattr__"] = partial(_old_name, each_module.__name__)


def _reduce(instance: Any) -> Any:
    """Reduce an instance as its class does, but with public names in the call that rebuilds it."""
    rebuild, arguments, *rest = instance.__reduce_ex__(_PROTOCOL)
    if getattr(rebuild, "__name__", "") == "__newobj__":
        # This is the usual way, in which the first argument is the class.
        kind, *others = arguments
        return _allocator_of(kind), tuple(others), *rest
    return _by_public_name(rebuild), arguments, *rest


# A pickle stores an object once, so the many instances of a class share one allocator.
_allocator_of = cache(_Allocator)


def _by_public_name(function: Any) -> Any:
    """Return a stand-in for a class, a function, a class method, or a `partial` of any of them."""
    if isinstance(function, partial):
        return partial(_by_public_name(function.func), *function.args, **function.keywords)
    if isinstance(function, MethodType) and isinstance(function.__self__, type):
        return _PublicName(f"{_public_names[function.__self__].name}.{function.__name__}", function)
    if isinstance(function, type | FunctionType):
        return _public_names.get(function, function)
    return function


def old_pickles() -> ModuleType:
    """Return the module that loads old pickles. Call this only once such a pickle has been met."""
    return importlib.import_module("wordgames._old_pickles")


def _old_name(module: str, name: str) -> object:
    """Return what an old pickle means by a name that *module* lacks."""
    # Python and its tools probe modules for many names, but never for that of a class.
    if not name[:1].isupper() and name not in _OLD_FUNCTIONS:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return old_pickles().find(module, name)


class _OldModuleFinder:
    """Supplies the private modules that old pickles name. It is the last finder to be asked."""

    @staticmethod
    def find_spec(name: str, path: object, target: object = None) -> ModuleSpec | None:
        if not name.startswith("wordgames.") or not name.rpartition(".")[2].startswith("_"):
            return None
        spec: ModuleSpec | None = old_pickles().spec_of(name)
        return spec


sys.meta_path.append(_OldModuleFinder)
