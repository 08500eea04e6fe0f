"""Every public call documents its parameters, its result and its errors, and has usable hints."""

import inspect
import re
import types
import typing

import pytest

from tests.test_public_api import members, public_objects
from wordgames import errors

# A section is a heading, and the indented lines and blank lines that follow it.
SECTION = re.compile(r"^(\w+):\n((?:    .*\n?|\n)+)", re.MULTILINE)
ENTRY = re.compile(r"^    \*{0,2}(\w+): \S", re.MULTILINE)


def is_ours(value):
    return getattr(value, "__module__", "").startswith("wordgames")


def public_calls():
    """Each public function, class and method, by its dotted name."""
    found = {}
    for name, value in public_objects():
        if inspect.isclass(value) and is_ours(value):
            found[name] = value
            for member in members(value):
                method = getattr(value, member, None)
                if inspect.isroutine(method) and callable(method):
                    found[f"{name}.{member}"] = method
        elif inspect.isfunction(value):
            found[name] = value
    return found


CALLS = public_calls()
CLASSES = [name for name, value in CALLS.items() if inspect.isclass(value)]


def sections(call):
    return dict(SECTION.findall(inspect.getdoc(call)))


def signature(call):
    if isinstance(call, types.MethodDescriptorType):  # Python 3.13 makes up a signature for it.
        return inspect.Signature()
    try:
        return inspect.signature(call)
    except ValueError:  # A compiled call or an exception may have none.
        return inspect.Signature()


@pytest.mark.parametrize("name", CALLS)
def test_every_parameter_is_documented(name):
    call = CALLS[name]
    parameters = {each for each in signature(call).parameters if each != "self" and each[0] != "_"}
    arguments = set(ENTRY.findall(sections(call).get("Args", "")))
    attributes = set(ENTRY.findall(sections(call).get("Attributes", "")))
    assert parameters - arguments - attributes == set()
    if parameters:  # A compiled method may not show its parameters.
        assert arguments - parameters == set()


@pytest.mark.parametrize("name", [name for name in CALLS if name not in CLASSES])
def test_the_result_is_documented(name):
    returns_nothing = signature(CALLS[name]).return_annotation in (None, "None")
    says_what_it_returns = not sections(CALLS[name]).keys().isdisjoint({"Returns", "Yields"})
    assert says_what_it_returns != returns_nothing


@pytest.mark.parametrize("name", CALLS)
def test_the_documented_errors_exist(name):
    documented = ENTRY.findall(sections(CALLS[name]).get("Raises", ""))
    assert set(documented) <= {*errors.__all__, "ImportError"}


@pytest.mark.parametrize("name", CLASSES)
def test_type_hints_can_be_read(name):
    assert set(typing.get_type_hints(CALLS[name])) >= set(inspect.get_annotations(CALLS[name]))
    for member in ["__init__", *members(CALLS[name])]:
        if inspect.isfunction(method := getattr(CALLS[name], member, None)) and is_ours(method):
            assert set(typing.get_type_hints(method)) == set(method.__annotations__)
