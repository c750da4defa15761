"""The OpenAPI description, generated from the route table and the types in it."""

from typing import Any

import msgspec

from answersift.server.messages import Error
from answersift.server.protocol import PRODUCT
from answersift.server.routes import ROUTES, Route
from answersift.server.service import Caller, Service


def describe(service: Service) -> dict[str, Any]:
    types: list[object] = [Error]
    for route in ROUTES:
        types += filter(None, [route.body, route.reply, *route.query.values()])
    schemas, components = msgspec.json.schema_components(types, ref_template="#/components/schemas/{name}")
    schema_of = dict(zip(types, schemas, strict=True))
    paths: dict[str, dict[str, Any]] = {}
    for route in ROUTES:
        path = route.path.replace("<id>", "{id}")
        paths.setdefault(path, {})[route.method.lower()] = _operation(route, schema_of)
    return {
        "openapi": "3.1.0",
        "info": {"title": PRODUCT, "version": service.version},
        "servers": [{"url": service.url}],
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: Route, schema_of: dict[object, dict[str, Any]]) -> dict[str, Any]:
    def content(kind: type) -> dict[str, Any]:
        return {"application/json": {"schema": schema_of[kind]}}

    parameters: list[dict[str, Any]] = [
        {"name": name, "in": "query", "schema": schema_of[kind]} for name, kind in route.query.items()
    ]
    if "<id>" in route.path:
        parameters.append({"name": "id", "in": "path", "required": True, "schema": {"type": "string"}})
    operation: dict[str, Any] = {
        "operationId": route.handler.__name__,
        "summary": route.handler.__doc__,
        "parameters": parameters,
        "security": [] if route.caller is Caller.ANYONE else [{"token": []}],
        "responses": {
            "200": {"description": "Success", "content": content(route.reply)},
            "default": {"description": "A refusal that names its cause", "content": content(Error)},
        },
    }
    if route.body:
        operation["requestBody"] = {"required": True, "content": content(route.body)}
    return operation
