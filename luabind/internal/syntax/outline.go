package syntax

import (
	"fmt"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// outline is what the tokens alone say of a source's blocks and brackets.
type outline struct {
	unclosed []ast.Token
	// spans are the blocks that an 'end' closes on a later line.
	spans []span
}

type span struct {
	opener   ast.Token
	lastLine int
}

// outlineOf also refuses deep nesting, before the parser spends memory on it.
func outlineOf(source string) (outline, *Error) {
	var o outline
	scanner := parse.NewScanner(strings.NewReader(source+"\n"), "")
	// The parser also stacks up unary and right-associative operators.
	operators, afterOperand := 0, false
	var operatorsOutside []int
	for lexer := new(parse.Lexer); ; {
		token, err := scanner.Scan(lexer)
		if err != nil || token.Type == parse.EOF {
			return o, nil //nolint:nilerr // The parser meets the same error, and reports it.
		}
		last := len(o.unclosed) - 1
		switch token.Type {
		case parse.TDo, parse.TFunction, parse.TIf, parse.TFor, parse.TWhile, parse.TRepeat, '(', '{', '[':
			if token.Type == parse.TDo && last >= 0 && o.unclosed[last].Name == awaitingDo {
				o.unclosed[last].Name = ""
				break
			}
			if token.Type == parse.TFor || token.Type == parse.TWhile {
				token.Name = awaitingDo
			}
			o.unclosed, operatorsOutside, operators = append(o.unclosed, token), append(operatorsOutside, operators), 0
		case parse.TEnd, parse.TUntil, ')', '}', ']':
			if last >= 0 {
				if token.Type == parse.TEnd && token.Pos.Line > o.unclosed[last].Pos.Line {
					o.spans = append(o.spans, span{o.unclosed[last], token.Pos.Line})
				}
				if o.unclosed[last].Type == parse.TRepeat {
					operatorsOutside[last] = 0 // They were an earlier statement's.
				}
				o.unclosed, operators, operatorsOutside = o.unclosed[:last], operatorsOutside[last], operatorsOutside[:last]
			}
		case parse.T2Comma, '^', parse.TNot, '#', '-':
			operators++
		case ',', ';', '=', parse.TThen:
			operators = 0
		case parse.TIdent:
			if afterOperand {
				operators = 0 // A new statement.
			}
		}
		afterOperand = token.Type == ')' || token.Type == parse.TIdent || token.Type == parse.TString || token.Type == '}'
		if len(o.unclosed)+operators > maxNesting {
			return o, tooDeep(token.Pos.Line)
		}
	}
}

// awaitingDo marks a loop whose 'do' opens no further block.
const awaitingDo = "awaiting do"

func tooDeep(line int) *Error {
	return &Error{Line: line, Message: fmt.Sprintf("the source is nested more than %d levels deep", maxNesting)}
}
