"""What the linters cannot check in docstrings, because they do not know which names are public.

pydoclint checks that the sections of a docstring agree with the signature, if it has any.
"""

import inspect
import re
import typing

from tests.test_public_api import members, public_objects
from wordgames import errors

RAISES_SECTION = re.compile(r"^Raises:\n((?:    .*\n?)+)", re.MULTILINE)
ENTRY = re.compile(r"^    (\w+): ", re.MULTILINE)


def is_ours(value):
    return getattr(value, "__module__", "").startswith("wordgames")


def public_calls():
    """Yield each public function, class, method and property, with its dotted name."""
    for name, value in public_objects():
        if inspect.isfunction(value):
            yield name, value
        elif inspect.isclass(value) and is_ours(value):
            yield name, value
            for member in set(members(value)) - set(typing.get_type_hints(value)):
                yield f"{name}.{member}", getattr(value, member)


def is_documented(call):
    """Return whether a call has a docstring, with the sections that its signature needs."""
    if not call.__doc__:
        return False
    if inspect.isclass(call):
        init = call.__new__ if call.__init__ is object.__init__ else call.__init__
        names = [*inspect.get_annotations(call), *getattr(init, "__annotations__", ())]
        text = "".join(base.__doc__ or "" for base in call.__mro__)
        return all(f" {x}: " in text for x in names if x != "return" and x[0] != "_")
    if not inspect.isroutine(call) or not callable(call):
        return True
    hints = getattr(call, "__annotations__", {})
    if hints.keys() - {"return"} and "Args:" not in call.__doc__:
        return False
    return hints.get("return") is None or bool(re.search("Returns:|Yields:", call.__doc__))


def test_everything_public_is_documented():
    assert [name for name, call in public_calls() if not is_documented(call)] == []


def test_the_documented_errors_are_public():
    for name, call in public_calls():
        documented = ENTRY.findall("".join(RAISES_SECTION.findall(inspect.getdoc(call) or "")))
        assert set(documented) <= {*errors.__all__, "ImportError"}, name


def test_type_hints_can_be_read():
    for name, call in public_calls():
        function = call.__init__ if inspect.isclass(call) else call
        if inspect.isfunction(function) and is_ours(function):
            assert set(typing.get_type_hints(function)) == set(function.__annotations__), name
