// Package scripts holds the problems that are built into the binary. Each
// begins with a one-line comment that says what it is.
package scripts

import "embed"

// Files holds one NAME.lua for each problem.
//
//go:embed *.lua
var Files embed.FS

// Annotations describe pac and the callbacks to the Lua language server.
//
//go:embed annotations/pac.d.lua
var Annotations []byte
