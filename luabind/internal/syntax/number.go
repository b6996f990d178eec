package syntax

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// ParseNumber reads a Lua numeral, with optional sign and surrounding space.
func ParseNumber(text string) (float64, bool) {
	text = strings.Trim(text, " \t\n\v\f\r")
	digits := strings.TrimLeft(text, "+-")
	if digits == "" || strings.Contains(digits, "_") || (digits[0] != '.' && (digits[0] < '0' || digits[0] > '9')) {
		return 0, false
	}
	if len(digits) > 1 && digits[1]|0x20 == 'x' && !strings.ContainsAny(digits, "pP") {
		text += "p0"
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil || errors.Is(err, strconv.ErrRange)
}

// AppendNumber writes a number as Lua does, with 14 significant digits, but a whole number up to 2^53 in full.
func AppendNumber(buffer []byte, number float64) []byte {
	switch whole := int64(number); {
	case float64(whole) == number && uint64(whole) < 100 && !math.Signbit(number):
		if whole >= 10 {
			buffer = append(buffer, '0'+uint8(whole)/10)
		}
		return append(buffer, '0'+uint8(whole)%10)
	case float64(whole) == number && math.Abs(number) <= 1<<53 && (whole != 0 || !math.Signbit(number)):
		return strconv.AppendInt(buffer, whole, 10)
	case math.IsNaN(number):
		return append(buffer, "nan"...)
	case math.IsInf(number, 1):
		return append(buffer, "inf"...)
	case math.IsInf(number, -1):
		return append(buffer, "-inf"...)
	}
	return strconv.AppendFloat(buffer, number, 'g', 14, 64)
}
