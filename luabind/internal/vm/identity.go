package vm

import "slices"

// Lua tells tables apart by identity, but a callback is given a copy of its state. The checks here stop a script at
// the line where it takes two tables of equal value for one, which would otherwise change its answer in silence.

// isMadeInCall reports whether a table was made by, or for, a callback that is still running.
func (rt *Runtime) isMadeInCall(t *Table) bool {
	return t.isScratch() || slices.Contains(rt.tables[:rt.usedTables], t) // The pool still lists one that was kept.
}

// IsOfState reports whether a table is part of the state that a running callback was given.
func (rt *Runtime) IsOfState(t *Table) bool {
	if t.isScratch() || !rt.isTouched || !rt.InCallback() {
		return t.isArgument()
	}
	// The callback has stored some of its state, which made that part lasting.
	return slices.Contains(rt.tables[:rt.stateTables], t)
}

// equalitySite is an == or a ~=.
type equalitySite struct {
	// hasConstructor says that an operand is written as {...}, and so is the same table as no other.
	hasConstructor bool
	// comparesParts says that it has been seen to tell two parts of one value apart, and so means identity.
	comparesParts bool
}

// checkUnequal follows an == in a callback that found two tables to be different ones.
func (rt *Runtime) checkUnequal(a, b *Table, at *equalitySite) {
	if rt.StoodTwice != nil {
		rt.checkNotTwins(a, b)
	}
	haveOneOrigin := a.owner == b.owner && (a.isArgument() || (!a.isScratch() && !rt.isTouched))
	if (haveOneOrigin && !at.hasConstructor) || (at.comparesParts && a.isScratch() && b.isScratch()) {
		return
	}
	if !SameContents(a, b) {
		return
	}
	areMadeInCall := rt.isMadeInCall(a) && rt.isMadeInCall(b)
	hasState := rt.IsOfState(a) || rt.IsOfState(b)
	firstKey, _ := a.Next(new(Cursor))
	switch {
	case at.hasConstructor:
	case hasState && !areMadeInCall:
		rt.Fail("== cannot find a table of the state equal to another table, as each callback gets a copy of the " +
			"state; these two are equal in value, so use pac.equal(a, b)")
	case firstKey.IsNil() || (!rt.isMadeInCall(a) && !rt.isMadeInCall(b)):
		return // An empty table is a marker, whose identity is its whole point.
	case rt.arePartsOfOne(a, b):
		at.comparesParts = true
		return
	}
	rt.Fail("== compared two different tables that are equal in value; " +
		"use pac.equal(a, b), or rawequal(a, b) to ask whether they are the very same table")
}

// checkNotTwins refuses to tell apart two tables that may be copies of one.
func (rt *Runtime) checkNotTwins(a, b *Table) {
	if a.owner == b.owner && SameContents(a, b) && rt.isMadeInCall(a) && rt.StoodTwice(a) {
		rt.Fail("a table that stood twice in a state comes back as two tables, so identity cannot match them; " +
			"keep an index or a name in one of the places, or use pac.equal(a, b)")
	}
}

// arePartsOfOne reports whether some table of the running callback holds both, at any depth. It gives up with true.
func (rt *Runtime) arePartsOfOne(a, b *Table) bool {
	budget := 1 << 16
	for _, whole := range rt.tables[:rt.usedTables] {
		if whole == nil {
			return true
		}
		seen := map[*Table]bool{}
		rt.walk(whole.Value(), func(v Value, _ *header) bool {
			t := v.Table()
			isNew := t != nil && !seen[t]
			seen[t] = true
			budget--
			return isNew && budget > 0 && rt.isMadeInCall(t)
		})
		if budget <= 0 || (seen[a] && seen[b]) {
			return true
		}
	}
	return false
}

// SameContents reports whether two tables are equal in value. It gives up on very large ones, with false.
func SameContents(a, b *Table) bool {
	budget := 4096
	return sameContents(a, b, &budget)
}

func sameContents(a, b *Table, budget *int) bool {
	var inA, inB Cursor
	for ; *budget > 0; *budget-- {
		key, value := a.Next(&inA)
		if key.IsNil() {
			key, _ = b.Next(&inB)
			return key.IsNil()
		}
		b.Next(&inB)
		other := b.Get(key)
		if RawEqual(value, other) || areEqualSets(value, other) {
			continue
		}
		*budget--
		if value.Table() == nil || other.Table() == nil || !sameContents(value.Table(), other.Table(), budget) {
			return false
		}
	}
	return false
}

func areEqualSets(a, b Value) bool {
	bitsA, isSetA := a.Set()
	bitsB, isSetB := b.Set()
	return isSetA && isSetB && bitsA == bitsB
}

// isTableOrSet is true of the keys that may be taken for others of equal value. It may be true of a number too.
func (v Value) isTableOrSet() bool { return v.bits == tagTable || uint8(v.bits) == tagSet }

const keyRemedy = "index the table by pac.key(...) of each key, or by a name or a number"

// CheckMissingKey follows a look-up that found nothing.
func (rt *Runtime) CheckMissingKey(t *Table, key Value) {
	if !t.shape.hasObjects || !key.isTableOrSet() || !rt.InCallback() {
		return
	}
	wanted := key.Table()
	isOfState := wanted != nil && rt.IsOfState(wanted)
	for known := range t.All {
		if areEqualSets(key, known) {
			rt.Fail("this table has an equal set as a key, but Lua finds a set only by identity; %s", keyRemedy)
		}
		other := known.Table()
		if wanted == nil || other == nil {
			continue
		}
		if isOfState == rt.IsOfState(other) && (!isOfState || t.isScratch()) {
			if rt.StoodTwice != nil && t.isScratch() {
				rt.checkNotTwins(wanted, other)
				continue
			}
			return // Keys like this one are told apart by identity, and that works.
		}
		if SameContents(wanted, other) {
			rt.Fail("this table has a key of equal value, but Lua finds a table only by identity, "+
				"and each callback gets a copy of the state; %s", keyRemedy)
		}
	}
}

// CheckStoredKey precedes a script's t[key] = value.
func (rt *Runtime) CheckStoredKey(t *Table, key, value Value) {
	if !key.isTableOrSet() || !rt.InCallback() || !t.Get(key).IsNil() {
		return
	}
	if !t.isScratch() && !value.IsNil() && rt.isCopiedKey(key) {
		rt.Fail("a table that outlives the call is keyed by a table or set of the state. Each callback gets a copy "+
			"of the state, so that key would never be found again; %s", keyRemedy)
	}
	rt.CheckMissingKey(t, key)
}

// isCopiedKey also takes in any set that the callback has made, as users expect sets to go by value.
func (rt *Runtime) isCopiedKey(key Value) bool {
	_, isSet := key.Set()
	if isSet {
		return rt.owner >= firstRegion && key.setOwner()|1 == uint32(rt.owner)
	}
	return key.Table() != nil && key.Table().isArgument()
}
