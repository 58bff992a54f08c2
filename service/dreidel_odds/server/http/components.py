"""Takes the repetition out of apispec's schemas, so that each thing is declared once."""

from collections.abc import Iterable
from typing import Any

Json = dict[str, Any]

_MORE_THAN_AN_ADDRESS_HOLDS = 8_190  # items, as that is its limit in bytes


def ref(kind: str, name: str) -> Json:
    return {"$ref": f"#/components/{kind}/{name}"}


def name_in(reference: Json) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


class Components:
    def __init__(self, schemas: Json) -> None:
        self.schemas = schemas
        self.parameters: Json = {}

    def share_fields(self, owner: str) -> None:
        """Gives each field of a schema a schema of its own, such as AnteField, to refer to."""
        properties = self.schemas[owner]["properties"]
        for name, declared in properties.items():
            field = _without_null(declared)
            title = f"{name.title().replace('_', '')}Field"
            if self.schemas.setdefault(title, field) != field:  # as `detail` differs by question
                title = owner.removesuffix("Request") + title
                self.schemas[title] = field
            shared = ref("schemas", title)
            is_nullable = field != declared
            properties[name] = {"anyOf": [shared, {"type": "null"}]} if is_nullable else shared

    def query(self, request: str, example: Json) -> list[Json]:
        """The parameters for a request whose fields are shared. A query has no null."""
        schema, parameters = self.schemas[request], []
        for name, declared in schema["properties"].items():
            shared = declared.get("anyOf", [declared])[0]
            field = self.schemas[name_in(shared)]
            parameter = {"name": name, "in": "query", "description": field["description"]}
            parameter["schema"] = shared
            if name in schema.get("required", ()):
                parameter["required"] = True
            if field.get("maxItems", 0) > _MORE_THAN_AN_ADDRESS_HOLDS:
                parameter["schema"] = {"type": "array", "items": field["items"]}
            if name in example:  # a reference cannot carry one
                parameters.append(parameter | {"example": example[name]})
            else:
                title = name_in(shared).removesuffix("Field")
                self.parameters[title] = parameter
                parameters.append(ref("parameters", title))
        return parameters

    def having(self, key: str) -> list[str]:
        return [name for name, each in self.schemas.items() if key in each.get("properties", ())]

    def extract_base(self, base: str, description: str, heirs: Iterable[str]) -> None:
        """Moves the keys that some schemas have in common to a schema that they all extend."""
        schemas = {name: self.schemas[name] for name in heirs if name != base}
        first, *_ = tables = [schema["properties"] for schema in schemas.values()]
        common = {}
        for key in first:
            forms = [table.get(key, {}) for table in tables]
            plain = _without_null(forms[0])
            if all(_without_null(form) == plain for form in forms):
                common[key] = next((form for form in forms if form != plain), plain)
        required = [key for key in schemas[min(schemas)].get("required", ()) if key in common]
        self.schemas[base] = _object(common, required) | {"description": description}

        for name, schema in schemas.items():
            own = {
                # In an heir that never has a null there, the base's key is narrowed.
                key: {"type": form["type"]} if key in common else form
                for key, form in schema["properties"].items()
                if form != common.get(key)
            }
            extension = _object(own, [key for key in schema.get("required", ()) if key in own])
            self.schemas[name] = {"allOf": [ref("schemas", base), extension]}
            if schema.get("additionalProperties") is False:
                self.schemas[name]["unevaluatedProperties"] = False

    def split_by_kind(self, union: str, keys: dict[str, dict[str, bool]]) -> None:
        """Makes a union of a schema. `keys` has each kind's keys, and whether each is required."""
        properties, mapping = self.schemas[union]["properties"], {}
        for kind, own in keys.items():
            tag = {"type": "string", "enum": [kind], "description": "What happened."}
            self.schemas[name := kind.title() + union] = _object(
                {"kind": tag}
                | {k: _without_null(properties[k]) if own[k] else properties[k] for k in own},
                ["kind", *filter(own.get, own)],
            ) | {"additionalProperties": False}
            mapping[kind] = ref("schemas", name)["$ref"]
        self.schemas[union] = {
            "description": properties["kind"]["description"],
            "oneOf": [{"$ref": each} for each in mapping.values()],
            "discriminator": {"propertyName": "kind", "mapping": mapping},
        }


def _object(properties: Json, required: list[str]) -> Json:
    return {"type": "object", "properties": properties} | (
        {"required": required} if required else {}
    )


def _without_null(schema: Json) -> Json:
    plain = dict(schema)
    if isinstance(plain.get("type"), list):
        plain["type"] = plain["type"][0]
    if "enum" in plain:
        plain["enum"] = [choice for choice in plain["enum"] if choice is not None]
    if "anyOf" in plain:
        plain |= plain.pop("anyOf")[0]
    return plain
