@tool
extends RefCounted
## Spreads long work over frames, so that the editor never freezes, and stops it when asked.

const SLICE_USEC: int = 15000

var is_stopped: bool = false
var _since: int = Time.get_ticks_usec()


## Waits for the next frame once a slice is spent. Returns whether to go on.
func rest() -> bool:
	if Time.get_ticks_usec() - _since > SLICE_USEC:
		await next_frame()
	return not is_stopped


func next_frame() -> void:
	await (Engine.get_main_loop() as SceneTree).process_frame
	_since = Time.get_ticks_usec()


## Does work that touches no node on another thread, and returns its result.
func aside(work: Callable) -> Variant:
	var thread: Thread = Thread.new()
	thread.start(work)
	while thread.is_alive():
		await next_frame()
	return thread.wait_to_finish()
