@tool
class_name UnderstudyMarker2D
extends Marker2D
## A point that has a role in a playtest. To give a role to a door or an area, put that in a group.

@export_enum(
	"start", "target", "exit", "pickup", "key", "switch", "teleporter", "enemy", "checkpoint", "landmark"
)
var role: String = "target"
## What it goes with. The key or the switch "red" opens what is in the group "door_red".
@export var link: String = ""
