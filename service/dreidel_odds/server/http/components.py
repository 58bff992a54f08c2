"""Takes the repetition out of apispec's schemas, so that each thing is declared once."""

from collections.abc import Collection, Container
from typing import Any

Json = dict[str, Any]

_MORE_THAN_AN_ADDRESS_HOLDS = 100  # items of free text, in its 8,190 bytes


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

    def extract_base(
        self,
        base: str,
        description: str,
        key: str,
        among: Collection[str],
        staying: Container[str] = (),
    ) -> None:
        """Moves to a base, which they then extend, the keys shared by the schemas that have `key`.

        `among` names the schemas to look at, and `staying` the keys that must not move.
        """
        owns = {name: self.schemas[name].get("allOf", [self.schemas[name]])[-1] for name in among}
        heirs = {name: own for name, own in owns.items() if key in own.get("properties", ())}
        first, *others = heirs.values()
        common = {
            name: form
            for name, form in first["properties"].items()
            if name not in staying
            and all(other["properties"].get(name) == form for other in others)
        }
        required = [name for name in first.get("required", ()) if name in common]
        for name, own in heirs.items():
            schema = self.schemas[name]
            rest = _object(
                {each: form for each, form in own["properties"].items() if each not in common},
                [each for each in own.get("required", ()) if each not in common],
            )
            bases = [*schema.get("allOf", [])[:-1], ref("schemas", base)]
            self.schemas[name] = {"allOf": [*bases, rest]}
            # additionalProperties would refuse the keys of the bases.
            if {"additionalProperties", "unevaluatedProperties"} & schema.keys():
                self.schemas[name]["unevaluatedProperties"] = False
        self.schemas[base] = _object(common, required) | {"description": description}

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
