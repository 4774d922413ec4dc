#!/usr/bin/env python3
"""Writes compat/tests/api/released/: Rust that compiles only while this checkout's public API is kept.

Run it when a release is made, once `cargo test -p oudler-compat` passes, and at no other time. It reads
rustdoc's JSON, whose format changes with the compiler. What it lists as skipped belongs in written.rs.
"""

import json
import os
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

Json = Any
Check = Callable[[], str]

ROOT = Path(__file__).resolve().parents[1]
OUT = ROOT / "compat/tests/api/released"
FORMAT = 57  # Rust 1.95
PRELUDE = "AsRef Box Clone Copy Default Eq Fn FnMut FnOnce From Into IntoIterator Iterator Option Ord"
PRELUDE += " PartialEq PartialOrd Send Sized String Sync Unpin Vec"
UNSTABLE = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}
# The types at which a generic type's auto traits are checked, by the parameter's name.
CARDS = ["oudler_engine::tarot::Card", "oudler_engine::barbu::Card"]
SAMPLES = {
    "G": ["oudler_engine::tarot::Tarot", "oudler_engine::barbu::Barbu"],
    "I": ["oudler_engine::lanes::Scalar"] * 2,
    "R": ["std::fs::File"] * 2,
}

# Items by the path of their definition, or by crate and number if they have none.
ITEMS: dict[str, Json] = {}
# The paths by which a program may name each, shortest first.
PATHS: dict[str, list[str]] = defaultdict(list)


class Unnameable(Exception):
    """Only its own crate can name this."""


def load(package: str) -> str:
    """Adds a crate to ITEMS, with every id made into a key, and gives its name."""
    flags = "-Zunstable-options --output-format json --document-private-items --document-hidden-items"
    command = f"cargo rustdoc --quiet --target-dir target/api --lib -p {package} -- {flags}"
    subprocess.run(command.split(), cwd=ROOT, env=os.environ | {"RUSTC_BOOTSTRAP": "1"}, check=True)
    name = package.replace("-", "_")
    crate = json.loads((ROOT / f"target/api/doc/{name}.json").read_text())
    if crate["format_version"] != FORMAT:
        print(f"warning: written for rustdoc's format {FORMAT}, not {crate['format_version']}")

    def keyed(value: Json, field: str = "") -> Json:
        if isinstance(value, dict):
            return {key: keyed(inner, key) for key, inner in value.items()}
        if isinstance(value, list):
            return [keyed(inner, field) for inner in value]
        if type(value) is int and field in ("id", "items", "impls", "variants", "fields", "tuple"):
            found = crate["paths"].get(str(value))
            return f"{found['kind']} {'::'.join(found['path'])}" if found else f"{name} {value}"
        return value

    for item in map(keyed, crate["index"].values()):
        if item["crate_id"] == 0:
            [(kind, inner)] = item["inner"].items()
            ITEMS[item["id"]] = item | {"crate": name, "is": kind, "inner": inner}
    return name


def hidden(item: Json) -> bool:
    return {"other": "#[doc(hidden)]"} in item["attrs"]


def public(keys: Iterable[str]) -> list[Json]:
    items = (ITEMS[key] for key in keys)
    return [item for item in items if item["visibility"] in ("public", "default") and not hidden(item)]


def walk(module: str, path: str) -> None:
    for item in public(ITEMS[module]["inner"]["items"]):
        named = item["inner"] if item["is"] == "use" else item
        if named.get("is_glob"):
            walk(named["id"], path)
        elif item["is"] != "impl" and not hidden(ITEMS[named["id"]]):
            PATHS[named["id"]].append(f"{path}::{named['name']}")
            if ITEMS[named["id"]]["is"] == "module":
                walk(named["id"], f"{path}::{named['name']}")


def private(key: str) -> bool:
    return key in ITEMS and key not in PATHS


def name_of(key: str) -> str:
    if private(key):
        raise Unnameable(key)
    if key in PATHS:
        return PATHS[key][0]
    crate, module, *inner = key.split()[1].split("::")
    if key == "enum core::result::Result" or inner[-1] in PRELUDE.split():
        return inner[-1]
    crate = {"core": "std", "alloc": "std", "serde_core": "serde"}.get(crate, crate)
    return "::".join([crate, module, *(inner if inner[0] == "atomic" else inner[-1:])])


