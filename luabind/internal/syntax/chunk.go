// Package syntax turns Lua source into a syntax tree whose names are resolved.
// gopher-lua does the parsing; this package adds limits, scopes and diagnostics.
package syntax

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

const (
	// MaxSource is the most bytes in one chunk.
	MaxSource = 16 << 20
	// maxNesting bounds the depth of the tree, and so the Go stack that walks it.
	maxNesting = 1000
	// maxUpvalues bounds a list that is searched for every use of a name.
	maxUpvalues = 255

	byteOrderMark = "\ufeff"
)

// Chunk is a parsed source. It is never changed, so runtimes may share it.
type Chunk struct {
	Name   string
	Source string
	Digest [sha256.Size]byte
	Main   *ast.FunctionExpr

	Functions map[*ast.FunctionExpr]*Function
	// Uses has no entry for a global.
	Uses     map[*ast.IdentExpr]*Local
	Declared map[ast.Stmt][]*Local
	// Labels numbers each label, and each goto after its label.
	Labels map[ast.Stmt]int
	Mentions
}

// Error is a fault in the source.
type Error struct {
	Name    string
	Line    int
	Message string
	// SourceLine is the text of that line.
	SourceLine string
	// Incomplete means that more source could mend it.
	Incomplete bool
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.Name, e.Line, e.Message) }

// Parse returns the chunk, or an *Error.
func Parse(name, source string) (*Chunk, error) {
	if len(source) > MaxSource {
		return nil, &Error{Name: name, Line: 1, Message: fmt.Sprintf("the source is over the limit of %d MB", MaxSource>>20)}
	}
	source = strings.TrimPrefix(source, byteOrderMark)
	chunk := &Chunk{Name: name, Source: source, Digest: sha256.Sum256([]byte(source))}
	fault := chunk.parse()
	if fault != nil {
		fault.Name, fault.SourceLine = name, chunk.Line(fault.Line)
		return nil, fault
	}
	return chunk, nil
}

// WithoutShebang blanks a first line that starts with #, as Lua does for files.
func WithoutShebang(source string) string {
	if source = strings.TrimPrefix(source, byteOrderMark); !strings.HasPrefix(source, "#") {
		return source
	}
	return "--" + source
}

func (c *Chunk) parse() *Error {
	source, fault := withDecimalEscapes(c.Source)
	if fault != nil {
		return fault
	}
	outline, fault := outlineOf(source)
	if fault != nil {
		return fault
	}
	statements, err := parse.Parse(strings.NewReader(source+"\n"), c.Name)
	if parseError, ok := errors.AsType[*parse.Error](err); ok {
		return explain(parseError, outline, splitLines(source))
	} else if err != nil {
		return &Error{Line: 1, Message: err.Error()}
	}
	c.Main = &ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: statements}
	return c.resolve()
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\n\r", "\n", "\r", "\n")

func splitLines(source string) []string { return strings.Split(lineEnds.Replace(source), "\n") }

// Line returns the text of a line, counted from 1, or "" if there is none.
func (c *Chunk) Line(number int) string {
	if lines := splitLines(c.Source); number >= 1 && number <= len(lines) {
		return lines[number-1]
	}
	return ""
}
