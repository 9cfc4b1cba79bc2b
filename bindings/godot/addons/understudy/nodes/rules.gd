@tool
class_name UnderstudyRules
extends Node
## How bots move and see. Put it in the player's scene, for all levels, or in one level.
##
## Lengths are in the scene's units: metres in 3D, and pixels in 2D. -1 takes the figure from the
## player's own node.

const FIGURES: PackedStringArray = [
	"speed", "radius", "height", "step", "jump", "leap", "drop", "sight", "field_of_view", "time_limit"
]

## The fastest that a player moves, in units a second.
@export_range(-1, 100, 0.01, "or_greater") var speed: float = -1
## Half the body's width.
@export_range(-1, 100, 0.01, "or_greater") var radius: float = -1
## The body's height.
@export_range(-1, 100, 0.01, "or_greater") var height: float = -1
## The highest step that is walked up.
@export_range(-1, 100, 0.01, "or_greater") var step: float = -1
## The highest ledge that is jumped onto. 0 is no jumping.
@export_range(-1, 100, 0.01, "or_greater") var jump: float = -1
## The widest gap that is jumped over.
@export_range(-1, 100, 0.01, "or_greater") var leap: float = -1
## The longest safe fall.
@export_range(-1, 100, 0.01, "or_greater") var drop: float = -1
## How far a player sees.
@export_range(-1, 100, 0.01, "or_greater") var sight: float = -1
## From side to side, in degrees.
@export_range(-1, 100, 0.01, "or_greater") var field_of_view: float = -1
## The seconds after which an unfinished run ends.
@export_range(-1, 100, 0.01, "or_greater") var time_limit: float = -1
## Any other rules that "understudy help rules" lists, such as "minimap".
@export var more: Dictionary[String, Variant] = {}
