package levelfile

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

func isXML(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "<") && (strings.HasPrefix(text, "<?xml") || strings.Contains(text, "<L>"))
}

func splitXML(ctx context.Context, file, text string) ([]board, error) {
	// Rows are ASCII, so the encoding that titles are declared to have is of no account.
	decoder := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(text, "?")))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var boards []board
	var level board
	for ctx.Err() == nil {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		switch element := token.(type) {
		case xml.StartElement:
			if element.Name.Local == "L" {
				var letters string
				err = decoder.DecodeElement(&letters, &element)
				level = append(level, row{line: line, text: strings.TrimRight(letters, " \t\n")})
			}
		case xml.EndElement:
			if element.Name.Local == "Level" {
				if level == nil {
					level = board{{line: line}}
				}
				boards = append(boards, level)
				level = nil
			} else if level != nil && element.Name.Local == "LevelCollection" {
				return nil, fmt.Errorf("%s:%d: a row is outside any <Level>", file, level[0].line)
			}
		}
		if errors.Is(err, io.EOF) {
			return boards, nil
		}
		if fault, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, fmt.Errorf("%s:%d: bad XML: %s", file, fault.Line, fault.Msg)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, line, err)
		}
	}
	return nil, context.Cause(ctx)
}
