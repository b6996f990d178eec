package page

import (
	"errors"
	"io"

	"github.com/pacrepl/pacrepl/internal/report"
)

const MostBoards = 2000

func Write(io.Writer, []*report.Run, *report.Check, report.Shading) error {
	return errors.ErrUnsupported
}