def angled(parts: Iterable[str]) -> str:
    return f"<{text}>" if (text := ", ".join(parts)) else ""


def path(to: Json, more: Iterable[str] = ()) -> str:
    args = to["args"] or {"angle_bracketed": {"args": [], "constraints": []}}
    if call := args.get("parenthesized"):
        output = f" -> {ty(call['output'])}" if call["output"] else ""
        return f"{name_of(to['id'])}({', '.join(map(ty, call['inputs']))}){output}"
    args = args["angle_bracketed"]
    parts = [
        ty(arg["type"]) if "type" in arg else arg.get("lifetime") or arg["const"]["expr"]
        for arg in args["args"]
    ]
    for each in args["constraints"]:
        equal, bound = each["binding"].get("equality"), each["binding"].get("constraint")
        parts.append(each["name"] + (f" = {ty(equal['type'])}" if equal else f": {bounds(bound)}"))
    return name_of(to["id"]) + angled([*parts, *more])


def bound(of: Json) -> str:
    if trait := of.get("trait_bound"):
        over = angled(param["name"] for param in trait["generic_params"])
        maybe = "?" if trait["modifier"] == "maybe" else ""
        return (over and f"for{over} ") + maybe + path(trait["trait"])
    return str(of.get("outlives") or f"use<{', '.join(name for arg in of['use'] for name in arg.values())}>")


def bounds(each: Json) -> str:
    return " + ".join(map(bound, each))


def ty(of: Json) -> str:
    [(kind, it)] = of.items()
    match kind:
        case "generic" | "primitive":
            return "!" if it == "never" else str(it)
        case "resolved_path":
            return path(it)
        case "borrowed_ref":
            inner = (
                f"({ty(it['type'])})" if it["type"].keys() & {"dyn_trait", "impl_trait"} else ty(it["type"])
            )
            return f"&{it['lifetime'] + ' ' if it['lifetime'] else ''}{'mut ' * it['is_mutable']}{inner}"
        case "slice":
            return f"[{ty(it)}]"
        case "array":
            return f"[{ty(it['type'])}; {it['len']}]"
        case "tuple":
            return f"({', '.join(map(ty, it))}{',' * (len(it) == 1)})"
        case "impl_trait":
            return f"impl {bounds(it)}"
        case "dyn_trait":
            traits = [path(each["trait"]) for each in it["traits"]]
            return "dyn " + " + ".join(filter(None, [*traits, it["lifetime"]]))
        case "qualified_path" if it["trait"] and it["trait"]["path"]:
            return f"<{ty(it['self_type'])} as {path(it['trait'])}>::{it['name']}"
        case "qualified_path":
            return f"{ty(it['self_type'])}::{it['name']}"
    raise NotImplementedError(kind)


def params(generics: Json, kinds: str = "lifetime type const") -> list[Json]:
    """The parameters of these kinds, less those that stand for an `impl Trait`."""
    found = (param for param in generics["params"] if param["kind"].keys() & kinds.split())
    return [param for param in found if not param["kind"].get("type", {}).get("is_synthetic")]


def names(generics: Json, kinds: str = "lifetime type const") -> str:
    return angled(param["name"] for param in params(generics, kinds))


def unpromised(path: Json) -> bool:
    """Whether `path`, if it is one like `G::Secret`, names a type that the trait keeps to itself."""
    trait = ((path or {}).get("trait") or {}).get("id", "")
    members = (ITEMS[key] for key in ITEMS[trait]["inner"]["items"]) if trait in ITEMS else ()
    return private(trait) or any(hidden(item) and item["name"] == path["name"] for item in members)


