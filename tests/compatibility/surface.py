"""What programs may rely on: the API, the commands and the library's public names.

`python -m tests.compatibility.surface` records additions in `recorded/`, and refuses anything else.
"""

import dataclasses
import enum
import importlib.util
import inspect
import json
import os
import re
import sys
from pathlib import Path

import click

from tests.support.data import ROOT

RECORDS = Path(__file__).with_name("recorded")
SCHEMA_KEYS = ("type", "$ref", "format")


def openapi():
    from drf_spectacular.generators import SchemaGenerator
    from drf_spectacular.renderers import OpenApiJsonRenderer

    return OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True), renderer_context={}).decode() + "\n"


def commands():
    from mob.cli import main

    return _as_text(_command_facts(main, "mob"))


def library():
    return _as_text(fact for module, name in public_names() for fact in _name_facts(module, name))


def _name_facts(module, name):
    if "datatrove" in module and not importlib.util.find_spec("datatrove"):
        # `make test` does not install it. The record stands until a run that has it, as CI's does.
        return [fact for fact in recorded_facts("library.txt") if fact.startswith(f"{module}.{name}")]
    return _object_facts(getattr(importlib.import_module(module), name), f"{module}.{name}")


def public_names():
    """The table in docs/library.md is the one list of them."""
    rows = re.findall(r"^\| `(pageseg[\w.]*)` \|([^|]*)\|", (ROOT / "docs/library.md").read_text(), re.MULTILINE)
    return [(module, name) for module, names in rows for name in re.findall(r"`(\w+)`", names)]


PARTS = {"openapi.json": openapi, "commands.txt": commands, "library.txt": library}


def facts(part, text):
    """Statements that an addition leaves true, and that a break makes false."""
    if part == "openapi.json":
        return set(_api_facts(json.loads(text)))
    # An argument that takes many still takes one.
    return {*text.splitlines(), *re.sub(r", many$", ", one", text, flags=re.MULTILINE).splitlines()}


def recorded_facts(part):
    return facts(part, (RECORDS / part).read_text())


def _as_text(lines):
    return "".join(f"{line}\n" for line in sorted(set(lines)))


def _api_facts(schema):
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            call, parameters = f"{method.upper()} {path}", operation.get("parameters", [])
            yield f"{call} needs {sorted(each['name'] for each in parameters if each.get('required'))}"
            for each in parameters:
                yield from _schema_facts(each["schema"], f"{call} {each['in']} {each['name']}")
            for media_type, content in operation.get("requestBody", {}).get("content", {}).items():
                yield from _schema_facts(content["schema"], f"{call} takes {media_type}")
            for status, response in operation["responses"].items():
                yield f"{call} answers {status}"
                for media_type, content in response.get("content", {}).items():
                    yield from _schema_facts(content["schema"], f"{call} answers {status} {media_type}")
    for name, component in schema["components"]["schemas"].items():
        yield from _schema_facts(component, name)
        if name.endswith("Request"):
            yield f"{name} needs {sorted(component.get('required', []))}"


def _schema_facts(schema, place):
    # An integer's width follows the database.
    yield from (f"{place} {key} {schema[key]}" for key in SCHEMA_KEYS if key in schema and schema[key] != "int64")
    yield from (f"{place} may be {value!r}" for value in schema.get("enum", []))
    for name, inner in schema.get("properties", {}).items():
        yield f"{place} has {name}"
        yield from _schema_facts(inner, f"{place}.{name}")
    for inner in (*schema.get("allOf", []), *schema.get("oneOf", []), *filter(None, [schema.get("items")])):
        yield from _schema_facts(inner, f"{place}[]")


def _command_facts(command, words):
    yield f"{words}: needs {[parameter.opts[0] for parameter in command.params if parameter.required]}"
    for place, argument in enumerate(each for each in command.params if isinstance(each, click.Argument)):
        yield f"{words}: argument {place} is {argument.name}, {'many' if argument.nargs < 0 else 'one'}"
    for option in (each for each in command.params if isinstance(each, click.Option)):
        for flag in (*option.opts, *option.secondary_opts):
            yield f"{words} {flag}{'' if option.is_flag else ' VALUE'}"
            yield from (f"{words} {flag} {choice}" for choice in getattr(option.type, "choices", ()))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _command_facts(command.get_command(context, name), f"{words} {name}")


def _object_facts(thing, name):
    yield name
    if inspect.isfunction(inspect.unwrap(thing)):
        yield from _signature_facts(thing, name)
    if not inspect.isclass(thing):
        return
    if issubclass(thing, BaseException):
        yield from (f"{name} is a {base.__name__}" for base in thing.__mro__[1:-3])
    elif not issubclass(thing, enum.Enum):
        yield from _signature_facts(thing, name)
    if dataclasses.is_dataclass(thing):
        yield from (f"{name}.{field.name}" for field in dataclasses.fields(thing) if not field.name.startswith("_"))
    for member in (member for member in vars(thing) if not member.startswith("_")):
        value = getattr(thing, member)
        yield from _object_facts(value, f"{name}.{member}") if callable(value) else [f"{name}.{member}"]


def _signature_facts(function, name):
    parameters = list(inspect.signature(function).parameters.values())
    for place, each in enumerate(parameters):
        yield f"{name}({each.name}) is {'by keyword' if each.kind >= each.KEYWORD_ONLY else f'argument {place}'}"
    gathering = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    needed = [each.name for each in parameters if each.default is each.empty and each.kind not in gathering]
    yield f"{name} needs {needed}"


def main():
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    current = {part: make() for part, make in PARTS.items()}
    for part, text in current.items():
        if (RECORDS / part).exists() and (broken := recorded_facts(part) - facts(part, text)):
            sys.exit(f"Programs rely on this in {part}, and it no longer holds:\n{_as_text(broken)}")
    for part, text in current.items():
        (RECORDS / part).write_text(text)


if __name__ == "__main__":
    main()
