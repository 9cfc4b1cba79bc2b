"""Small Quake maps, written as an editor would. The player starts at one end of a hall that runs along x."""


def brush(faces: list[tuple[tuple[float, ...], ...]], texture: str, valve: bool) -> str:
    alignment = "[ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1" if valve else "0 0 0 1 1"
    return "{\n" + "".join(" ".join(f"( {x} {y} {z} )" for x, y, z in face) + f" {texture} {alignment}\n"
                           for face in faces) + "}\n"


def box(x: tuple[float, float], z: tuple[float, float], texture: str = "rock", y: tuple[float, float] = (0, 96),
        valve: bool = False, rise: float = 0) -> str:
    """As wide as the hall. Its top rises by `rise` along x."""
    (a, b), (c, d), (e, f) = x, y, z
    return brush([((a, 0, 0), (a, 1, 0), (a, 0, 1)), ((b, 0, 0), (b, 0, 1), (b, 1, 0)),
                  ((0, c, 0), (0, c, 1), (1, c, 0)), ((0, d, 0), (1, d, 0), (0, d, 1)),
                  ((0, 0, e), (1, 0, e), (0, 1, e)), ((a, 0, f), (a, 1, f), (b, 0, f + rise))], texture, valve)


def entity(classname: str, *brushes: str, **keys: object) -> str:
    pairs = "".join(f'"{key}" "{value}"\n' for key, value in {"classname": classname, **keys}.items())
    return "{\n" + pairs + "".join(brushes) + "}\n"


def thing(classname: str, x: float, z: float = 24, **keys: object) -> str:
    return entity(classname, origin=f"{x} 48 {z}", **keys)


def hall(*parts: str, gap: tuple[float, float] | None = None, end: float = 0, length: float = 1024,
         valve: bool = False) -> str:
    """It is from -512 to 512 high. The floor is at 0, and beyond a `gap` at `end`, where the exit is.

    Parts are brushes of the world, or entities."""
    floors = [box((0, gap[0]), (-512, 0)), box((gap[1], length), (-512, end))] if gap else [box((0, length), (-512, 0))]
    shell = [box((0, length), (-528, -512), valve=valve), box((0, length), (512, 528), "sky1"),
             box((-16, 0), (-512, 512)), box((length, length + 16), (-512, 512)),
             box((0, length), (-512, 512), y=(-16, 0)), box((0, length), (-512, 512), y=(96, 112))]
    entities = [part for part in parts if '"classname"' in part]
    return "".join([entity("worldspawn", *shell, *floors, *(part for part in parts if part not in entities)),
                    thing("info_player_start", 48),
                    entity("trigger_changelevel", box((length - 32, length), (end, end + 64)), map="start"), *entities])


def door(x: float = 512, classname: str = "func_door", **keys: object) -> str:
    """It fills the hall, and sinks into the floor."""
    return entity(classname, box((x, x + 16), (0, 512)), **{"angle": -2, **keys})


def button(x: float = 128, z: float = 32, **keys: object) -> str:
    return entity("func_button", box((x, x + 32), (z, z + 32), y=(0, 8)), **{"wait": -1, **keys})


def trigger(x: float, classname: str = "trigger_once", z: float = 0, **keys: object) -> str:
    return entity(classname, box((x, x + 32), (z, z + 64), "trigger"), **keys)


def seeds() -> dict[str, str]:
    """What tests/fuzz/seeds/quake holds."""
    return {
        "doors": hall(door(160, spawnflags=8, target="a"), thing("item_key2", 96), button(200, target="n", health=1),
                      thing("trigger_relay", 0, targetname="a", target="n", killtarget="w", delay=1),
                      thing("trigger_counter", 0, targetname="n", target="d"), door(256, targetname="d", wait=-1),
                      door(320, "func_wall", targetname="w"), door(384, "func_door_secret", angle=90),
                      thing("monster_ogre", 440, target="d"), length=512, valve=True),
        "floors": hall(box((128, 256), (-512, -8), "*slime"),
                       entity("func_plat", box((256, 320), (112, 128)), height=120),
                       entity("func_train", box((0, 64), (0, 8)), target="a", targetname="t"), trigger(64, target="t"),
                       thing("path_corner", 0, targetname="a", target="b"),
                       thing("path_corner", 200, targetname="b", wait=-1),
                       trigger(16, "trigger_push", angles="-70 0 0", speed=60),
                       trigger(400, "trigger_hurt", 200, dmg=500),
                       trigger(128, "trigger_teleport", -512, target="a"), gap=(128, 320), end=128, length=512)}
