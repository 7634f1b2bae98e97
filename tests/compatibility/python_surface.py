"""The Python package's part of surface.py: the names in its public modules."""

import dataclasses
import importlib
import inspect
import pkgutil
import typing

import layoutenv

PROTOCOLS = {
    "__init__",
    "__call__",
    "__len__",
    "__iter__",
    "__getitem__",
    "__enter__",
    "__aenter__",
}
# These import frameworks that the tests' environment does not have.
LEFT_OUT = {"layoutenv.agent.inspect_task", "layoutenv.sb3"}


def is_ours(value):
    return getattr(value, "__module__", "").partition(".")[0] == "layoutenv"


def is_literal(value):
    """Long texts, such as prompts, may be reworded, so their values are not recorded."""
    if isinstance(value, str):
        return len(value) <= 80
    if isinstance(value, tuple | list):
        return all(map(is_literal, value))
    return value is None or type(value) in (bool, int, float)


def signature_lines(subject, function, requires):
    if inspect.iscoroutinefunction(function):
        yield f"{subject} is async"
    parameters = inspect.signature(function).parameters.values()
    for place, given in enumerate((p for p in parameters if p.name not in ("self", "cls")), 1):
        if given.kind in (given.VAR_POSITIONAL, given.VAR_KEYWORD):
            yield f"{subject} takes {'*' if given.kind == given.VAR_POSITIONAL else '**'}"
            continue
        default = f"={given.default!r}" if is_literal(given.default) else ""
        # A default is a line of its own, since a later release may give one to what had none.
        yield f"{subject} takes {given.name}"
        if default:
            yield f"{subject} defaults to {given.name}{default}"
        if given.kind != given.KEYWORD_ONLY:
            yield f"{subject} takes {given.name} in place {place}"
        if given.default is given.empty:
            yield subject + requires + given.name


def class_lines(subject, kind, requires):
    for base in kind.__mro__[1:]:
        if base not in (object, typing.Generic) and not base.__name__.startswith("_"):
            yield f"{subject} is a {base.__name__}"
    ours = [base for base in kind.__mro__ if is_ours(base)]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    for name in names:
        if name.startswith("_") and name not in PROTOCOLS:
            continue
        yield f"{subject}.{name}"
        member = getattr(kind, name, None)
        # Only the package constructs replies, so they may gain required fields.
        is_reply = dataclasses.is_dataclass(kind) and kind.__module__.endswith("replies")
        if inspect.isroutine(member) and is_ours(member) and not (is_reply and name == "__init__"):
            yield from signature_lines(f"{subject}.{name}", member, requires)


def public_names(module):
    own = [name for name, value in vars(module).items() if inspect.getmodule(value) is module]
    return getattr(module, "__all__", [name for name in own if not name.startswith("_")])


def python_lines(requires):
    found = (module.name for module in pkgutil.walk_packages(layoutenv.__path__, "layoutenv."))
    public = [name for name in found if "._" not in name and name not in LEFT_OUT]
    for module_name in ["layoutenv", *public]:
        module = importlib.import_module(module_name)
        for name in public_names(module):
            subject, value = f"python {module_name}.{name}", getattr(module, name)
            yield subject
            if inspect.isclass(value):
                yield from class_lines(subject, value, requires)
            elif inspect.isroutine(value):
                yield from signature_lines(subject, value, requires)
            elif is_literal(value):
                yield f"{subject} is {value!r}"