def scope(*generics: Json, more: Iterable[str] = ()) -> tuple[str, str]:
    """The `<…>` and the `where …` that declare all these parameters."""
    declared, clauses = list(more), []
    for each in generics:
        for param in params(each):
            [(kind, it)] = param["kind"].items()
            limit = ty(it["type"]) if kind == "const" else " + ".join(it.get("outlives", []))
            limit = bounds(it["bounds"]) if kind == "type" else limit
            declared.append("const " * (kind == "const") + param["name"] + (limit and f": {limit}"))
        for clause in (clause["bound_predicate"] for clause in each["where_predicates"]):
            # A derive repeats what a trait already asks of its own private or hidden types.
            if not unpromised(clause["type"].get("qualified_path")):
                clauses.append(f"{ty(clause['type'])}: {bounds(clause['bounds'])}")
    declared = sorted((text for text in declared if text != "'_"), key=lambda text: text[0] != "'")
    return angled(declared), f" where {', '.join(clauses)}" if clauses else ""


def fn(generics: Json, signature: str, body: str, more: Iterable[str] = ()) -> str:
    declared, clauses = scope(generics, more=more)
    return f"fn f{declared}{signature}{clauses} {{ {body} }}"


def with_self(text: str, this: str) -> str:
    return re.sub(r"\bSelf\b", this, text)


def use(item: Json, at: str, outer: Json, more: Iterable[str] = ()) -> str:
    """A function that reads the constant at this path, or calls the function there with its own arguments."""
    it = item["inner"]
    if item["is"] != "function":
        return "const " + fn(outer, "() -> " + re.sub("&(?!')", "&'static ", ty(it["type"])), at, more)
    inputs, own = it["sig"]["inputs"], names(it["generics"], "type const")
    types, output = [ty(each) for _, each in inputs], ty(it["sig"]["output"] or {"tuple": []})
    values, own = [f"a{index}" for index in range(len(inputs))], own and f"::{own}"
    body = f"{at}{own}({', '.join(values)})"
    if inputs and inputs[0][0] == "self":
        body = f"if true {{ {body} }} else {{ a0.{item['name']}{own}({', '.join(values[1:])}) }}"
        if re.match("&(?!')", types[0]):
            # Only a method's result borrows from its first argument without saying so.
            types[0], more = f"&'s {types[0][1:]}", ["'s", *more]
            output = re.sub("&(?!')", "&'s ", output).replace("'_", "'s")
    declared, clauses = scope(outer, it["generics"], more=more)
    arguments = ", ".join(f"{value}: {each}" for value, each in zip(values, types))
    return (
        f"{'const ' * it['header']['is_const']}fn f{declared}({arguments}) -> {output}{clauses} {{ {body} }}"
    )


def members(keys: Json, this: str, prefix: str, outer: Json, more: Iterable[str] = ()) -> Iterator[Check]:
    def check(item: Json) -> str:
        return with_self(use(item, f"{prefix}::{item['name']}", outer, more), this)

    return (partial(check, item) for item in public(keys) if item["is"] != "assoc_type")


def shape(item: Json, at: str, this: str, generics: Json) -> str:
    """Takes a struct or a variant apart and, if a program may, puts it together again."""
    kind = item["inner"]["kind"]
    form, keys = ("unit", []) if isinstance(kind, str) else next(iter(kind.items()))
    keys = keys["fields"] if isinstance(keys, dict) else keys
    fields = public(keys)
    bound = [f"{field['name']}: a{index}" for index, field in enumerate(fields)]
    body = "".join(f"let a{index}: {ty(field['inner'])} = a{index}; " for index, field in enumerate(fields))
    if len(fields) == len(keys) and "non_exhaustive" not in item["attrs"]:
        values = ", ".join(f"a{index}" for index in range(len(fields)))
        built = {"unit": at, "tuple": f"{at}({values})"}.get(form, f"{at} {{ {', '.join(bound)} }}")
        body += f"let _: {this} = {built}; "
    body = f"if let {at} {{ {', '.join([*bound, '..'])} }} = x {{ {body}}}"
    return with_self(fn(generics, f"(x: {this})", body), this)


