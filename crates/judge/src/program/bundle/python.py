# Finds the user's modules that a source imports, and puts them at its top, behind an importer.
# The arguments are the names that the judge provides, the source, and the library's folders.
import ast
import json
import os
import sys
import tokenize
from importlib.machinery import PathFinder

IMPORTER = """

class _Bundled:
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        if name in _MODULES:
            from importlib.machinery import ModuleSpec
            return ModuleSpec(name, cls, is_package=_MODULES[name][0])

    @staticmethod
    def create_module(spec):
        return None

    @staticmethod
    def exec_module(module):
        name = module.__spec__.name
        exec(compile(_MODULES[name][1], name, "exec", dont_inherit=True), module.__dict__)


__import__("sys").meta_path.insert(0, _Bundled)

"""

provides = sys.argv[1].split()
source = sys.argv[2]
roots = [os.path.dirname(os.path.realpath(source))] + sys.argv[3:]
# By name: the folders of a package, or None, and the text.
modules = {}
provided = {}


def read(path):
    try:
        with tokenize.open(path) as file:
            text = file.read()
        return text, ast.parse(text, path)
    except (SyntaxError, ValueError) as error:
        sys.exit(f"{path}: {error}")


def is_installed(name):
    return name in sys.builtin_module_names or PathFinder.find_spec(name) is not None


def add(name):
    """Adds a module and the packages around it, if they are the user's."""
    parent, _, last = name.rpartition(".")
    if parent:
        add(parent)
    folders = modules.get(parent, (None,))[0] if parent else roots
    if name in modules or name in sys.builtin_module_names or not folders:
        return
    spec = PathFinder.find_spec(last, folders)
    if spec is None:
        return
    inner = None
    if spec.submodule_search_locations is not None:
        inner = [os.path.join(folder, last) for folder in folders]
        inner = [os.path.dirname(spec.origin)] if spec.has_location else inner
    if name in provides:
        provided[os.path.basename(inner[0] if inner else spec.origin)] = (
            next(filter(os.path.isdir, inner)) if inner else spec.origin
        )
    elif not spec.has_location:
        # A folder without `__init__.py` gives way to any real module.
        if parent or not is_installed(name):
            modules[name] = (inner, "")
    elif not spec.origin.endswith(".py"):
        sys.exit(f"it imports {name} from {spec.origin}, which is not Python source")
    else:
        text, tree = read(spec.origin)
        modules[name] = (inner, text)
        add_imports(tree, name if inner else parent)


def add_imports(tree, package):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                add(alias.name)
        elif isinstance(node, ast.ImportFrom):
            outer = package.rsplit(".", node.level - 1)[0] if node.level else ""
            base = ".".join(filter(None, [outer, node.module]))
            for alias in node.names if base else []:
                add(f"{base}.{alias.name}")
        elif isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "__all__":
            # `from package import *` loads the modules that are listed here.
            for item in getattr(node.value, "elts", []) if package else []:
                add(f"{package}.{getattr(item, 'value', '')}")


def literal(text):
    """Readable where that is safe."""
    if "'''" in text or "\r" in text or not text.endswith("\n"):
        return repr(text)
    return f"r'''{text}'''"


def bundled(text, tree):
    # `from __future__` must stay first.
    futures = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
    start = futures[-1].end_lineno if futures else 0
    lines = text.split("\n")
    table = "".join(
        f"    {name!r}: ({inner is not None}, {literal(body)}),\n"
        for name, (inner, body) in modules.items()
    )
    return "\n".join(lines[:start] + ["_MODULES = {\n" + table + "}\n" + IMPORTER] + lines[start:])


text, tree = read(source)
add_imports(tree, "")
json.dump({"text": bundled(text, tree) if modules else None, "provided": provided}, sys.stdout)
