package vm

import (
	"encoding/binary"
	"iter"
)

// Results stands for the objects that one memo has made. Every caller gets the same ones, so once the script changes
// one, or keeps one to compare with, they are data of the script like any variable. The zero value has none.
type Results uint32

// Memory is a memo's answers, as a Fingerprint sees them. It is the payload of a userdata that the memo captures.
type Memory interface {
	Payload
	// Remembered yields the answers under their keys, in the same order on every run.
	Remembered() (Results, iter.Seq2[string, Value])
}

// Hold adds to some results the parts of a value that the watcher does not reach. Any part that came in as an
// argument is the caller's own, so the watcher depends on it instead.
func (w *Watcher) Hold(results *Results, value Value, arguments map[*Table]int) {
	rt := w.rt
	rt.Keep(value)
	rt.walk(value, func(v Value, h *header) bool {
		if _, isArgument := arguments[v.Table()]; isArgument {
			w.DependOn(v)
		}
		if h.results != 0 || w.Reaches(v) {
			return false
		}
		if *results == 0 {
			rt.isEdited = append(rt.isEdited, false)
			*results = Results(len(rt.isEdited))
		}
		h.results, h.owner = *results, special
		return true
	})
}

// DependOnAllResults makes an edit of any memo's result a change.
func (w *Watcher) DependOnAllResults() { w.rt.watchingResults |= 1 << w.bit }

// IsEdited reports whether the script has changed one of the results.
func (rt *Runtime) IsEdited(results Results) bool { return results != 0 && rt.isEdited[results-1] }

// noteEdit precedes a store into one of a memo's results.
func (rt *Runtime) noteEdit(results Results, stored ...Value) {
	rt.isEdited[results-1] = true
	rt.alarmWatchers(rt.watchingResults)
	for _, value := range stored {
		rt.walk(value, func(_ Value, h *header) bool {
			if h.results != 0 {
				return false
			}
			h.results, h.owner = results, special
			return true
		})
	}
}

// IsLasting is false of an object that the running callback has made, and may yet drop.
func (v Value) IsLasting() bool { return v.header() == nil || !v.header().isScratch() }

// AppendExactly spells a value that cannot change, so that only the very same value is spelled alike.
// It reports false for an object.
func (v Value) AppendExactly(out []byte) ([]byte, bool) {
	if v.IsNumber() {
		return binary.LittleEndian.AppendUint64(append(out, 'n'), v.bits), true
	}
	bits, isSet := v.Set()
	switch {
	case isSet:
		return append(binary.AppendUvarint(append(out, 'b'), uint64(len(bits))), bits...), true
	case v.IsText():
		return v.AppendText(binary.AppendUvarint(append(out, 's'), uint64(v.TextLen()))), true
	case v.IsNil():
		return append(out, '0'), true
	case v == True:
		return append(out, 't'), true
	case v == False:
		return append(out, 'f'), true
	}
	return out, false
}