def type_checks(item: Json, at: str) -> Iterator[Check]:
    it, generics = item["inner"], item["inner"]["generics"]
    this = at + names(generics)
    if item["is"] == "type_alias":
        yield lambda: fn(generics, f"(x: {this}) -> {ty(it['type'])}", "x")
        return
    variants = public(it.get("variants", []))
    for each in variants if item["is"] == "enum" else [item]:
        yield partial(shape, each, at if each is item else f"{at}::{each['name']}", this, generics)
    if variants and len(variants) == len(it["variants"]) and "non_exhaustive" not in item["attrs"]:
        arms = " | ".join(f"{at}::{variant['name']} {{ .. }}" for variant in variants)
        yield lambda: fn(generics, f"(x: {this})", f"match x {{ {arms} => {{}} }}")
    impls = [ITEMS[key]["inner"] for key in it["impls"]]
    auto = [each["trait"]["id"] for each in impls if each["is_synthetic"] and not each["is_negative"]]
    held = " + ".join(sorted(name_of(key) for key in auto if key.split("::")[-1] not in UNSTABLE))
    for game in (0, 1):
        args = angled(SAMPLES.get(param["name"], CARDS)[game] for param in params(generics, "type"))
        yield partial(str, f"fn f(x: {at}{args}) -> impl Sized{held and ' + '}{held} {{ x }}")


def blankets(key: str) -> list[str]:
    """The public traits that every implementor of this private trait has."""
    found = []
    for it in (item["inner"] for item in ITEMS.values() if item["is"] == "impl"):
        if it["trait"] and it["trait"]["id"] in PATHS and "generic" in it["for"]:
            limits = params(it["generics"], "type")[0]["kind"]["type"]["bounds"]
            found += [path(it["trait"])] * ([each["trait_bound"]["trait"]["id"] for each in limits] == [key])
    return found


def ancestors(key: str) -> Iterator[tuple[str, Json]]:
    """Every bound that a trait implies, with its trait's key."""
    for each in ITEMS[key]["inner"]["bounds"] if key in ITEMS else []:
        above = each["trait_bound"]["trait"]["id"] if "trait_bound" in each else ""
        yield above, each
        yield from ancestors(above)


def stub(item: Json) -> str:
    it = item["inner"]
    if item["is"] != "function":
        return f"const {item['name']}: {ty(it['type'])} = todo!();"
    declared, clauses = scope(it["generics"])
    inputs = ", ".join(f"{name if name == 'self' else '_'}: {ty(each)}" for name, each in it["sig"]["inputs"])
    output = ty(it["sig"]["output"] or {"tuple": []})
    body = "std::iter::empty()" if output.startswith("impl Iterator") else "todo!()"
    return f"fn {item['name']}{declared}({inputs}) -> {output}{clauses} {{ {body} }}"


def trait_checks(item: Json, at: str) -> Iterator[Check]:
    it, generics, above = item["inner"], item["inner"]["generics"], list(ancestors(item["id"]))
    this = at + names(generics)
    subject = [f"This: {this}"]
    implied = [text for key, each in above for text in (blankets(key) if private(key) else [bound(each)])]
    for text in sorted(set(implied) - {this, "Sized"}):
        yield partial(fn, generics, f"(x: This) -> impl Sized + {text}", "x", subject)
    for key in dict.fromkeys([item["id"], *(key for key, _ in above if key in PATHS)]):
        for each in (each for each in public(ITEMS[key]["inner"]["items"]) if each["is"] == "assoc_type"):
            # The short form breaks if another supertrait takes the name, and the long one if the type moves.
            signature = f"(x: This::{each['name']}) -> impl {bounds(each['inner']['bounds']) or 'Sized'}"
            body = f"let x: <This as {name_of(key)}>::{each['name']} = x; x"
            yield partial(fn, generics, signature, body, subject)
    receiver = [subject[0] + " + ?Sized" * it["is_dyn_compatible"]]
    yield from members(it["items"], "This", f"<This as {this}>", generics, receiver)
    if it["is_dyn_compatible"]:
        yield lambda: fn(generics, f"(x: &dyn {this})", "")
    items = [ITEMS[key] for key in it["items"]]
    required = [each for each in items if not (each["inner"].get("has_body") or each["inner"].get("value"))]
    if not any(private(key) for key, _ in above) and not any(map(hidden, required)):
        declared, _ = scope(generics, more=["X"])
        head = f"struct Own<X>(X); impl{declared} {this} for Own<X> where Self: {bounds(it['bounds'])}"
        for chosen in (required, public(it["items"])):
            yield partial(str, f"{head} {{ {' '.join(map(stub, chosen))} }}")


