"""Writes the LDtk projects that tests read."""


def entity(name, x, y, **fields):
    return {"__identifier": name, "iid": f"{name}-{x}", "px": [8 * x + 4, 8 * y + 8], "__pivot": [0.5, 1], "width": 8,
            "height": 8, "fieldInstances": [{"__identifier": k, "__value": v} for k, v in fields.items()]}


def grid(name, values):
    return {"__identifier": name, "__type": "IntGrid", "__cWid": 4, "__cHei": 2, "__gridSize": 8, "intGridCsv": values}


def level(name, *entities, layers=None):
    things = {"__identifier": "Things", "__type": "Entities", "entityInstances": entities}
    return {"identifier": name, "worldX": 80, "worldY": 0, "pxWid": 32, "pxHei": 16, "externalRelPath": None,
            "layerInstances": [things, *(layers or [grid("Map", [1, 0, 0, 0, 0, 0, 1, 1])])]}


def project(*levels, **more):
    values = [{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "water"}]
    return {"jsonVersion": "1.5.3", "defs": {"layers": [{"identifier": "Map", "intGridValues": values}]},
            "levels": levels, **more}
