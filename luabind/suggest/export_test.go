package suggest

// IgnoringTime makes options judge an idea by its expansions alone.
func IgnoringTime(options Options) Options {
	options.ignoresTime = true
	return options
}