def impl_checks(it: Json) -> Iterator[Check]:
    generics, trait = it["generics"], it["trait"]
    try:
        this = ty(it["for"])
        if "generic" in it["for"]:
            scope(generics)
    except Unnameable:
        return  # A private type, or a blanket impl over a private trait, which `blankets` covers.

    def check(text: str = "") -> str:
        types = [each for each in public(it["items"]) if each["is"] == "assoc_type"]
        if trait["id"] in ITEMS:
            offered = [each["name"] for each in public(ITEMS[trait["id"]]["inner"]["items"])]
            types = [each for each in types if each["name"] in offered]
        text = text or path(trait, (f"{each['name']} = {ty(each['inner']['type'])}" for each in types))
        return with_self(fn(generics, f"(x: {this}) -> impl {text}", "x"), this)

    if not trait:
        yield from members(it["items"], this, f"<{this}>", generics)
    elif private(trait["id"]):
        yield from (partial(check, text) for text in blankets(trait["id"]))
    elif trait["id"].split("::")[-1] not in UNSTABLE:
        yield check


def same(item: Json, at: str) -> str:
    """Checks that a second path leads to the same item as the first."""
    first, generics = name_of(item["id"]), item["inner"]["generics"]
    args = names(generics)
    if item["is"] == "trait":
        return fn(generics, f"(x: impl {first}{args}) -> impl {at}{args}", "x")
    return fn(generics, f"(x: {first}{args}) -> {at}{args}", "x")


def checks() -> Iterator[tuple[str, Json, Check]]:
    """Each check, after its crate and the item that it is about."""
    for key, paths in PATHS.items():
        item = ITEMS[key]
        for at in paths:
            found: Iterable[Check]
            if item["is"] in ("module", "macro"):
                found = [partial(str, f"use {at}{'::{self as _}' if item['is'] == 'module' else ' as _'};")]
            elif item["is"] in ("function", "constant"):
                found = [partial(use, item, at, {"params": [], "where_predicates": []})]
            elif at != paths[0]:
                found = [partial(same, item, at)]
            else:
                found = (trait_checks if item["is"] == "trait" else type_checks)(item, at)
            yield from ((at.split("::")[0], item, check) for check in found)
    for item in ITEMS.values():
        it = item["inner"]
        if item["is"] == "impl" and not (hidden(item) or it["is_synthetic"] or it["blanket_impl"]):
            yield from ((item["crate"], item, check) for check in impl_checks(it))


def main() -> None:
    metadata = subprocess.check_output(["cargo", "metadata", "--no-deps", "--format-version=1"], cwd=ROOT)
    crates = [load(each["name"]) for each in json.loads(metadata)["packages"] if each["publish"] != []]
    for crate in crates:
        walk(f"module {crate}", crate)
    for key, paths in PATHS.items():
        paths.sort(key=lambda at: (at.split("::")[0] != ITEMS[key]["crate"], len(at), at))
    lines: dict[str, set[str]] = {crate: set() for crate in crates}
    for crate, item, check in checks():
        try:
            lines[crate].add(f"const _: () = {{ {check().replace(') -> ()', ')')} }};\n")
        except Unnameable as error:
            print(f"skipped: part of {item['span']['filename']}:{item['span']['begin'][0]} needs {error}")
    head = "// @generated by scripts/api.py\n"
    OUT.mkdir(exist_ok=True)
    (OUT / "mod.rs").write_text(head + "".join(f"mod {crate};\n" for crate in sorted(crates)))
    for crate in crates:
        (OUT / f"{crate}.rs").write_text(head + "".join(sorted(lines[crate])))
    kinds = Counter(ITEMS[key]["is"] for key in PATHS)
    print(f"{sum(map(len, lines.values()))} checks of {sum(map(len, PATHS.values()))} paths to {dict(kinds)}")


if __name__ == "__main__":
    main()
