package batch

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Shard is one of several equal parts of a batch, as a flag. The zero value is the whole.
type Shard struct{ number, count int }

// Set reads i/n.
func (s *Shard) Set(text string) error {
	i, n, _ := strings.Cut(text, "/")
	number, numberErr := strconv.Atoi(i)
	count, countErr := strconv.Atoi(n)
	if numberErr != nil || countErr != nil || number < 1 || number > count {
		return errors.New("write i/n with i from 1 to n, such as 2/8")
	}
	*s = Shard{number, count}
	return nil
}

func (s *Shard) String() string {
	if s.count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.number, s.count)
}

// Type names the flag's value in the help.
func (*Shard) Type() string { return "i/n" }

func (s *Shard) holds(jobIndex int) bool { return s.count == 0 || jobIndex%s.count == s.number-1 }
