@tool
extends VBoxContainer
## The panel at the foot of the editor: the controls, the answers, and the findings.

signal play_pressed
signal view_changed
signal finding_chosen(index: int)

const Result := preload("result.gd")

var play: Button = Button.new()
var with_people: CheckBox = CheckBox.new()
var shown: CheckBox = CheckBox.new()
var figure: OptionButton = OptionButton.new()
var findings: Tree = Tree.new()
var text: RichTextLabel = RichTextLabel.new()

var _result: Result
var _most: Label = Label.new()
var _report: Button = Button.new()
var _of_result: HBoxContainer = HBoxContainer.new()


func _init() -> void:
	custom_minimum_size.y = 200 * EditorInterface.get_editor_scale()
	var bar: HFlowContainer = HFlowContainer.new()
	for control: Control in [play, with_people, _of_result]:
		bar.add_child(control)
	var least: Label = Label.new()
	least.text = "0"
	for control: Control in [shown, figure, least, _legend(), _most, _report]:
		_of_result.add_child(control)
	play.pressed.connect(play_pressed.emit)
	with_people.text = "Fit to recorded players"
	with_people.tooltip_text = "First fits the bots to the runs that an UnderstudyRecorder has logged on this scene."
	shown.text = "Draw"
	shown.button_pressed = true
	shown.toggled.connect(_on_view_changed.unbind(1))
	for title: String in Result.FIGURES:
		figure.add_item(title)
	figure.item_selected.connect(_on_view_changed.unbind(1))
	_report.text = "Open the report"
	_report.pressed.connect(func() -> void: OS.shell_open(_result.report))

	var halves: HSplitContainer = HSplitContainer.new()
	halves.size_flags_vertical = SIZE_EXPAND_FILL
	for control: Control in [text, findings]:
		control.size_flags_horizontal = SIZE_EXPAND_FILL
		control.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
		halves.add_child(control)
	text.selection_enabled = true
	findings.allow_reselect = true
	findings.hide_root = true
	findings.cell_selected.connect(func() -> void: finding_chosen.emit(findings.get_selected().get_index()))
	add_child(bar)
	add_child(halves)


## Without a result it has only the `message`. The notes follow in grey.
func show_result(result: Result, message: String, notes: PackedStringArray) -> void:
	_result = result
	_of_result.visible = result != null
	findings.visible = result != null and not result.findings.is_empty()
	findings.clear()
	text.clear()
	if result:
		var list: TreeItem = findings.create_item()
		for i: int in result.findings.size():
			var item: TreeItem = list.create_child()
			item.set_text(0, "%s. %s" % [Result.letter(i), result.findings[i]])
			item.set_autowrap_mode(0, TextServer.AUTOWRAP_WORD_SMART)
		_add_lines(result.warnings, "warning_color")
		_add_lines(result.sentences, "font_color")
	else:
		_add_lines([message], "font_color")
	_add_lines(notes, "font_readonly_color")
	_on_view_changed()


func _add_lines(lines: PackedStringArray, colour: String) -> void:
	text.push_color(EditorInterface.get_editor_theme().get_color(colour, "Editor"))
	for line: String in lines:
		text.add_text(line + "\n")
	text.pop()


func _legend() -> TextureRect:
	var texture: GradientTexture1D = GradientTexture1D.new()
	texture.gradient = Result.gradient()
	var legend: TextureRect = TextureRect.new()
	legend.texture = texture
	legend.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	legend.custom_minimum_size = Vector2(80, 12) * EditorInterface.get_editor_scale()
	legend.size_flags_vertical = SIZE_SHRINK_CENTER
	return legend


func _on_view_changed() -> void:
	_most.text = _result.most[figure.selected] if _result else ""
	view_changed.emit()
