@tool
extends RefCounted
## A playtest's summary.json, as the editor draws it. A 2D scene's x and y are x and z here.

## What the heat can show: a title, and its key in the summary.
const FIGURES: Dictionary[String, String] = {
	"Where they pass": "passed", "What they see": "saw", "Where they linger": "seconds", "Where they die": "died"
}
## Viridis, which colour-blind readers can follow.
const COLOURS: PackedColorArray = [
	Color("440154"), Color("3b528b"), Color("21918c"), Color("5ec962"), Color("fde725")
]
const OPACITY: float = 0.7

var report: String
var is_flat: bool
var sentences: PackedStringArray = []
var warnings: PackedStringArray = []
## Each finding's sentence, and its place.
var findings: PackedStringArray = []
var places: PackedVector3Array = []
## The heat's triangles, and for each of FIGURES their colours and what the brightest stands for.
var corners: PackedVector3Array = []
var colours: Array[PackedColorArray] = []
var most: PackedStringArray = []
var tile_size: float


static func gradient() -> Gradient:
	var scale: Gradient = Gradient.new()
	scale.offsets = [0, 0.25, 0.5, 0.75, 1]
	scale.colors = COLOURS
	return scale


## As the report labels findings.
static func letter(index: int) -> String:
	return char(65 + index)


## It touches no node, so it may run on any thread.
func read(folder: String, flat: bool) -> void:
	report = folder.path_join("report.html")
	is_flat = flat
	var summary: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("summary.json")))
	var level: Dictionary = summary.levels[0]
	sentences = _reworded([level.forecast.sentence] + level.answers + [summary.caveat])
	if level.forecast.unlike:
		sentences.insert(1, "Those ranges may be too narrow, as this is unlike every level that people were recorded on.")
	warnings = _reworded(level.warnings + summary.warnings)
	if level.check.traps:
		warnings.append("It has traps, from which it can no longer be finished. The report shows them.")
	for finding: Dictionary in level.findings:
		findings.append_array(_reworded([finding.sentence]))
		places.append(_point(finding.at))
	var heat: Dictionary = level.heat
	tile_size = heat.tile_size
	var half: float = tile_size / 2
	for at: Variant in heat.at:
		# Just off the floor, which would otherwise show through.
		var middle: Vector3 = _point(at) + Vector3.UP * (0.0 if flat else half)
		for corner: Vector2 in [-Vector2.ONE, Vector2(1, -1), Vector2.ONE, -Vector2.ONE, Vector2.ONE, Vector2(-1, 1)]:
			corners.append(middle + Vector3(corner.x, 0, corner.y) * half)
	for key: String in FIGURES.values():
		_paint(heat, key)


## In the editor's words, and in 2D with no height.
func _reworded(given: Variant) -> PackedStringArray:
	var lines: PackedStringArray = given
	var point: RegEx = RegEx.create_from_string(r"\((-?[\d.]+), 0(?:\.0+)?, (-?[\d.]+)\)")
	for i: int in lines.size():
		lines[i] = lines[i].replace("With --people", "With recorded players")
		lines[i] = point.sub(lines[i], "($1, $2)", true) if is_flat else lines[i]
	return lines


func _point(at: Variant) -> Vector3:
	var numbers: PackedFloat64Array = at
	return Vector3(numbers[0], numbers[1], numbers[2])


func _paint(heat: Dictionary, key: String) -> void:
	var values: Array = heat[key]
	var runs: float = heat.runs
	var top: float = runs if key in ["passed", "saw"] else values.max()
	var scale: Gradient = gradient()
	var painted: PackedColorArray = []
	for value: float in values:
		var share: float = value / top if top > 0 else 0.0
		# A few tiles, such as the start, hold most of the time.
		var colour: Color = Color(scale.sample(sqrt(share) if key == "seconds" else share), OPACITY)
		painted.append_array([colour, colour, colour, colour, colour, colour])
	colours.append(painted)
	most.append("%.2f s a run" % (top / runs) if key == "seconds" else "%d%% of runs" % roundi(100 * top / runs))
